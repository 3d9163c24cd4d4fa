/** A count of stances. It runs without branches, since no processor can predict a vote. */
export class Votes {
  /** Entry 0 takes those who gave no answer. */
  private readonly counts: Int32Array;
  /** After `count`: the most votes that an option has, and how many options have that many. */
  most = 0;
  leaders = 0;
  private firstLeader = 0;

  constructor(options: number) {
    this.counts = new Int32Array(options + 1);
  }

  count(stances: Int32Array): void {
    const { counts } = this;
    for (let place = 0; place < counts.length; place++) counts[place] = 0;
    for (let agent = 0; agent < stances.length; agent++) counts[stances[agent] + 1]++;
    let most = 0;
    let leaders = 0;
    let first = 1;
    for (let place = 1; place < counts.length; place++) {
      const lead = counts[place] - most;
      const ahead = (most - counts[place]) >> 31;
      most += lead & ahead;
      first += (place - first) & ahead;
      leaders = (leaders & ~ahead) + 1 + (lead >> 31);
    }
    this.most = most;
    this.leaders = leaders;
    this.firstLeader = first - 1;
  }

  /** The votes for an option, or for `NO_ANSWER`. */
  of(option: number): number {
    return this.counts[option + 1];
  }

  /** The leader of that rank, counting from 0 in the options' order. */
  leader(rank: number): number {
    let option = this.firstLeader;
    for (let left = rank; left > 0; left -= +(this.of(option) === this.most)) option++;
    return option;
  }
}
