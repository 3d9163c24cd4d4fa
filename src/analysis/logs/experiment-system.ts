import { existsSync } from "node:fs";
import { join } from "node:path";
import { remembered } from "../../kernel/remembered.js";
import { MOST_ROUNDS } from "../../records/layout.js";
import {
  byName,
  type CellKind,
  COLUMNS,
  DESIGN_FILE,
  KEYS,
  PASSED,
  PROBABILITY,
  ROW_NAMES,
  TABLES,
  type TableName,
} from "../experiment/columns.js";
import {
  type ArmDesign,
  AS_RUN_KEY,
  type LoggedRow,
  type Member,
  type RunLog,
  type SystemLog,
  type Trial,
  trialKey,
} from "../experiment/system-log.js";
import { checkRun } from "./experiment-checks.js";
import { type OpenTable, openTable } from "./experiment-table.js";
import { looseName } from "./lookalikes.js";
import { isMissingMarker, looksMissing } from "./notation.js";
import { faultAt, quoted } from "./place.js";
import type { RowCells } from "./task-rows.js";

/** Rounded probabilities may miss 1 by this much. */
const ROUNDING = 0.02;
/** One system's rows are held as objects, and more would not fit in Node's heap. */
const MOST_ROWS = 3e6;

type Opened = ReturnType<typeof openTable>;

function cellOf(cells: RowCells, column: string, kind: CellKind): string | number | undefined {
  const text = cells.raw(column) ?? "";
  if (kind === "label") return text || undefined;
  if (kind === "name") return isMissingMarker(text) ? undefined : text;
  const stage = kind === "stage" ? (PASSED as readonly string[]).indexOf(text.toLowerCase()) : -1;
  if (stage >= 0) return stage;
  if (looksMissing(text)) return undefined;
  if (kind === "stage") throw cells.fault(column, `is not one of ${PASSED.join(", ")}`);
  if (kind === "flag") return cells.flag(column);
  if (kind === "count") return cells.whole(column, 0);
  if (kind === "loss" && /^inf(inity)?$/i.test(text)) return Number.POSITIVE_INFINITY;
  const value = cells.number(column);
  // A loss that is computed from probabilities can round to just below 0.
  if (kind !== "number" && value < -1e-9) throw cells.fault(column, "is below 0");
  if (kind === "probability" && value > 1 + 1e-9) throw cells.fault(column, "is above 1");
  return value;
}

function probabilitiesIn(cells: RowCells, headings: readonly string[], options?: number): LoggedRow["p"] {
  const p = new Map<string, number>();
  let sum = 0;
  for (const heading of headings) {
    const value = cellOf(cells, heading, "probability") as number | undefined;
    if (value !== undefined) p.set(heading.slice(PROBABILITY.length), Math.max(0, value));
    sum += value ?? 0;
  }
  if (sum > 1 + ROUNDING || (p.size === options && sum < 1 - ROUNDING))
    throw faultAt(cells.place, `the probabilities add up to ${sum.toPrecision(3)}, not to 1`);
  return p.size > 0 ? p : undefined;
}

function readMembers(table: OpenTable): Map<string, Member[]> {
  const arms = new Map<string, (Member & { seat: number })[]>();
  table.read((cells) => {
    const [arm, name] = [cells.text("arm"), cells.text("agent")];
    const members = arms.get(arm) ?? [];
    if (members.some((member) => member.name === name))
      throw faultAt(cells.place, `a second row for ${quoted(name)} in the arm ${quoted(arm)}`);
    const [seat = 0, tool] = [cellOf(cells, "seat", "count"), cellOf(cells, "tool", "flag")] as (number | undefined)[];
    arms.set(arm, [...members, { name, seat, tool }]);
  });
  for (const members of arms.values()) members.sort((a, b) => a.seat - b.seat || byName(a.name, b.name));
  return arms;
}

/** Without a key that the other files have, a file's rows would be put with the wrong trials. */
function withKeys(tables: Record<TableName, Opened>, name: TableName): Opened {
  const table = tables[name];
  if ("lacks" in table) return table;
  const anywhere = (key: string): boolean => Object.values(tables).some((other) => "has" in other && other.has(key));
  const further = ["intervention", "target"];
  const needed = [...["occasion", "round"].filter(anywhere), ...(further.some(table.has) ? further : [])];
  const absent = needed.find((key) => !table.has(key));
  return absent ? { lacks: `${name}.csv has no column ${quoted(absent)}` } : table;
}

