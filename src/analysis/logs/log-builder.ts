import { InputError } from "../../kernel/input-error.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { AgentCosts } from "./agent-costs.js";
import { type AnswerLog, restricted, UNKNOWN } from "./answer-log.js";
import { DisjointSets } from "./disjoint-sets.js";
import { interpret } from "./interpret.js";
import { checkItemIds, FileLinks } from "./joins.js";
import { LabelRules } from "./label-rules.js";
import { lookalikes, looseAgent } from "./lookalikes.js";
import { Attribute, Names } from "./names.js";
import { faultAt, labelOption, type Place, placeName, quoted } from "./place.js";
import { type RawLog, Score, UNSTATED } from "./raw-log.js";
import type { Reading } from "./read-options.js";
import { AGENT, ANSWER, ITEM, LINE, RowStore, SOURCE, TURN } from "./row-store.js";
import { narrowed, plainSpelling } from "./spelling.js";

const MOST_ANSWERS = 5_000_000;
/** A row's file and score share one number, with the score in these low bits. */
const SCORE_BITS = 3;

/** What a log says of an item, beside its truth. An empty text or NaN is a value that was not given. */
interface ItemFacts {
  readonly item: string;
  readonly domain?: string;
  readonly cluster?: string;
  readonly difficulty?: number;
}

/** Who was asked what, as any format gives it. */
interface Asked extends ItemFacts {
  readonly agent: string;
  readonly turn: number;
  readonly family?: string;
  readonly confidence?: number;
  readonly cost?: number;
}

/** Gathers the rows of any number of files, in any format, and refuses those that contradict each other. */
export class LogBuilder {
  readonly rules: LabelRules;
  readonly costs = new AgentCosts();
  /** How many answers and rows of keys it has been given. */
  entries = 0;
  private readonly links = new FileLinks();
  private readonly units: Place["unit"][] = [];
  private readonly items = new Names();
  private readonly agents = new Names();
  /** Per item: the file and line that first named it. Per agent: its first row. */
  private readonly itemFiles: number[] = [];
  private readonly itemLines: number[] = [];
  private readonly agentRows: number[] = [];
  private readonly labels = new Names();
  private readonly attributes = {
    truth: new Attribute(this.labels),
    domain: new Attribute(new Names()),
    difficulty: new Attribute(new Names()),
    family: new Attribute(new Names()),
    cluster: new Attribute(new Names()),
  };
  /** Labels that two rows give as the truth of one item, and so are one label. */
  private readonly sameTruths = new DisjointSets();
  private readonly rows = new RowStore();
  private readonly notes = new Set<string>();
  private file = -1;

  constructor(private readonly options: Reading = {}) {
    this.rules = new LabelRules(options);
  }

  readonly note = (text: string): void => void this.notes.add(text);

  /** `right` is the log's own score. If it is `believed`, it overrules the texts; if not, it must agree with them. */
  addAnswer(asked: Asked, text: string, truth: string, place: Place, right?: boolean, believed = true): void {
    const item = this.addItem(asked, truth, place);
    const answer = this.rules.mapped(text);
    const score = right === undefined ? Score.none : (believed ? Score.wrong : Score.statedWrong) + +right;
    this.addRow(item, asked, answer === "" ? NO_ANSWER : this.labels.indexOf(answer), score, place);
  }

  /** A row that says only whether it was right; undefined is an abstention. */
  addVerdict(asked: Asked, right: boolean | undefined, place: Place): void {
    const item = this.addItem(asked, "", place);
    this.addRow(item, asked, right === undefined ? NO_ANSWER : UNSTATED, right ? Score.right : Score.wrong, place);
  }

