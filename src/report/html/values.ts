import { studentQuantile } from "../../stats/interval.js";
import { fixed } from "../text.js";
import type { Value } from "./parts.js";

export type Defined<Row extends Value> = Row & { readonly estimate: number };

export function isDefined<Row extends Value>(row: Row): row is Defined<Row> {
  return row.estimate !== null;
}

/** Enough decimals to show the interval's width to two figures. */
export function digitsOf({ estimate, lower, upper }: Value): number {
  const width = lower !== null && upper !== null ? upper - lower : 0;
  if (width > 0) return Math.min(8, Math.max(width < 0.5 ? 3 : width < 5 ? 2 : 0, 1 - Math.floor(Math.log10(width))));
  return [estimate, lower, upper].every((value) => value === null || Number.isInteger(value)) ? 0 : 3;
}

export function bounds(value: Value, digits = digitsOf(value)): string {
  const [lower, upper] = [value.lower, value.upper].map((bound) => fixed(bound, digits));
  if (value.lower === null) return value.upper === null ? "no interval" : `${upper} or less`;
  return value.upper === null ? `${lower} or more` : `${lower} to ${upper}`;
}

/** As in "0.71 (0.65 to 0.77)". `lead` goes before the bounds, if there are any. */
export function stated(value: Value, lead = "", digits = digitsOf(value)): string {
  if (value.estimate === null) return "not defined";
  const bounded = value.lower !== null || value.upper !== null;
  return `${fixed(value.estimate, digits)} (${bounded ? lead : ""}${bounds(value, digits)})`;
}

/** For the first interval of a sentence. */
export const LEVEL = "95% interval ";

/** Bonferroni's allowance for a pick from `among` intervals, as a factor on this one's width. */
function widening({ n = Infinity }: Value, among: number, free = 2): number {
  const degrees = Math.max(1, n - 1);
  return among > free ? studentQuantile(1 - 0.025 / among, degrees) / studentQuantile(0.975, degrees) : 1;
}

/**
 * Whether one interval lies wholly above the other, after the allowance for having picked them from `among`.
 * Up to `free` take none: for two intervals, lying apart is already stricter than a test.
 */
export function isAbove(high: Value, low: Value, among = 2, free = 2): boolean {
  if (high.estimate === null || high.lower === null || low.estimate === null || low.upper === null) return false;
  const down = widening(high, among, free) * (high.estimate - high.lower);
  return high.estimate - down > low.estimate + widening(low, among, free) * (low.upper - low.estimate);
}

/** A lower and a higher row whose intervals lie apart: the extremes if they do, or else the best separated. */
export function apart<Row extends Value>(rows: readonly Defined<Row>[]): [Defined<Row>, Defined<Row>] | undefined {
  const reach = (row: Defined<Row>, bound: number): number =>
    row.estimate + widening(row, rows.length) * (bound - row.estimate);
  const least = (key: (row: Defined<Row>) => number): Defined<Row> => rows.reduce((a, b) => (key(b) < key(a) ? b : a));
  const surest: [Defined<Row>, Defined<Row>] = [
    least((row) => reach(row, row.upper ?? Infinity)),
    least((row) => -reach(row, row.lower ?? -Infinity)),
  ];
  return [extremes(rows), surest].find(([low, high]) => isAbove(high, low, rows.length));
}

/** The lowest and the highest. */
export function extremes<Row extends Value>(rows: readonly Defined<Row>[]): [Defined<Row>, Defined<Row>] {
  const sorted = rows.toSorted((a, b) => a.estimate - b.estimate);
  return [sorted[0], sorted[sorted.length - 1]];
}

/** At most so many, evenly spaced, with the first and the last. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  return Array.from({ length: most }, (_, k) => items[Math.round((k * (items.length - 1)) / (most - 1))]);
}

/** Says that `spread` left some out, if it did. */
export function shownOf(shown: number, all: number, noun: string): string[] {
  return shown < all ? [`${shown} of the ${all} ${noun} are shown, evenly spaced.`] : [];
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function listed(words: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(words);
}
