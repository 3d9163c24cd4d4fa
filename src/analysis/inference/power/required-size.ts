import { clamp } from "../../../stats/clamp.js";
import { type Interval, wilson } from "../../../stats/interval.js";
import { powerAt, type StudyCounts, studyCount } from "./tally.js";

export interface RequiredSize {
  /** Null where the curve, or the edge of its band, does not reach the target within the sizes simulated. */
  size: number | null;
  lower: number;
  upper: number | null;
}

/**
 * The size at which power reaches `target`. The interval runs from where the Wilson band first touches the target
 * to where it has first cleared it, so it assumes nothing about the curve's shape.
 */
export function requiredSize(tally: StudyCounts, target: number): RequiredSize {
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
  const line = (name: "power" | "lower" | "upper"): number[] => band.map((point) => point[name]);
  const upper = firstCrossing(sizes, line("lower"), target);
  return {
    size: sortedCrossing(sizes, line("power"), target, upper ?? Infinity),
    lower: firstCrossing(sizes, line("upper"), target) ?? sizes[sizes.length - 1] + 1,
    upper,
  };
}

/**
 * Where a noisy curve would cross the target if its values were sorted to rise: the smallest size, plus the length of
 * all the stretches that fall short. The first crossing would come early, since any lucky point ends the search and
 * no unlucky one prolongs it. Dips past `cleared`, where the target was reached beyond doubt, do not count.
 */
function sortedCrossing(
  sizes: readonly number[],
  values: readonly number[],
  target: number,
  cleared: number,
): number | null {
  if (values.every((value) => value < target)) return null;
  let crossing = sizes[0];
  for (let point = 1; point < sizes.length && sizes[point - 1] < cleared; point++) {
    const [low, high] = [Math.min(values[point - 1], values[point]), Math.max(values[point - 1], values[point])];
    // A stretch that lies exactly on the target, as a count of few studies often does, counts half.
    const short = low === high ? (1 + Math.sign(target - low)) / 2 : (target - low) / (high - low);
    crossing += clamp(short, 0, 1) * (sizes[point] - sizes[point - 1]);
  }
  return Math.min(cleared, Math.ceil(crossing));
}

function firstCrossing(sizes: readonly number[], values: readonly number[], target: number): number | null {
  const point = values.findIndex((value) => value >= target);
  if (point <= 0) return point === 0 ? sizes[0] : null;
  const excess = (values[point] - target) / (values[point] - values[point - 1]);
  return sizes[point] - Math.floor(excess * (sizes[point] - sizes[point - 1]));
}
