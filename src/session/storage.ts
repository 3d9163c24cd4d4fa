import { groupsOf } from "../kernel/groups.js";
import { InputError } from "../kernel/input-error.js";
import { isRows, LongRows, mapped } from "../kernel/rows.js";
import type { ResultFolder } from "../runner/folder.js";
import type { RunIdentity } from "../runner/manifest.js";
import type { Tree } from "../scenario/override.js";
import { cellsOf } from "./cells.js";
import type { StudyOptions } from "./options.js";
import type { Setup } from "./setup.js";
import { fileRow, listsOf } from "./tables.js";

// A study's use of its result folder. The folder's code is loaded only if there is one.

/** The format of the tables as a manifest records it, where CSV goes unmentioned. */
export function tableFormatOf({ tableFormat: format, out }: StudyOptions): RunIdentity["tables"] {
  if (format !== undefined && out === undefined) throw new InputError("tableFormat needs out, a folder for the tables");
  if (format === undefined || format === "csv") return undefined;
  if (format !== "parquet") throw new InputError(`tableFormat must be csv or parquet, not ${format}`);
  return format;
}

export async function claimFolder(
  out: string,
  identity: RunIdentity,
  { design, options }: Setup,
): Promise<ResultFolder> {
  const { ResultFolder } = await import("../runner/folder.js");
  const { samplesOf } = await import("../runner/table-file.js");
  const swept = function* (): Generator<Tree> {
    for (const { values } of cellsOf(design)) yield values;
  };
  const openTable = identity.tables && (await import("../runner/parquet.js")).parquetTables(samplesOf(swept()));
  return ResultFolder.claim(out, identity, (message) => options.onNotice?.(message), openTable);
}

/** Writes each of the named lists of rows as a table, and then the whole result, which marks the run as finished. */
export function storeResult(folder: ResultFolder, result: object, tables: readonly string[]): void {
  const lists = listsOf(result, tables);
  folder.checkLock();
  for (const [name, rows] of Object.entries(lists)) folder.append(name, mapped(rows, fileRow));
  folder.finish(result, lostInJson(lists));
}

/** What JSON loses of a result. */
export interface Lost {
  /** The path to each NaN or infinity, which JSON writes as null, and its value. */
  readonly numbers: [steps: string[], value: string][];
}

/** Finds what JSON would lose of these lists. Undefined if it loses nothing. */
export function lostInJson(lists: object): Lost | undefined {
  const numbers: Lost["numbers"] = [];
  findNumbers(lists, [], numbers);
  return numbers.length > 0 ? { numbers } : undefined;
}

/** What the study returned, from its stored result. */
export function restoreResult(stored: Tree, lost?: Lost): Tree {
  for (const [name, numbers] of groupsOf(lost?.numbers ?? [], ([steps]) => steps[0])) {
    const rows = stored[name];
    if (!(rows instanceof LongRows)) {
      for (const [steps, value] of numbers) putNumber(stored, steps, value);
      continue;
    }
    const byRow = groupsOf(numbers, ([steps]) => Number(steps[1]));
    stored[name] = mapped(rows, (row, k) => {
      for (const [steps, value] of byRow.get(k) ?? []) putNumber(row, steps.slice(2), value);
      return row;
    });
  }
  return stored;
}

function putNumber(root: Tree, steps: readonly string[], value: string): void {
  const inside = (tree: Tree, step: string): Tree => (Object.hasOwn(tree, step) ? (tree[step] as Tree) : {});
  steps.slice(0, -1).reduce(inside, root)[steps[steps.length - 1]] = Number(value);
}

/** `steps` is one list for the whole search, which may pass through millions of rows. */
function findNumbers(value: unknown, steps: (string | number)[], found: Lost["numbers"]): void {
  if (typeof value === "number" && !Number.isFinite(value)) found.push([steps.map(String), `${value}`]);
  if (typeof value !== "object" || value === null) return;
  const last = steps.push(0) - 1;
  if (isRows(value)) {
    for (const row of value) {
      findNumbers(row, steps, found);
      (steps[last] as number)++;
    }
  } else {
    for (const step of Object.keys(value)) {
      steps[last] = step;
      findNumbers((value as Tree)[step], steps, found);
    }
  }
  steps.pop();
}