  finish(): AnswerLog {
    const { rows, attributes } = this;
    if (rows.count === 0) throw new InputError(`${this.links.files.join(", ")}: there is a key, but no answer`);
    if (!this.rules.asWritten) this.checkAgentNames();
    const { order, firstRow } = rows.sorted(this.items.list.length, (first, second) =>
      this.refuseDuplicate(first, second),
    );
    const column = (field: number): Int32Array => order.map((row) => rows.cell(row, field));
    const unified = (label: number): number => (label < 0 ? label : this.sameTruths.find(label));
    const raw: RawLog = {
      ...{ items: this.items.list, agents: this.agents.list, labels: this.labels.list, firstRow },
      truth: Int32Array.from(attributes.truth.values, unified),
      agent: column(AGENT),
      answer: column(ANSWER).map(unified),
      score: new Uint8Array(rows.count).map((_, rank) => rows.cell(order[rank], SOURCE) & ((1 << SCORE_BITS) - 1)),
      placeOf: (rank) => this.placeOf(order[rank]),
    };
    if (!this.rules.asWritten) checkItemIds(raw, (item) => this.place(this.itemFiles[item], this.itemLines[item]));
    this.links.check();
    const { domain, family, difficulty, cluster } = attributes;
    return this.keyed({
      ...interpret(raw, this.rules, this.note),
      ...{ items: raw.items, agents: raw.agents, firstRow, agent: raw.agent, turn: column(TURN) },
      domains: domain.names.list,
      families: family.names.list,
      domain: Int32Array.from(domain.values),
      family: Int32Array.from(family.values),
      ...(this.costs.found && { price: this.costs.means() }),
      cluster: this.options.cluster === undefined ? undefined : Int32Array.from(cluster.values),
      difficulty: Float64Array.from(difficulty.values, (at) => Number(difficulty.names.list[at])),
      confidence: new Float64Array(rows.count).map((_, rank) => rows.confidences[order[rank]]),
    });
  }

  /** Leaves out the items that have no key, and those of a key that nobody was asked. */
  private keyed(log: AnswerLog): AnswerLog {
    const asked = [...log.items.keys()].filter((item) => log.firstRow[item] < log.firstRow[item + 1]);
    const kept = asked.filter((item) => log.truth[item] !== UNKNOWN);
    if (kept.length === 0) {
      throw new InputError(
        `${this.links.files[0]}: no item has a truth. Name its column, as in --column truth=gold, or give the key's file with --key`,
      );
    }
    if (kept.length < asked.length)
      this.note(`${asked.length - kept.length} of ${asked.length} items have no key, and are left out.`);
    const unclustered = kept.find((item) => log.cluster?.[item] === UNKNOWN);
    if (unclustered !== undefined) {
      const place = this.place(this.itemFiles[unclustered], this.itemLines[unclustered]);
      throw faultAt(
        place,
        `item ${quoted(log.items[unclustered])} has no ${quoted(`${this.options.cluster}`)} to be clustered by`,
      );
    }
    return { ...(kept.length < log.items.length ? withUsedNames(restricted(log, kept)) : log), notes: [...this.notes] };
  }

  /** What a row says of its item, which is all that a row of an answer key says. */
  addItem({ item: name, domain, cluster, difficulty }: ItemFacts, truth: string, place: Place): number {
    this.entries++;
    if (this.links.files[this.file] !== place.file) {
      this.file = this.links.open(place.file, name);
      this.units[this.file] = place.unit;
    }
    const item = this.items.indexOf(name);
    if (item === this.itemFiles.length) {
      this.refuseMissing("item", name, place);
      this.itemFiles.push(this.file);
      this.itemLines.push(place.line);
    }
    this.links.join(this.file, this.itemFiles[item]);
    // Full-width characters come from the keyboard's mode, so they do not make a different truth.
    this.settle("truth", item, this.rules.mapped(this.rules.asWritten ? truth : narrowed(truth)), place);
    this.settle("domain", item, this.value(domain), place);
    this.settle("cluster", item, this.value(cluster), place);
    this.settle("difficulty", item, difficulty === undefined || Number.isNaN(difficulty) ? "" : `${difficulty}`, place);
    return item;
  }

  private addRow(item: number, asked: Asked, answer: number, score: number, place: Place): void {
    if (this.rows.count === MOST_ANSWERS) throw faultAt(place, `a log may hold at most ${MOST_ANSWERS} answers`);
    const agent = this.agents.indexOf(asked.agent);
    if (agent === this.agentRows.length) {
      this.refuseMissing("agent", asked.agent, place);
      this.agentRows.push(this.rows.count);
    } else this.links.join(this.file, this.rows.cell(this.agentRows[agent], SOURCE) >> SCORE_BITS);
    this.settle("family", agent, this.value(asked.family), place);
    if (this.options.costs) this.costs.add(agent, asked.agent, asked.turn, asked.cost ?? Number.NaN, place);
    const source = (this.file << SCORE_BITS) | score;
    this.rows.push([item, asked.turn, agent, answer, source, place.line], asked.confidence ?? Number.NaN);
  }

