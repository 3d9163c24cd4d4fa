import type { Analysis } from "../tests/test.js";

/** What a set of simulated studies concluded, each read at every one of `sizes`. Plain data, so it crosses threads. */
export interface Tally {
  readonly sizes: readonly number[];
  /** Per size: significant results with a positive estimate, and with any other. */
  readonly positive: Float64Array;
  readonly negative: Float64Array;
  /** Per size: the sum of |estimate| over significant results. */
  readonly magnitude: Float64Array;
  readonly failed: Float64Array;
  /** Per study: each arm's mean at the largest size. */
  readonly armMeans: number[][];
}

export interface StudyPlan {
  readonly arms: number;
  readonly alpha: number;
  startAnalysis(): Analysis;
}

/** Fills `row` with one outcome per arm. Tasks are asked for in order, from 0. */
export type DrawRow = (task: number, row: Float64Array) => void;

export function emptyTally(sizes: readonly number[]): Tally {
  const zeros = (): Float64Array => new Float64Array(sizes.length);
  return { sizes, positive: zeros(), negative: zeros(), magnitude: zeros(), failed: zeros(), armMeans: [] };
}

/** Runs one study to the largest size, and analyses it at each size on the way. */
export function addStudy(tally: Tally, plan: StudyPlan, draw: DrawRow): void {
  const analysis = plan.startAnalysis();
  const row = new Float64Array(plan.arms);
  const sums = new Float64Array(plan.arms);
  let task = 0;
  for (let point = 0; point < tally.sizes.length; point++) {
    for (; task < tally.sizes[point]; task++) {
      draw(task, row);
      analysis.add(row);
      for (let arm = 0; arm < row.length; arm++) sums[arm] += row[arm];
    }
    const result = analysis.result();
    if (result === null || Number.isNaN(result.p)) tally.failed[point]++;
    else if (result.p <= plan.alpha) {
      (result.estimate > 0 ? tally.positive : tally.negative)[point]++;
      tally.magnitude[point] += Math.abs(result.estimate);
    }
  }
  tally.armMeans.push(Array.from(sums, (sum) => sum / task));
}

export function mergeTally(total: Tally, part: Tally): Tally {
  for (const column of ["positive", "negative", "magnitude", "failed"] as const) {
    for (let point = 0; point < total.sizes.length; point++) total[column][point] += part[column][point];
  }
  for (const means of part.armMeans) total.armMeans.push(means);
  return total;
}

export function studyCount(tally: Tally): number {
  return tally.armMeans.length;
}

export function rejections(tally: Tally, point: number): number {
  return tally.positive[point] + tally.negative[point];
}

/** A failed analysis rejects nothing, and stays in the denominator. */
export function powerAt(tally: Tally, point: number): number {
  return rejections(tally, point) / studyCount(tally);
}
