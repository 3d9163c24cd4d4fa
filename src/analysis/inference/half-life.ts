import type { Terms } from "../../kernel/term.js";
import { clamp } from "../../stats/clamp.js";
import { fitFalling } from "../../stats/falling-curve.js";
import { finiteOrNull } from "../../stats/finite.js";
import { studentQuantile } from "../../stats/interval.js";
import { normalCdf } from "../../stats/normal.js";
import { percentileInterval, RESAMPLES, resampleWeights } from "./bootstrap.js";
import { type RoundCounts, SelectivitySeries } from "./selectivity-series.js";

export const HALF_LIFE_METRICS: Terms = {
  halfLife: {
    title: "half-life of selectivity",
    description: "The number of rounds until selectivity J falls to half of its first value",
  },
};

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

/**
 * When a noisy series falls to half its first value, interpolated; infinity if it never does. Its own first crossing
 * would come early, since any one low round sets it. So this is the first crossing of the closest curve that rises only
 * at `recoveries`, in which a low round is averaged with the higher ones after it.
 */
export function halfCrossing(series: Float64Array, recoveries: readonly number[], weights?: Float64Array): number {
  const half = series[0] / 2;
  if (!(half > 0)) return 0;
  // Round 0 is kept out of the isotonic fit, because pooling could only raise it, which would bias the baseline.
  const fit = fitFalling(series, [1, ...recoveries], weights);
  for (let round = 1, last = 0; round < fit.length; round++) {
    if (fit[round] <= half) return last + (round - last) * ((fit[last] - half) / (fit[last] - fit[round]));
    if (!Number.isNaN(fit[round])) last = round;
  }
  return Number.POSITIVE_INFINITY;
}

/** The half-life of mean selectivity, from counts by block and round. Whole blocks are resampled. */
export function estimateHalfLife(blocks: readonly (readonly RoundCounts[])[], uniform: () => number): HalfLife {
  const none = { estimate: null, lower: null, upper: null, lastLevel: null };
  if (blocks.length < 2) return { status: "undefined", ...none, reason: "it takes two or more replicates" };
  const series = new SelectivitySeries(blocks);
  const { observed, recoveries, weights } = series;
  const [first] = observed;
  if (!(first > studentQuantile(1 - TAIL, blocks.length - 1) * series.error(([start]) => start))) {
    const reason = Number.isNaN(first)
      ? "round 0 lacks true or false unique claims"
      : `round-0 selectivity, ${first.toFixed(4)}, is not above 0 by its interval`;
    return { status: "undefined", ...none, reason };
  }

  const resamples = Array.from({ length: RESAMPLES }, () => series.resample(resampleWeights(blocks.length, uniform)));
  const crossings = percentileInterval(
    Float64Array.from(resamples, (resample) => halfCrossing(resample, recoveries, weights)),
    blocks.length,
  );
  const lastRound = observed.length - 1;
  const estimate = halfCrossing(observed, recoveries, weights);
  const lower = Math.min(crossings.lower, estimate, lastRound);
  const upper = finiteOrNull(Math.max(crossings.upper, estimate));
  const lastLevel = finiteOrNull(observed[lastRound] / first);
  if (!Number.isFinite(estimate)) {
    const reason = "the mean does not fall to half in the rounds run";
    return { status: "not-reached", ...none, lower, lastLevel, reason };
  }
  return surelyFalls(series, resamples, blocks.length)
    ? { status: "reached", estimate, lower, upper, lastLevel }
    : { status: "uncertain", ...none, lower, lastLevel, reason: "the mean falls to half, but not beyond its error" };
}

/** Whether any of the lowest margins is below 0, by bounds that hold for all of them at once. */
function surelyFalls(series: SelectivitySeries, resamples: readonly Float64Array[], blocks: number): boolean {
  const margins = lowestMargins(series).map((of) => ({ of, value: of(series.observed), error: series.error(of) }));
  const shortfalls = Float64Array.from(resamples, (resample) =>
    margins.reduce((most, { of, value, error }) => Math.max(most, (value - of(resample)) / error || 0), 0),
  ).sort();
  // The bootstrap gives the level for each bound that makes them hold jointly. Student's t allows for estimated errors.
  const tail = normalCdf(-shortfalls[Math.floor((1 - TAIL) * RESAMPLES)] * Math.sqrt(blocks / (blocks - 1)));
  const quantile = studentQuantile(1 - clamp(tail, TAIL / margins.length, TAIL), blocks - 1);
  return margins.some(({ value, error }) => value + quantile * error < 0);
}

/** J − J₀/2 where a falling curve is lowest: over the last 1, 2, 4, … rounds of the run, and before each recovery. */
function lowestMargins({ observed, recoveries, weights }: SelectivitySeries): ((series: Float64Array) => number)[] {
  const edges = [1, ...recoveries, observed.length];
  return edges.slice(1).flatMap((end, part) => {
    const rounds = Array.from({ length: end - edges[part] }, (_, k) => edges[part] + k).filter((at) => weights[at] > 0);
    return Array.from({ length: Math.ceil(Math.log2(rounds.length + 1)) }, (_, doublings) => {
      const last = rounds.slice(-(2 ** doublings));
      const total = last.reduce((sum, round) => sum + weights[round], 0);
      return (series: Float64Array): number =>
        last.reduce((sum, round) => sum + weights[round] * series[round], 0) / total - series[0] / 2;
    });
  });
}
