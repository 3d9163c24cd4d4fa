import { NO_ANSWER } from "../records/task-record.js";
import { average, deviationsOf } from "../stats/sums.js";

export interface Reading {
  readonly value: number;
  readonly se: number;
}

/** A statistic of first answers that rises as the correlation varies more from task to task. */
export interface SpreadSign {
  readonly metric: "sameWrongSd" | "rightKurtosis";
  /** The number of items that say anything of it, and what such an item has. */
  readonly informative: number;
  readonly needs: string;
  /** Whether it is so rough that a spread is fitted only where the log clearly differs from having none. */
  readonly mustDiffer?: boolean;
  add(answers: Int32Array, truth: number): void;
  read(): Reading;
}

/**
 * Each item has a share of its pairs of wrong answers that agree. Weighted by those pairs, the shares have the mean
 * `sameWrong`; this is their standard deviation. It does not look at which answer won, or at how many were right.
 */
export class Agreement implements SpreadSign {
  readonly metric = "sameWrongSd";
  readonly needs = "three or more wrong answers";
  /** The number of items with three or more wrong answers. With only two, the spread follows from the mean. */
  informative = 0;
  private readonly items: [pairs: number, share: number][] = [];

  add(answers: Int32Array, truth: number): void {
    let [wrong, same] = [0, 0];
    for (let a = 0; a < answers.length; a++) {
      if (answers[a] === truth || answers[a] === NO_ANSWER) continue;
      wrong++;
      for (let b = 0; b < a; b++) if (answers[b] === answers[a]) same++;
    }
    const pairs = (wrong * (wrong - 1)) / 2;
    if (wrong > 1) this.items.push([pairs, same / pairs]);
    if (wrong > 2) this.informative++;
  }

  read(): Reading {
    const total = (of: (pairs: number, share: number) => number): number =>
      this.items.reduce((sum, [pairs, share]) => sum + of(pairs, share), 0);
    const weight = total((pairs) => pairs) || 1;
    const mean = total((pairs, share) => pairs * share) / weight;
    const variance = total((pairs, share) => pairs * (share - mean) ** 2) / weight;
    const error = Math.sqrt(total((pairs, share) => (pairs * ((share - mean) ** 2 - variance)) ** 2)) / weight;
    return { value: Math.sqrt(variance), se: variance > 0 ? error / (2 * Math.sqrt(variance)) : 0 };
  }
}

/**
 * The kurtosis of the share of agents who are right on an item. Where the correlation varies, most items are near the
 * mean and a few far out. It serves where wrong answers nearly always agree, so that their agreement says nothing.
 */
export class RightKurtosis implements SpreadSign {
  readonly metric = "rightKurtosis";
  readonly needs = "four or more agents";
  readonly mustDiffer = true;
  private readonly shares: number[] = [];

  get informative(): number {
    return this.shares.length;
  }

  add(answers: Int32Array, truth: number): void {
    if (answers.length > 3) this.shares.push(answers.filter((answer) => answer === truth).length / answers.length);
  }

  read(): Reading {
    const deviations = deviationsOf(this.shares);
    const [second, third, fourth] = [2, 3, 4].map((power) => average(deviations.map((own) => own ** power)));
    const value = fourth / second ** 2;
    // The delta method: each item's influence on the kurtosis, through the mean and the variance too.
    const influences = deviations.map(
      (own) => (own ** 4 - 4 * third * own - 2 * value * second * own ** 2) / second ** 2 + value,
    );
    return { value, se: Math.sqrt(average(influences.map((own) => own ** 2)) / influences.length) };
  }
}