/** Reads one system's folder, and refuses rows that are malformed or contradict each other. */
export function readSystemLog(folder: string, arms: ReadonlyMap<string, ArmDesign>): SystemLog {
  const roster = openTable(join(folder, "agents.csv"), ["arm", "agent"], ["seat", "tool"]);
  const members = "lacks" in roster ? new Map<string, Member[]>() : readMembers(roster);
  const open = (name: TableName): Opened => {
    const keys = ["arm", "task", ...ROW_NAMES[name]];
    const others = [...KEYS, ...Object.keys(COLUMNS[name])].filter((own) => own !== "p" && !keys.includes(own));
    return openTable(join(folder, `${name}.csv`), keys, others, "p" in COLUMNS[name] ? PROBABILITY : undefined);
  };
  const found = Object.fromEntries(TABLES.map((name) => [name, open(name)])) as Record<TableName, Opened>;
  const tables = new Map<string, Opened>([["agents", roster]]);
  const runs = new Map<string, Map<number, RunLog>>();
  let rows = 0;

  const trialOf = (cells: RowCells): Trial => {
    const arm = cells.text("arm");
    const meant = arms.has(arm) ? undefined : [...arms.keys()].find((own) => looseName(own) === looseName(arm));
    if (meant) throw cells.fault("arm", `is spelt ${quoted(meant)} in ${DESIGN_FILE}`);
    const rounds = arms.get(arm)?.rounds ?? MOST_ROUNDS;
    const [occasion, round] = ["occasion", "round"].map((key) =>
      cells.raw(key) === undefined ? 0 : cells.whole(key, 0),
    );
    if (round >= rounds) throw cells.fault("round", `is too late: ${DESIGN_FILE} gives rounds from 0 to ${rounds - 1}`);
    const [intervention, target] = ["intervention", "target"].map((key) => cells.raw(key) ?? "");
    const asRun = looksMissing(intervention);
    if (asRun && !isMissingMarker(target)) throw cells.fault("target", "has no intervention");
    const known = members.get(arm)?.map(({ name }) => name);
    const aimed = !isMissingMarker(target) || known?.includes(target);
    for (const key of [...(aimed ? ["target"] : []), ...(cells.raw("agent") ? ["agent"] : [])]) {
      if (known && !known.includes(cells.text(key)))
        throw cells.fault(key, `is not in agents.csv for the arm ${quoted(arm)}`);
    }
    const occasions = remembered(runs, arm, () => new Map());
    const run = remembered(occasions, occasion, () => new Map());
    const tasks = remembered(run, round, () => new Map());
    const task = remembered(tasks, cells.text("task"), () => new Map());
    return remembered(task, asRun ? AS_RUN_KEY : trialKey(intervention, aimed ? target : ""), () => ({}));
  };

  for (const name of TABLES) {
    const table = withKeys(found, name);
    tables.set(name, table);
    if ("lacks" in table) continue;
    const columns = Object.entries(COLUMNS[name]).filter(([column]) => table.has(column));
    table.read((cells) => {
      // A claims row with neither name says that the trial had no claims.
      if (name !== "claims" || ROW_NAMES.claims.some((key) => cells.raw(key)))
        for (const key of ROW_NAMES[name]) cells.text(key);
      const trial = trialOf(cells);
      const row: Record<string, string | number | undefined> = {};
      for (const [column, kind] of columns) row[column] = cellOf(cells, column, kind);
      const p = probabilitiesIn(cells, table.prefixed, arms.get(cells.text("arm"))?.options);
      trial[name] ??= [];
      trial[name].push({ line: cells.place.line, cells: row, p });
      if (++rows > MOST_ROWS) throw faultAt(cells.place, `one system's folder may have at most ${MOST_ROWS} rows`);
    });
  }
  for (const [arm, occasions] of runs) for (const run of occasions.values()) checkRun(run, arms.get(arm), folder);
  const there = existsSync(folder);
  return {
    runs,
    members,
    rows,
    hasRounds: Object.values(found).some((table) => "has" in table && table.has("round")),
    lacks(column): string | undefined {
      if (!there) return "the system's folder is missing";
      const file = column.slice(0, column.indexOf("."));
      const [table, name] = [tables.get(file) as Opened, column.slice(file.length + 1)];
      if ("lacks" in table) return table.lacks;
      if (name === "p") return table.prefixed.length > 0 ? undefined : `${file}.csv has no columns "p.OPTION"`;
      return table.has(name) ? undefined : `${file}.csv has no column ${quoted(name)}`;
    },
  };
}
