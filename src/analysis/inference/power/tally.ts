import type { TaskRecord } from "../../../records/task-record.js";
import { addTo } from "../../../stats/vectors.js";
import { type Conclusion, holm, pValue } from "../tests/conclusion.js";
import type { Analysis, TestResult } from "../tests/test.js";

/** One simulated study, at the largest size. */
export interface StudySummary {
  /** Per hypothesis: the estimate of its contrast. */
  readonly effects: number[];
  /** Of the first hypothesis's outcome. */
  readonly armMeans: number[];
  /** The share of rows left out of some test, as an outcome was undefined there. */
  readonly dropped: number;
  /** What a row costs, over all arms. */
  readonly cost: number;
}

/** What a set of simulated studies concluded, each read at every one of `sizes`. Plain data, so it crosses threads. */
export interface StudyCounts {
  readonly sizes: readonly number[];
  /** Per size: studies that reached every planned conclusion, and those in which some test could not be computed. */
  readonly successes: Float64Array;
  readonly failed: Float64Array;
  /** Hypothesis by size: studies that reached that one. */
  readonly each: Float64Array;
  /** Per size, over the successes of the first hypothesis: those with an estimate above 0, and the sum of |estimate|. */
  readonly positive: Float64Array;
  readonly magnitude: Float64Array;
  readonly studies: StudySummary[];
  /**
   * Set if a pool stands for the studies. Their counts are then expected ones, and each summary is the pool's. It holds the
   * standard error of each hypothesis's contrast, and the chance that the first is not its commonest value in every row.
   */
  readonly ofPool?: { readonly errors: readonly number[]; readonly unusual: number };
}

export interface PlannedTest extends Conclusion {
  readonly weights: readonly number[];
  /** Arms with the same number here keep or lose a row together. */
  readonly samples: readonly number[];
  /** Whether its estimate is on a scale of its own, and not the contrast of the arms' means. */
  readonly ownScale: boolean;
  start(): Analysis;
}

interface StudyPlan {
  readonly tests: readonly PlannedTest[];
  readonly alpha: number;
  readonly holm: boolean;
  /** Per arm: its size as a share of the largest arm's, if they differ. */
  readonly allocation?: readonly number[];
}

/** An arm's own size in a study of `size` rows. The small term keeps rounding from adding a row. */
export function armSize(size: number, share = 1): number {
  return Math.ceil(size * share - 1e-9);
}

/** A smaller arm sits out rows at even steps, so that every shorter study has the same proportions. */
function sitOut({ outcomes }: StudyRow, index: number, allocation: readonly number[]): void {
  allocation.forEach((share, arm) => {
    if (armSize(index + 1, share) === armSize(index, share)) for (const own of outcomes) own[arm] = Number.NaN;
  });
}

/** One row of a study. Its buffers are reused. */
export interface StudyRow {
  /** Per hypothesis: each arm's outcome, NaN where it is undefined. */
  readonly outcomes: readonly Float64Array[];
  record?: TaskRecord;
  cost: number;
}

const COLUMNS = ["successes", "failed", "each", "positive", "magnitude"] as const;

export function emptyTally(sizes: readonly number[], hypotheses: number): StudyCounts {
  const [successes, failed, positive, magnitude] = [0, 1, 2, 3].map(() => new Float64Array(sizes.length));
  const each = new Float64Array(hypotheses * sizes.length);
  return { sizes, successes, failed, each, positive, magnitude, studies: [] };
}

