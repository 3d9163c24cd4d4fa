import { studentQuantile } from "../stats/interval.js";
import type { Value } from "./format.js";

export type Defined<Row extends Value> = Row & { readonly estimate: number };

export function isDefined<Row extends Value>(row: Row): row is Defined<Row> {
  return row.estimate !== null;
}

/** The factor by which Bonferroni's correction widens an interval that was picked from `among` of them. */
function widening({ n = Infinity }: Value, among: number, free = 2): number {
  const degrees = Math.max(1, n - 1);
  return among > free ? studentQuantile(1 - 0.025 / among, degrees) / studentQuantile(0.975, degrees) : 1;
}

/**
 * Whether one interval lies wholly above the other, once both are widened for having been picked from `among`.
 * Up to `free` intervals are not widened: for two, lying apart is already stricter than a test.
 */
export function isAbove(high: Value, low: Value, among = 2, free = 2): boolean {
  if (high.estimate === null || high.lower === null || low.estimate === null || low.upper === null) return false;
  const down = widening(high, among, free) * (high.estimate - high.lower);
  return high.estimate - down > low.estimate + widening(low, among, free) * (low.upper - low.estimate);
}

/** Where a bound of a row's interval lies, once the interval is widened for having been picked from `among`. */
export function reach(row: Defined<Value>, bound: number, among: number): number {
  return row.estimate + widening(row, among) * (bound - row.estimate);
}

/** A lower and a higher row whose intervals lie apart: the extremes if they do, or else the best separated. */
export function apart<Row extends Value>(
  rows: readonly Defined<Row>[],
  among = rows.length,
): [Defined<Row>, Defined<Row>] | undefined {
  const least = (key: (row: Defined<Row>) => number): Defined<Row> => rows.reduce((a, b) => (key(b) < key(a) ? b : a));
  const surest: [Defined<Row>, Defined<Row>] = [
    least((row) => reach(row, row.upper ?? Infinity, among)),
    least((row) => -reach(row, row.lower ?? -Infinity, among)),
  ];
  return [extremes(rows), surest].find(([low, high]) => isAbove(high, low, among));
}

/** The lowest and the highest. */
export function extremes<Row extends Value>(rows: readonly Defined<Row>[]): [Defined<Row>, Defined<Row>] {
  const sorted = rows.toSorted((a, b) => a.estimate - b.estimate);
  return [sorted[0], sorted[sorted.length - 1]];
}
