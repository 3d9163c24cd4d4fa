import { InputError } from "../../kernel/input-error.js";
import { confidenceOf, costOf, turnOf, UnboundedNumbers, verdictOf } from "./cells.js";
import type { LogBuilder } from "./log-builder.js";
import { plainNumber } from "./notation.js";
import { faultAt, quoted } from "./place.js";
import { ROLES, type Role, type Roles } from "./roles.js";
import { readRows } from "./rows.js";

/** A table, and what the other files of the log say of it. */
export interface TableFile {
  readonly file: string;
  /** Its headings. */
  readonly found: readonly string[];
  readonly roles: Roles;
  /** Whether a file of its own holds the key. */
  readonly keyed: boolean;
  /** Whose answers it holds, if it has no column of agents. */
  readonly model?: string;
}

/** Reads a table with one answer a row. `truthElsewhere` says that another file may give the items' truths. */
export function readLongTable(table: TableFile, truthElsewhere: boolean, log: LogBuilder): void {
  const { file, found, roles, keyed, model } = table;
  const has = (role: Role): boolean => roles.isIn(found, role);
  const bare = has("correct") && !(has("answer") && (has("truth") || keyed));
  const needed = new Set<Role>(bare ? ["item", "correct"] : ["item", "answer"]);
  if (model === undefined) needed.add("agent");
  if (!bare && !truthElsewhere) needed.add("truth");
  const columns = [...ROLES.map((role) => roles.column(role, needed.has(role))), roles.clusterColumn()];
  if (roles.hasCosts(found)) {
    columns.push(roles.column("cost"));
    log.costs.found = true;
  }
  const costs = new UnboundedNumbers("cost");
  const believed = bare || roles.isMapped("correct");
  const difficulties = new UnboundedNumbers("difficulty");
  const isMissing = (cell: string): boolean => cell === "" || log.rules.isMissing(cell);
  // An abstention that is coded as a number, such as -1, is still a number in these columns.
  const isNumber = (cell: string): boolean => !isMissing(cell) || !Number.isNaN(plainNumber(cell));
  // Beside answers of 0 and 1, a column `correct` might instead hold the right answer.
  let twoReadings = bare && !roles.isMapped("correct") && has("answer");

  readRows(file, columns, (cells, place) => {
    const [item = "", agent = model ?? "", answer, truth = "", score = "", turn = "0", confidence] = cells;
    const [domain, family, difficulty, cluster, cost] = cells.slice(7);
    const correct = score === "" ? undefined : verdictOf(score);
    if (correct === undefined && !isMissing(score)) {
      throw faultAt(
        place,
        `${quoted(score)} in "correct" is not 1, 0, true or false. ` +
          `If the column holds the right answer, pass --column truth=correct${bare ? "" : "; if not, --ignore correct"}`,
      );
    }
    const asked = {
      item,
      agent,
      turn: turnOf(turn, place),
      domain,
      family,
      cluster,
      cost: cost ? costOf(cost, place, costs) : undefined,
      confidence: confidence && isNumber(confidence) ? confidenceOf(confidence, place) : undefined,
      difficulty: difficulty && isNumber(difficulty) ? difficulties.read(difficulty, place) : undefined,
    };
    if (!bare) return log.addAnswer(asked, answer ?? "", truth, place, correct, believed);
    const abstains = answer !== undefined && isMissing(answer);
    twoReadings &&= abstains || verdictOf(answer ?? "") !== undefined;
    log.addVerdict(asked, abstains && !correct ? undefined : correct, place);
  });
  difficulties.check();
  costs.check();
  if (twoReadings) {
    throw new InputError(
      `${file}: "correct" may hold the right answer or say who was right. Pass --column truth=correct or --column correct=correct`,
    );
  }
}

/** Reads an answer key: one item a row, with its truth under `truth`, or else under `answer`. Other columns are passed over. */
export function readKeyTable({ file, found, roles }: TableFile, log: LogBuilder): void {
  const truth = roles.isIn(found, "truth") || !roles.isIn(found, "answer") ? "truth" : "answer";
  const columns = [
    ...[roles.column("item", true), roles.column(truth, true)],
    ...[roles.column("domain"), roles.column("difficulty"), roles.clusterColumn()],
  ];
  const difficulties = new UnboundedNumbers("difficulty");
  readRows(file, columns, ([item = "", key = "", domain, difficulty = "", cluster], place) => {
    log.addItem({ item, domain, cluster, difficulty: difficulties.read(difficulty, place) }, key, place);
  });
  difficulties.check();
}
