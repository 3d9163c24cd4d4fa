import { studentQuantile } from "../stats/interval.js";
import { normalCdf } from "../stats/normal.js";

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

const RESAMPLES = 2000;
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
  const observed = series.weighted(new Float64Array(blocks.length).fill(1));
  const quantile = studentQuantile(1 - TAIL, blocks.length - 1);
  const [first] = observed.selectivity;
  // The margin at round 0 is J₀/2, so it has J₀'s own t statistic.
  if (!(observed.margin[0] > quantile * observed.error[0])) {
    const reason = Number.isNaN(first)
      ? "round 0 lacks sound or false unique claims"
      : `round-0 selectivity, ${first.toFixed(4)}, is not above 0 by its interval`;
    return { status: "undefined", ...none, reason };
  }

  const resamples = Array.from({ length: RESAMPLES }, () => {
    const weights = new Float64Array(blocks.length);
    for (let pick = 0; pick < blocks.length; pick++) weights[Math.floor(uniform() * blocks.length)]++;
    const { selectivity, margin, error } = series.weighted(weights);
    const shortfall = (round: number): number => (observed.margin[round] - margin[round]) / error[round] || 0;
    return { selectivity, shortfall: margin.reduce((most, _, round) => Math.max(most, shortfall(round)), 0) };
  });
  // The studentised largest shortfall over all rounds gives a band that holds for all of them at once.
  const shortfalls = Float64Array.from(resamples, ({ shortfall }) => shortfall).sort();
  const bonferroni = studentQuantile(1 - TAIL / observed.margin.length, blocks.length - 1);
  const band = Math.min(bonferroni, Math.max(quantile, shortfalls[Math.floor((1 - TAIL) * RESAMPLES)]));
  const surelyBelow = observed.margin.findIndex((margin, round) => margin + band * observed.error[round] < 0);

  // Plain percentiles are too narrow with few blocks; Hesterberg's expansion widens them as t widens z.
  const outside = Math.floor(normalCdf(-quantile * Math.sqrt(blocks.length / (blocks.length - 1))) * RESAMPLES);
  const crossings = Float64Array.from(resamples, ({ selectivity }) =>
    surelyBelow < 0 ? halfCrossing(selectivity) : timeAboveHalf(selectivity, surelyBelow),
  ).sort();
  const lastRound = observed.margin.length - 1;
  const estimate = halfCrossing(observed.selectivity);
  const lower = Math.min(crossings[outside], estimate, lastRound);
  const upper = finiteOrNull(Math.max(crossings[RESAMPLES - 1 - outside], estimate));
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

function finiteOrNull(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

interface Curve {
  /** J by round, pooled as ratios of sums. */
  selectivity: Float64Array;
  /** J − J₀/2. */
  margin: Float64Array;
  /** The margin's standard error, by linearising the ratios. */
  error: Float64Array;
}

class Series {
  private readonly rounds: number;
  /** Round by block by count. */
  private readonly counts: Float64Array;
  private readonly firstInfluence: Float64Array;

  constructor(blocks: readonly (readonly RoundCounts[])[]) {
    this.rounds = blocks[0].length;
    this.firstInfluence = new Float64Array(blocks.length);
    const row = (counts: RoundCounts): number[] => [counts.sound, counts.soundPassed, counts.false, counts.falsePassed];
    this.counts = Float64Array.from(blocks[0].flatMap((_, round) => blocks.flatMap((block) => row(block[round]))));
  }

  weighted(weights: Float64Array): Curve {
    const { rounds, counts, firstInfluence } = this;
    const blocks = weights.length;
    const [selectivity, margin, error] = [0, 1, 2].map(() => new Float64Array(rounds));
    for (let round = 0; round < rounds; round++) {
      let [sound, soundPassed, unsound, unsoundPassed] = [0, 0, 0, 0];
      for (let block = 0, at = 4 * round * blocks; block < blocks; block++, at += 4) {
        sound += weights[block] * counts[at];
        soundPassed += weights[block] * counts[at + 1];
        unsound += weights[block] * counts[at + 2];
        unsoundPassed += weights[block] * counts[at + 3];
      }
      const [kept, leaked] = [soundPassed / sound, unsoundPassed / unsound];
      let squares = 0;
      for (let block = 0, at = 4 * round * blocks; block < blocks; block++, at += 4) {
        const influence =
          (counts[at + 1] - kept * counts[at]) / sound - (counts[at + 3] - leaked * counts[at + 2]) / unsound;
        if (round === 0) firstInfluence[block] = influence;
        squares += weights[block] * (influence - firstInfluence[block] / 2) ** 2;
      }
      selectivity[round] = kept - leaked;
      margin[round] = selectivity[round] - selectivity[0] / 2;
      error[round] = Math.sqrt((squares * blocks) / (blocks - 1));
    }
    return { selectivity, margin, error };
  }
}
