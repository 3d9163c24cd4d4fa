import { type Interval, wilson } from "../../stats/interval.js";
import { powerAt, studyCount, type Tally } from "./tally.js";

export interface RequiredSize {
  /** Null where the curve, or the edge of its band, does not reach the target within the sizes simulated. */
  size: number | null;
  lower: number;
  upper: number | null;
}

/**
 * The smallest size whose power reaches `target`. The interval runs from where the Wilson band first touches the target
 * to where it has first cleared it, so it assumes nothing about the curve's shape.
 */
export function requiredSize(tally: Tally, target: number): RequiredSize {
  const powers = tally.sizes.map((_, point) => powerAt(tally, point));
  const band = powers.map((power) => ({ power, ...wilson(power, studyCount(tally)) }));
  return sizeReaching(tally.sizes, band, target);
}

/** The same, for any curve with a 95% band. */
export function sizeReaching(
  sizes: readonly number[],
  band: readonly (Interval & { power: number })[],
  target: number,
): RequiredSize {
  const cross = (line: "power" | "lower" | "upper"): number | null =>
    firstCrossing(
      sizes,
      band.map((point) => point[line]),
      target,
    );
  return { size: cross("power"), lower: cross("upper") ?? sizes[sizes.length - 1] + 1, upper: cross("lower") };
}

function firstCrossing(sizes: readonly number[], values: readonly number[], target: number): number | null {
  const point = values.findIndex((value) => value >= target);
  if (point <= 0) return point === 0 ? sizes[0] : null;
  const excess = (values[point] - target) / (values[point] - values[point - 1]);
  return sizes[point] - Math.floor(excess * (sizes[point] - sizes[point - 1]));
}