/** Runs one study to the largest size, and analyses it at each size on the way. Rows are asked for in order, from 0. */
export function addStudy(tally: StudyCounts, plan: StudyPlan, draw: (index: number) => StudyRow): void {
  const running = plan.tests.map(({ start, weights }) => ({
    analysis: start(),
    sums: new Float64Array(weights.length),
    rows: new Float64Array(weights.length),
  }));
  let results: (TestResult | null)[] = [];
  let [index, cost] = [0, 0];
  for (let point = 0; point < tally.sizes.length; point++) {
    for (; index < tally.sizes[point]; index++) {
      const row = draw(index);
      cost += row.cost;
      if (plan.allocation) sitOut(row, index, plan.allocation);
      for (let k = 0; k < running.length; k++) {
        const outcomes = row.outcomes[k];
        const { analysis, sums, rows } = running[k];
        let total = 0;
        for (let arm = 0; arm < outcomes.length; arm++) total += outcomes[arm];
        if (Number.isFinite(total) || dropIncomplete(outcomes, plan.tests[k])) analysis.add(outcomes, row.record);
        for (let arm = 0; arm < outcomes.length; arm++) {
          if (Number.isNaN(outcomes[arm])) continue;
          sums[arm] += outcomes[arm];
          rows[arm]++;
        }
      }
    }
    results = running.map(({ analysis }) => analysis.result());
    conclude(tally, point, plan, results);
  }
  const means = running.map(({ sums, rows }) => Array.from(sums, (sum, arm) => sum / rows[arm]));
  const effects = plan.tests.map(({ ownScale, weights }, k) =>
    ownScale
      ? (results[k]?.estimate ?? Number.NaN)
      : weights.reduce((sum, weight, arm) => sum + (weight && weight * means[k][arm]), 0),
  );
  const kept = running.flatMap(({ rows }, k) =>
    Array.from(rows, (count, arm) => (plan.tests[k].weights[arm] ? count / armSize(index, plan.allocation?.[arm]) : 1)),
  );
  const dropped = 1 - Math.min(...kept);
  tally.studies.push({ effects, armMeans: means[0], dropped, cost: cost / index });
}

/** Blanks every sample in which a tested arm has no outcome, and says whether any tested arm is left. */
function dropIncomplete(outcomes: Float64Array, { weights, samples }: PlannedTest): boolean {
  const lost = samples.filter((_, arm) => weights[arm] !== 0 && !Number.isFinite(outcomes[arm]));
  for (const [arm, sample] of samples.entries())
    if (lost.includes(sample) || !Number.isFinite(outcomes[arm])) outcomes[arm] = Number.NaN;
  return outcomes.some((outcome, arm) => weights[arm] !== 0 && !Number.isNaN(outcome));
}

function conclude(tally: StudyCounts, point: number, plan: StudyPlan, results: readonly (TestResult | null)[]): void {
  const raw = results.map((result, k) => (result ? pValue(result, plan.tests[k]) : Number.NaN));
  const pValues = plan.holm ? holm(raw.map((p) => (Number.isNaN(p) ? 1 : p))) : raw;
  let all = 1;
  for (let k = 0; k < pValues.length; k++) {
    const reached = +(pValues[k] <= plan.alpha);
    tally.each[k * tally.sizes.length + point] += reached;
    all &= reached;
  }
  tally.successes[point] += all;
  tally.failed[point] += +raw.some(Number.isNaN);
  if (!results[0] || !(pValues[0] <= plan.alpha)) return;
  tally.positive[point] += +(results[0].estimate > 0);
  tally.magnitude[point] += Math.abs(results[0].estimate);
}

export function mergeTally(total: StudyCounts, part: StudyCounts): StudyCounts {
  for (const column of COLUMNS) addTo(total[column], 1, part[column]);
  for (const study of part.studies) total.studies.push(study);
  return total;
}

export function scaledTally(tally: StudyCounts, factor: number): StudyCounts {
  return {
    ...tally,
    ...Object.fromEntries(COLUMNS.map((column) => [column, tally[column].map((own) => own * factor)])),
  };
}

export function studyCount(tally: StudyCounts): number {
  return tally.studies.length;
}

/** The largest size, to which every study was run. */
export function topOf({ sizes }: StudyCounts): number {
  return sizes[sizes.length - 1];
}

/** A failed analysis concludes nothing, and stays in the denominator. */
export function powerAt(tally: StudyCounts, point: number): number {
  return tally.successes[point] / studyCount(tally);
}
