/** One independent block's unique claims in one round: how many were voiced, and how many passed. */
export interface RoundCounts {
  readonly sound: number;
  readonly soundPassed: number;
  readonly false: number;
  readonly falsePassed: number;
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

/** Selectivity by round with its errors, as observed and under resampled blocks. */
export class SelectivitySeries {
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