  private value(text = ""): string {
    if (text === "" || !this.rules.isMissingName(text)) return text;
    this.note(
      `As a domain, family or cluster, ${quoted(text)} is a missing value. To keep it, pass ${labelOption(text)}.`,
    );
    return "";
  }

  private refuseMissing(role: string, name: string, place: Place): void {
    if (name === "") throw faultAt(place, `the ${role} is empty`);
    if (!this.rules.isMarker(name)) return;
    throw faultAt(place, `the ${role} is missing (${quoted(name)}). If that is its name, pass ${labelOption(name)}`);
  }

  /** A slip in typing would split one agent into two. */
  private checkAgentNames(): void {
    const pair = lookalikes(this.agents.list, looseAgent)?.map((name) => this.agents.indexOf(name));
    if (!pair) return;
    const [first, second] = pair
      .sort((a, b) => a - b)
      .map((agent) => ({ name: quoted(this.agents.list[agent]), place: this.placeOf(this.agentRows[agent]) }));
    throw faultAt(
      second.place,
      `agent ${second.name} looks like ${first.name} at ${placeName(first.place)}. ` +
        "If they are one, spell them alike. If they differ, pass --labels-as-written",
    );
  }

  private settle(column: keyof LogBuilder["attributes"], owner: number, text: string, place: Place): void {
    const attribute = this.attributes[column];
    if (attribute.settle(owner, text, this.file, place.line)) return;
    const first = attribute.names.list[attribute.values[owner]];
    if (column === "truth" && this.reconcileTruths(owner, first, text, place)) return;
    const name =
      column === "family" ? `agent ${quoted(this.agents.list[owner])}` : `item ${quoted(this.items.list[owner])}`;
    const earlier = placeName(this.place(attribute.files[owner], attribute.lines[owner]));
    throw faultAt(place, `${name} has the ${column} ${quoted(text)} here and ${quoted(first)} at ${earlier}`);
  }

  /** Two truths for one item are no contradiction if one is missing, or if they are spellings of one label. */
  private reconcileTruths(item: number, first: string, second: string, place: Place): boolean {
    const { rules, labels } = this;
    if (rules.isMarker(second)) return true;
    if (rules.isMarker(first)) this.attributes.truth.set(item, labels.indexOf(second), this.file, place.line);
    else if (rules.asWritten || plainSpelling(first) !== plainSpelling(second)) return false;
    else this.sameTruths.join(labels.indexOf(first), labels.indexOf(second));
    return true;
  }

  private refuseDuplicate(first: number, second: number): never {
    const agent = quoted(this.agents.list[this.rows.cell(first, AGENT)]);
    const item = quoted(this.items.list[this.rows.cell(first, ITEM)]);
    throw faultAt(
      this.placeOf(second),
      `agent ${agent} has already answered item ${item} at ${placeName(this.placeOf(first))}. ` +
        "Give repeated samples their own agent names (where a file is one agent, with --model), and later answers their own turn",
    );
  }

  private placeOf(row: number): Place {
    return this.place(this.rows.cell(row, SOURCE) >> SCORE_BITS, this.rows.cell(row, LINE));
  }

  private place(file: number, line: number): Place {
    return { file: this.links.files[file], line, unit: this.units[file] };
  }
}

/** Without the domains and families that nothing in the log has. */
function withUsedNames(log: AnswerLog): AnswerLog {
  const [domains, families] = [new Names(), new Names()];
  const domain = log.domain.map((own) => (own === UNKNOWN ? own : domains.indexOf(log.domains[own])));
  const family = log.family.map((own) => (own === UNKNOWN ? own : families.indexOf(log.families[own])));
  return { ...log, domain, family, domains: domains.list, families: families.list };
}
