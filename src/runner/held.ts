import { getHeapStatistics } from "node:v8";
import { InputError } from "../kernel/input-error.js";
import { LongRows } from "../kernel/rows.js";

/** What a row takes of the heap, with the copies that a script's table or a page's figure makes of it. */
const ROW_BYTES = 1000;
/** The part of the heap that is for the program itself and for new objects. */
const RESERVED = 1e8;
const LEAST_HELD = 20_000;

/** Who needs rows in memory, and how to do without. */
export interface Holder {
  readonly who: string;
  readonly otherwise: string;
}

export const SCRIPT: Holder = {
  who: "a script's tables",
  otherwise: "Use the command line with --out, and read the table files in pieces",
};

function mostHeld(): number {
  return Math.max(LEAST_HELD, Math.floor((getHeapStatistics().heap_size_limit - RESERVED) / ROW_BYTES));
}

/** Refuses to hold more rows than the heap has room for, since running out of it would end the process. */
export function checkHeld(count: number, holder: Holder): void {
  if (count > mostHeld()) throw refusal(`about ${Math.round(count).toLocaleString("en-US")}`, holder);
}

/** The rows as an array, where their number is not known beforehand. */
export function held<Row>(rows: Iterable<Row>, holder: Holder): Row[] {
  const most = mostHeld();
  const all: Row[] = [];
  for (const row of rows) if (all.push(row) > most) throw refusal("more", holder);
  return all;
}

/** The result with its long lists as arrays, apart from those that may stay `streamed`. */
export function withArrays<Result extends object>(result: Result, streamed: readonly string[] = []): Result {
  const lists = longLists(result, streamed);
  if (lists.length === 0) return result;
  return { ...result, ...Object.fromEntries(lists.map(([name, rows]) => [name, [...rows]])) };
}

/** The number of rows that `withArrays` would read into memory. */
export function longRowsIn(result: object, streamed: readonly string[] = []): number {
  return longLists(result, streamed).reduce((sum, [, { length }]) => sum + length, 0);
}

function longLists(result: object, streamed: readonly string[]): [string, LongRows<unknown>][] {
  return Object.entries(result ?? {}).filter(([name, field]) => field instanceof LongRows && !streamed.includes(name));
}

function refusal(count: string, { who, otherwise }: Holder): InputError {
  const room = `Node's heap has room for ${mostHeld().toLocaleString("en-US")} rows, and ${who} would hold ${count}`;
  return new InputError(`${room}. ${otherwise}; or raise --max-old-space-size in NODE_OPTIONS`);
}
