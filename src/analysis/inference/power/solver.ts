import { clamp } from "../../../stats/clamp.js";
import { binomialCdf } from "../../../stats/tails.js";
import { requiredSize } from "./required-size.js";
import { roundSizes, sizeGrid } from "./size-grid.js";
import { powerAt, type StudyCounts, studyCount } from "./tally.js";

/** Studies `first` to `first + count − 1`, each read at `sizes`. A study's number alone fixes its data. */
export interface StudyRequest {
  readonly first: number;
  readonly count: number;
  readonly sizes: readonly number[];
  /** The tasks per arm that later requests are expected to take, for telling the time left. */
  readonly tasksAhead: number;
}

export type Simulate = (request: StudyRequest) => Promise<StudyCounts>;

interface Goal {
  readonly target: number;
  readonly maxSize: number;
  /** Studies behind the final estimate. By default, as many as `affordableTasks` per arm allow. */
  readonly simulations?: number;
  readonly affordableTasks: number;
  /** Whether an analysis is so slow that a study is analysed at only ten sizes. */
  readonly coarse?: boolean;
  /** Further sizes to read, if the studies are that long. */
  readonly wanted?: readonly number[];
  /** The final studies go on to this many times the required size; 1 if left out. */
  readonly beyond?: number;
}

const FIRST_TOP = 64;
const FIRST_COUNT = 8;
/** The chance, at each look, of passing over a size that does reach the target. */
const RISK = 1e-4;

/**
 * Gives studies whose sizes enclose the required one, or that run to `maxSize` and fall short there.
 * The search only decides how long those studies are: none of its own enters the estimate.
 */
export async function solveSize(simulate: Simulate, goal: Goal): Promise<StudyCounts> {
  let used = 0;
  let top = Math.min(FIRST_TOP, goal.maxSize);
  const grow = (factor: number): number => Math.min(goal.maxSize, Math.ceil(top * factor));
  const grid = (): number[] => sizeGrid(top, [...roundSizes(top), ...(goal.wanted ?? [])], goal.coarse);

  for (let count = FIRST_COUNT; ; ) {
    const tally = await simulate({ first: used, count, sizes: grid(), tasksAhead: finalCount(goal, top) * top });
    used += count;
    if (clearlyShort(tally.successes[tally.sizes.length - 1], count, goal.target)) {
      if (top === goal.maxSize) return tally;
      // Far below the target, a few studies are enough to show that the size is too small.
      if (powerAt(tally, tally.sizes.length - 1) < goal.target / 2) count = FIRST_COUNT;
      top = grow(count === FIRST_COUNT ? 3 : 1.5);
      continue;
    }
    const enough = sufficientSize(tally, goal.target);
    top = enough ?? top;
    if (16 * count <= finalCount(goal, top)) count *= 4;
    else if (enough === null && top < goal.maxSize) top = grow(1.3);
    else break;
  }

  const count = finalCount(goal, top);
  for (top = grow(1.05 * (goal.beyond ?? 1)); ; top = grow(1.3)) {
    // A second pass lengthens the same studies, so there is no second chance at a lucky result.
    const tally = await simulate({ first: used, count, sizes: grid(), tasksAhead: 0 });
    if (top === goal.maxSize || sufficientSize(tally, goal.target) !== null) return tally;
  }
}

/** 6,000 studies put the size within about 3%. Costly studies get fewer, to bound the time, and a wider interval. */
function finalCount(goal: Goal, top: number): number {
  return goal.simulations ?? 100 * clamp(Math.round(goal.affordableTasks / top / 100), 10, 60);
}

export function clearlyShort(successes: number, studies: number, target: number): boolean {
  return binomialCdf(successes, studies, target) < RISK;
}

/** A size beyond which these studies have nothing to add: the band has cleared the target, or every study rejects. */
function sufficientSize(tally: StudyCounts, target: number): number | null {
  const last = tally.sizes.length - 1;
  // A pool's counts are expected ones, which only come near the number of studies.
  const allReject = powerAt(tally, last) > Math.max(target, 1 - 0.5 / studyCount(tally));
  return requiredSize(tally, target).upper ?? (allReject ? tally.sizes[last] : null);
}
