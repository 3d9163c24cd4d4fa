import { NO_ANSWER } from "../records/task-record.js";
import { ROUNDING } from "./design.js";

/** The votes on one item. It visits only the options that were named, since a search counts millions of votes. */
export class Ballot {
  private readonly totals: Float64Array;
  private readonly votes: Int32Array;
  private readonly named: Int32Array;
  private count = 0;

  constructor(options: number) {
    this.totals = new Float64Array(options);
    this.votes = new Int32Array(options);
    this.named = new Int32Array(options);
  }

  add(option: number, weight: number): void {
    if (option === NO_ANSWER || weight === 0) return;
    if (this.votes[option]++ === 0) this.named[this.count++] = option;
    this.totals[option] += weight;
  }

  isEmpty(): boolean {
    return this.count === 0;
  }

  /** How many more votes the leading option has than any other, whatever their weights. */
  lead(): number {
    let most = 0;
    let next = 0;
    for (let k = 0; k < this.count; k++) {
      const votes = this.votes[this.named[k]];
      next = Math.max(next, Math.min(most, votes));
      most = Math.max(most, votes);
    }
    return most - next;
  }

  /** Empties the ballot, and gives the mean worth of its winners, since a tie is broken at random. */
  close(worth: Float32Array, from: number): number {
    const { totals, votes, named } = this;
    let top = Number.NEGATIVE_INFINITY;
    let sum = 0;
    let winners = 0;
    for (let k = 0; k < this.count; k++) {
      const option = named[k];
      if (totals[option] > top + ROUNDING) {
        top = totals[option];
        sum = worth[from + option];
        winners = 1;
      } else if (totals[option] > top - ROUNDING) {
        sum += worth[from + option];
        winners++;
      }
      totals[option] = 0;
      votes[option] = 0;
    }
    this.count = 0;
    return winners === 0 ? 0 : sum / winners;
  }
}
