import { cumulativeShares, sumOf } from "../../stats/sums.js";

/** Turns wrong answers that are spread evenly into ones with the shares of one row, and moves as few as it can. */
export class Redirection {
  /** Per option: the chance that an agent who favours it keeps it. It may be above 1. */
  readonly kept: Float64Array;
  /** The options that are more tempting than the mean, and their cumulative shares of the excess. */
  private readonly targets: readonly number[];
  private readonly shares: Float64Array;

  constructor(row: readonly number[]) {
    const total = sumOf(row);
    const relative = Float64Array.from(row, (entry) => (entry / total) * (row.length - 1));
    this.targets = [...row.keys()].filter((option) => relative[option] > 1);
    this.shares = cumulativeShares(this.targets.map((option) => relative[option] - 1));
    // Rounding can leave all of an even row just under 1, with nowhere to send anybody.
    this.kept = this.targets.length > 0 ? relative : relative.fill(1);
  }

  /** Where an agent goes who does not keep its option. */
  target(uniform: number): number {
    let k = 0;
    while (k < this.targets.length - 1 && uniform > this.shares[k]) k++;
    return this.targets[k];
  }
}
