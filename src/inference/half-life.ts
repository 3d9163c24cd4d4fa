import { finiteOrNull } from "../stats/finite.js";
import { studentQuantile } from "../stats/interval.js";
import { percentileInterval, RESAMPLES, resampleWeights } from "./bootstrap.js";
import { type RoundCounts, SelectivitySeries } from "./selectivity-series.js";

export interface HalfLife {
  status: "reached" | "uncertain" | "not-reached" | "undefined";
  estimate: number | null;
  lower: number | null;
  upper: number | null;
  /** The last round's selectivity over round 0's. */
  lastLevel: number | null;
  reason?: string;
}

const TAIL = 0.025;

/** The first round, interpolated, at which a series falls to half its first value; infinity if it never does. */
export function halfCrossing(series: ArrayLike<number>): number {
  const half = series[0] / 2;
  if (!(half > 0)) return 0;
  for (let round = 1, last = 0; round < series.length; round++) {
    if (series[round] <= half) return last + ((round - last) * (series[last] - half)) / (series[last] - series[round]);
    if (!Number.isNaN(series[round])) last = round;
  }
  return Number.POSITIVE_INFINITY;
}

/** The half-life of mean selectivity, from counts by block and round. Whole blocks are resampled. */
export function estimateHalfLife(blocks: readonly (readonly RoundCounts[])[], uniform: () => number): HalfLife {
  const none = { estimate: null, lower: null, upper: null, lastLevel: null };
  if (blocks.length < 2) return { status: "undefined", ...none, reason: "it takes two or more replicates" };
  const series = new SelectivitySeries(blocks);
  const { observed } = series;
  const quantile = studentQuantile(1 - TAIL, blocks.length - 1);
  const [first] = observed.selectivity;
  // The margin at round 0 is J₀/2, so it has J₀'s own t statistic.
  if (!(observed.margin[0] > quantile * observed.error[0])) {
    const reason = Number.isNaN(first)
      ? "round 0 lacks sound or false unique claims"
      : `round-0 selectivity, ${first.toFixed(4)}, is not above 0 by its interval`;
    return { status: "undefined", ...none, reason };
  }

  const resamples = Array.from({ length: RESAMPLES }, () => series.resample(resampleWeights(blocks.length, uniform)));
  // The studentised largest shortfall over all rounds gives a band that holds for all of them at once.
  const shortfalls = Float64Array.from(resamples, ({ shortfall }) => shortfall).sort();
  const bonferroni = studentQuantile(1 - TAIL / observed.margin.length, blocks.length - 1);
  const band = Math.min(bonferroni, Math.max(quantile, shortfalls[Math.floor((1 - TAIL) * RESAMPLES)]));
  const surelyBelow = observed.margin.findIndex((margin, round) => margin + band * observed.error[round] < 0);

  const crossings = percentileInterval(
    Float64Array.from(resamples, ({ selectivity }) =>
      surelyBelow < 0 ? halfCrossing(selectivity) : timeAboveHalf(selectivity, surelyBelow),
    ),
    blocks.length,
  );
  const lastRound = observed.margin.length - 1;
  const estimate = halfCrossing(observed.selectivity);
  const lower = Math.min(crossings.lower, estimate, lastRound);
  const upper = finiteOrNull(Math.max(crossings.upper, estimate));
  const lastLevel = finiteOrNull(observed.selectivity[lastRound] / first);
  if (surelyBelow >= 0) return { status: "reached", estimate, lower, upper, lastLevel };
  return Number.isFinite(estimate)
    ? { status: "uncertain", ...none, lower, lastLevel, reason: "the mean falls to half, but its band does not" }
    : { status: "not-reached", ...none, lower, lastLevel, reason: "the mean does not fall to half in the rounds run" };
}

/**
 * How long a series stays above half, up to its first round below half from `from` on. On a falling curve this is the
 * half-life. Noise makes a first crossing come early, and resampling doubles that; this it leaves unbiased.
 */
function timeAboveHalf(series: Float64Array, from: number): number {
  const half = series[0] / 2;
  if (!(half > 0)) return 0;
  let time = 0;
  for (let round = 1, last = 0; round < series.length; round++) {
    if (Number.isNaN(series[round])) continue;
    const [before, after] = [series[last] - half, series[round] - half];
    const above = Math.max(0, before) + Math.max(0, after);
    if (above > 0) time += ((round - last) * above) / (Math.abs(before) + Math.abs(after));
    if (round >= from && after <= 0) return time;
    last = round;
  }
  return Number.POSITIVE_INFINITY;
}
