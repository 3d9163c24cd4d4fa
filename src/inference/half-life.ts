import { finiteOrNull } from "../stats/finite.js";
import { studentQuantile } from "../stats/interval.js";
import { percentileInterval, RESAMPLES, resampleWeights } from "./bootstrap.js";

/** One independent block's unique claims in one round: how many were voiced, and how many passed. */
export interface RoundCounts {
  readonly sound: number;
  readonly soundPassed: number;
  readonly false: number;
  readonly falsePassed: number;
}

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
  const series = new Series(blocks);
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

interface Curve {
  /** J by round, pooled as ratios of sums. */
  selectivity: Float64Array;
  /** J − J₀/2. */
  margin: Float64Array;
  /** The margin's standard error, by linearising the ratios. */
  error: Float64Array;
}

/** What a block adds to a round: its four counts, its influence on the margin, and the square of that. */
const TERMS = 6;

class Series {
  readonly observed: Curve;
  /** Per block: the terms, round after round. */
  private readonly terms: Float64Array[];
  private readonly totals: Float64Array;

  constructor(blocks: readonly (readonly RoundCounts[])[]) {
    this.terms = blocks.map((block) =>
      Float64Array.from(block.flatMap((own) => [own.sound, own.soundPassed, own.false, own.falsePassed, 0, 0])),
    );
    this.totals = new Float64Array(this.terms[0].length);
    const { totals } = this;
    const once = new Float64Array(blocks.length).fill(1);
    const selectivity = this.pool(once);
    const influence = (own: Float64Array, at: number): number =>
      (own[at + 1] - (own[at] * totals[at + 1]) / totals[at]) / totals[at] -
      (own[at + 3] - (own[at + 2] * totals[at + 3]) / totals[at + 2]) / totals[at + 2];
    for (const own of this.terms) {
      for (let at = 0; at < own.length; at += TERMS) {
        own[at + 4] = influence(own, at) - influence(own, 0) / 2;
        own[at + 5] = own[at + 4] ** 2;
      }
    }
    this.pool(once);
    this.observed = {
      selectivity,
      margin: selectivity.map((value) => value - selectivity[0] / 2),
      error: selectivity.map((_, round) => this.error(round)),
    };
  }

  /** A resample's J by round, and the most that its margin falls short of the observed one, in its own errors. */
  resample(weights: Float64Array): { selectivity: Float64Array; shortfall: number } {
    const selectivity = this.pool(weights);
    let shortfall = 0;
    for (let round = 0; round < selectivity.length; round++) {
      shortfall = Math.max(shortfall, -this.totals[TERMS * round + 4] / this.error(round) || 0);
    }
    return { selectivity, shortfall };
  }

  /** Sums the weighted terms into `totals`, and gives their J. */
  private pool(weights: Float64Array): Float64Array {
    const totals = this.totals.fill(0);
    for (let block = 0; block < weights.length; block++) {
      const weight = weights[block];
      const own = this.terms[block];
      if (weight > 0) for (let at = 0; at < totals.length; at++) totals[at] += weight * own[at];
    }
    const selectivity = new Float64Array(totals.length / TERMS);
    for (let round = 0, at = 0; at < totals.length; round++, at += TERMS) {
      selectivity[round] = totals[at + 1] / totals[at] - totals[at + 3] / totals[at + 2];
    }
    return selectivity;
  }

  private error(round: number): number {
    const blocks = this.terms.length;
    const squares = this.totals[TERMS * round + 5] - this.totals[TERMS * round + 4] ** 2 / blocks;
    return Math.sqrt((Math.max(0, squares) * blocks) / (blocks - 1));
  }
}
