import type { Terms } from "../../kernel/term.js";
import type { FirstAnswers } from "../../records/first-answers.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { type Measure, offsets, type Quantity, rate } from "./measure.js";

export const SAME_WRONG_METRICS: Terms = {
  sameWrong: {
    title: "agreement on wrong answers",
    description: "Of the pairs of agents whose first answers are both wrong, the share who give the same answer",
  },
};

const [WRONG_PAIRS, SAME_PAIRS] = offsets();

/** Of the pairs of agents who both gave a wrong answer, the share who gave the same one. Its sums start at 0. */
export class SameWrong implements Measure<FirstAnswers> {
  readonly size = 2;
  private readonly votes: Int32Array;

  constructor(options: number) {
    this.votes = new Int32Array(options);
  }

  add({ firstStances, truth }: FirstAnswers, sums: Float64Array): void {
    const { votes } = this;
    let wrong = 0;
    let same = 0;
    for (let k = 0; k < firstStances.length; k++) {
      const stance = firstStances[k];
      if (stance === NO_ANSWER) continue;
      // Arithmetic in place of a branch, since the processor cannot predict who errs. The truth's count stays 0.
      const errs = +(stance !== truth);
      const earlier = votes[stance];
      votes[stance] = earlier + errs;
      same += earlier;
      wrong += errs;
    }
    sums[WRONG_PAIRS] += (wrong * (wrong - 1)) / 2;
    sums[SAME_PAIRS] += same;
    // A log can have far more labels than agents, so only the counts that were used are cleared.
    for (let k = 0; k < firstStances.length; k++) if (firstStances[k] !== NO_ANSWER) votes[firstStances[k]] = 0;
  }

  quantities(): Quantity[] {
    const reason = "no two agents gave wrong answers together";
    // A task on which many agents err holds many pairs, so a few tasks can carry most of the error.
    return [{ metric: "sameWrong", reason, heavyTailed: true, ...rate(SAME_PAIRS, WRONG_PAIRS) }];
  }
}
