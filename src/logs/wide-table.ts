import { InputError } from "../kernel/input-error.js";
import { Difficulties, turnOf, verdictOf } from "./cells.js";
import { plain } from "./csv.js";
import type { LogBuilder } from "./log-builder.js";
import { faultAt, listed, quoted } from "./place.js";
import type { ReadOptions } from "./read-options.js";
import { Roles } from "./roles.js";
import { readRows } from "./rows.js";

const ITEM_ROLES = ["item", "truth", "turn", "domain", "difficulty"] as const;
/** Headings of columns whose cells can look just like an agent's: keys, summaries and facts about the item. */
const NO_AGENT =
  /^(unnamed.*|x|n|row|answer|label|key|all|any|best|family|fold|year|valid|hard|easy)$|(^|[\W_])(id|idx|index|question|prompt|notes?|comments?|category|subject|topic|type|split|level|gold|truth|target|expected|solution|majority|plurality|votes?|consensus|ensemble|oracle|total|sum|mean|average|count|conf|confidence|is|has|flag|flagged)$|^(is|has|n|num|correct)[\W_]/i;

/** What one column held, to judge whether it is an agent's. */
class Tally {
  readonly labels = new Map<string, number>();
  blank = 0;
  given = 0;
  right = 0;

  /** An agent is sometimes right, or at least answers with labels that are right elsewhere. */
  looksLikeAnswers(truths: ReadonlySet<string>): boolean {
    let possible = 0;
    for (const [label, count] of this.labels) if (truths.has(label)) possible += count;
    return this.right >= this.given / 10 || possible >= this.given / 2;
  }
}

function refuseColumns(file: string, names: readonly string[], cause: string): void {
  if (names.length === 0) return;
  throw new InputError(
    `${file}: read as a wide table, ${listed(names)} would count among the agents, but ${cause}. ` +
      `Pass --ignore ${quoted(names[0])}, or name each agent with --agent, or give the column its role, as in --column truth=gold or --column agent=model`,
  );
}

function agentsAmong(file: string, found: readonly string[], roles: Roles, options: ReadOptions): readonly string[] {
  const others = new Set([...ITEM_ROLES.flatMap((role) => roles.headings(role)), ...(options.ignore ?? []).map(plain)]);
  if (options.agents) {
    const clash = options.agents.find((name) => others.has(plain(name)));
    if (clash !== undefined)
      throw new InputError(`--agent ${quoted(clash)}: that column is ignored or has another role`);
    return options.agents;
  }
  const agents = found.map((name) => name.trim()).filter((name) => name !== "" && !others.has(plain(name)));
  refuseColumns(
    file,
    agents.filter((name) => NO_AGENT.test(name)),
    "the heading suggests otherwise",
  );
  if (agents.length === 0) throw new InputError(`${file} has no column "agent", and no column for each agent`);
  return agents;
}

/** Reads a table with one item a row and one agent a column. Without a truth, its cells say who was right. */
export function readWideTable(file: string, found: readonly string[], options: ReadOptions, log: LogBuilder): void {
  const roles = new Roles(options);
  const bare = !roles.isIn(found, "truth");
  const agents = agentsAmong(file, found, roles, options);
  const absent = agents.find((name) => !found.some((heading) => plain(heading) === plain(name)));
  if (absent !== undefined) throw new InputError(`${file}: no column ${quoted(absent)} among ${listed(found)}`);
  const columns = [
    ...ITEM_ROLES.map((role) => roles.column(role, role === "item")),
    ...agents.map((name) => ({ headings: [name], required: false })),
  ];
  const [tallies, truths, difficulties] = [agents.map(() => new Tally()), new Set<string>(), new Difficulties()];

  readRows(file, columns, ([item = "", truth = "", turnCell = "0", domain, difficultyCell = "", ...cells], place) => {
    const [turn, difficulty] = [turnOf(turnCell, place), difficulties.read(difficultyCell, place)];
    truths.add(truth);
    for (const [k, cell] of cells.entries()) {
      if (cell === undefined || (cell === "" && options.blank === "unasked")) continue;
      const [asked, tally, abstains] = [
        { item, agent: agents[k], turn, domain, difficulty },
        tallies[k],
        log.abstains(cell),
      ];
      if (cell === "") tally.blank++;
      if (!abstains) tally.given++;
      if (!bare) {
        if (cell === truth) tally.right++;
        if (!abstains) tally.labels.set(cell, (tally.labels.get(cell) ?? 0) + 1);
        log.addAnswer(asked, cell, truth, place);
      } else if (abstains) log.addVerdict(asked, undefined, place);
      else if (verdictOf(cell) !== undefined) log.addVerdict(asked, verdictOf(cell), place);
      else {
        throw faultAt(
          place,
          `the table has no column "truth", and ${quoted(cell.slice(0, 60))} under ${quoted(agents[k])} is not 1, 0, true or false. ` +
            `Name a column's role, as in --column truth=gold or --column agent=model, or pass --ignore ${quoted(agents[k])}`,
        );
      }
    }
  });

  difficulties.check();
  if (!options.agents && !bare) {
    const doubtful = agents.filter((_, k) => !tallies[k].looksLikeAnswers(truths));
    refuseColumns(file, doubtful, "the cells are seldom any item's truth");
  }
  log.note(`A wide table gave these agents: ${listed(agents)}.`);
  if (options.blank || tallies.every(({ blank }) => blank === 0)) return;
  const sparse = agents.find((_, k) => tallies[k].blank > tallies[k].given);
  if (sparse !== undefined) {
    throw new InputError(
      `${file}: most cells under ${quoted(sparse)} are empty. If those items were never asked, pass --blank unasked; ` +
        "if the agent gave no answer, --blank abstention; if it is no agent, --ignore",
    );
  }
  log.note("Empty cells count as abstentions. If those items were never asked, pass --blank unasked.");
}
