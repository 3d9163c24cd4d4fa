import { wilson } from "../../stats/interval.js";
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
  const bands = powers.map((power) => wilson(power, studyCount(tally)));
  const cross = (values: number[]): number | null => firstCrossing(tally.sizes, values, target);
  return {
    size: cross(powers),
    lower: cross(bands.map((band) => band.upper)) ?? tally.sizes[tally.sizes.length - 1] + 1,
    upper: cross(bands.map((band) => band.lower)),
  };
}

function firstCrossing(sizes: readonly number[], values: readonly number[], target: number): number | null {
  const point = values.findIndex((value) => value >= target);
  if (point <= 0) return point === 0 ? sizes[0] : null;
  const excess = (values[point] - target) / (values[point] - values[point - 1]);
  return sizes[point] - Math.floor(excess * (sizes[point] - sizes[point - 1]));
}
