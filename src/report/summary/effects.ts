import type { SummaryRow } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import type { Axis, Cells } from "../cells.js";
import { apart, type Defined, extremes, isAbove, isDefined, reach } from "../comparisons.js";

type Row = Defined<SummaryRow>;

/** What the intervals show along one axis. Named values have no order, so they can only `differ`. */
export type Shape = "rises" | "falls" | "peaks" | "dips" | "wavers" | "differs" | "level";

/** The cells along one axis, with every other axis held at one value. */
export interface Stretch {
  /** In the axis's order. */
  readonly rows: readonly Row[];
  readonly shape: Shape;
  /** The two or three rows that show the shape, in the axis's order. */
  readonly telling: readonly Row[];
}

/** What one axis of a grid does to a metric. */
export interface Effect {
  readonly axis: Axis;
  readonly stretches: readonly Stretch[];
  /** The mean distance from a stretch's lowest estimate to its highest. */
  readonly size: number;
}

/** Each axis's effect, the largest first. `rows` holds one row for each cell. */
export function effectsOf(rows: readonly SummaryRow[], cells: Cells): Effect[] {
  const known = rows.filter(isDefined);
  const effects = cells.axes.map((axis) => {
    const others = cells.axes.filter((other) => other !== axis);
    const placeOf = (row: Row): number => axis.numbers?.[axis.levelOf(row)] ?? axis.levelOf(row);
    const stretches = groupBy(known, (row) => others.map((other) => other.keyOf(row)).join())
      .filter(({ length }) => length > 1)
      .map((own) => own.sort((a, b) => placeOf(a) - placeOf(b)))
      .map((own) => (axis.numbers ? ordered(own, known.length) : unordered(own, known.length)));
    const ranges = stretches.map((own) => extremes(own.rows)).map(([low, high]) => high.estimate - low.estimate);
    return { axis, stretches, size: ranges.reduce((sum, range) => sum + range, 0) / Math.max(1, ranges.length) };
  });
  return effects.sort((a, b) => b.size - a.size);
}

function unordered(rows: Row[], among: number): Stretch {
  const pair = apart(rows, among);
  return { rows, shape: pair ? "differs" : "level", telling: pair ?? extremes(rows) };
}

function ordered(rows: Row[], among: number): Stretch {
  const rise = climb(rows, among);
  const fall = climb(rows.toReversed(), among)?.toReversed();
  const ends = [rows[0], rows[rows.length - 1]];
  if (rise && fall) {
    const [low, high] = extremes(rows);
    const inside = (row: Row): boolean => !ends.includes(row);
    const peaks = inside(high) && ends.every((end) => isAbove(high, end, among));
    const dips = inside(low) && ends.every((end) => isAbove(end, low, among));
    if (peaks === dips) return { rows, shape: "wavers", telling: rows.filter((row) => row === low || row === high) };
    return { rows, shape: peaks ? "peaks" : "dips", telling: [ends[0], peaks ? high : low, ends[1]] };
  }
  const shown = rise ?? fall;
  if (!shown) return { rows, shape: "level", telling: ends };
  const [low, high] = rise ? ends : ends.toReversed();
  return { rows, shape: rise ? "rises" : "falls", telling: isAbove(high, low, among) ? ends : shown };
}

/** A row and a later one that is shown to be higher, if there are such. */
function climb(rows: readonly Row[], among: number): Row[] | undefined {
  let floor = rows[0];
  for (const row of rows) {
    if (isAbove(row, floor, among)) return [floor, row];
    if (reach(row, row.upper ?? Infinity, among) < reach(floor, floor.upper ?? Infinity, among)) floor = row;
  }
  return undefined;
}
