import { findRecoveries } from "../../stats/falling-curve.js";
import { shareVariance } from "../../stats/share-variance.js";
import { average } from "../../stats/sums.js";
import { addTo } from "../../stats/vectors.js";

/** One independent block's unique claims in one round: how many were voiced, and how many passed. */
export interface RoundCounts {
  readonly sound: number;
  readonly soundPassed: number;
  readonly false: number;
  readonly falsePassed: number;
}

/** How many counts a round has. */
const TERMS = 4;

/** Selectivity by round with its errors, as observed and under resampled blocks. */
export class SelectivitySeries {
  /** J by round, pooled as ratios of sums. */
  readonly observed: Float64Array;
  /** Each round's relative weight. It depends on the numbers of claims, and not on how many passed. */
  readonly weights: Float64Array;
  /** The rounds in which J is surely higher than just before. */
  readonly recoveries: number[];
  /** Per block: the counts, round after round. */
  private readonly counts: Float64Array[];
  /** Per block and round: the block's influence on J, by the delta method. */
  private readonly influences: Float64Array[];

  constructor(blocks: readonly (readonly RoundCounts[])[]) {
    this.counts = blocks.map((block) =>
      Float64Array.from(block.flatMap((own) => [own.sound, own.soundPassed, own.false, own.falsePassed])),
    );
    const totals = this.pool(new Float64Array(blocks.length).fill(1));
    this.observed = selectivityOf(totals);
    const byRound = (value: (at: number) => number): Float64Array =>
      this.observed.map((_, round) => value(TERMS * round));
    const pull = (own: Float64Array, at: number): number =>
      (own[at + 1] - (own[at] * totals[at + 1]) / totals[at]) / totals[at];
    this.influences = this.counts.map((own) => byRound((at) => pull(own, at) - pull(own, at + 2)));
    this.weights = byRound((at) => 1 / (1 / totals[at] + 1 / totals[at + 2]));

    // A single round's variance is too noisy to test for recoveries with. So the variances are binomial, multiplied by
    // the overdispersion that the blocks show over all the rounds.
    const binomial = byRound(
      (at) => shareVariance(totals[at + 1], totals[at]) + shareVariance(totals[at + 3], totals[at + 2]),
    );
    const ratios = binomial
      .map((variance, round) => this.error((series) => series[round]) ** 2 / variance)
      .filter(Number.isFinite);
    const dispersion = Math.max(1, average(ratios) || 1);
    this.recoveries = findRecoveries(
      this.observed,
      binomial.map((variance) => dispersion * variance),
    );
  }

  /** J by round, when each block is counted so many times. */
  resample(times: Float64Array): Float64Array {
    return selectivityOf(this.pool(times));
  }

  /** The standard error of a weighted sum of the rounds' J. */
  error(linear: (series: Float64Array) => number): number {
    const blocks = this.influences.length;
    const squares = this.influences.reduce((sum, own) => sum + linear(own) ** 2, 0);
    return Math.sqrt((squares * blocks) / (blocks - 1));
  }

  private pool(times: Float64Array): Float64Array {
    const totals = new Float64Array(this.counts[0].length);
    for (let block = 0; block < times.length; block++)
      if (times[block] > 0) addTo(totals, times[block], this.counts[block]);
    return totals;
  }
}

function selectivityOf(totals: Float64Array): Float64Array {
  const selectivity = new Float64Array(totals.length / TERMS);
  for (let round = 0, at = 0; at < totals.length; round++, at += TERMS) {
    selectivity[round] = totals[at + 1] / totals[at] - totals[at + 3] / totals[at + 2];
  }
  return selectivity;
}
