import type { Terms } from "../../kernel/term.js";
import type { FirstBeliefs } from "../../records/first-answers.js";
import { brierScore } from "../../records/loss.js";
import { type Measure, mean, type Quantity, SHARE } from "./measure.js";
import type { StatedBeliefs } from "./stated-beliefs.js";

export const BRIER_SPLIT_METRICS: Terms = {
  memberBrier: {
    title: "members' Brier score",
    description: "The mean Brier score of the agents' first probabilities, from 0 (best) to 2",
  },
  ensembleBrier: {
    title: "Brier score of mean forecast",
    description: "The Brier score of the average of the agents' first probabilities, from 0 (best) to 2",
  },
  ambiguity: {
    title: "Brier gain from averaging",
    description: "The members' mean Brier score less that of their average forecast (Krogh and Vedelsby's ambiguity)",
  },
};

/** Krogh and Vedelsby: the mean forecast's Brier score is the members' mean score less their ambiguity. */
export class BrierSplit implements Measure<FirstBeliefs> {
  /** The members' mean score, the mean forecast's score, and the number of tasks. */
  readonly size = 3;

  constructor(
    private readonly stated: StatedBeliefs,
    private readonly from = 0,
  ) {}

  add(record: FirstBeliefs, sums: Float64Array): void {
    const { briers, ensemble } = this.stated.read(record);
    const { from } = this;
    const share = 1 / briers.length;
    let members = sums[from];
    for (let agent = 0; agent < briers.length; agent++) members += share * briers[agent];
    sums[from] = members;
    sums[from + 1] += brierScore(ensemble, record.truth);
    sums[from + 2]++;
  }

  quantities(): Quantity[] {
    const { from } = this;
    const tasks = from + 2;
    return [
      { metric: "memberBrier", ...mean(from, tasks, [0, 2]) },
      { metric: "ensembleBrier", ...mean(from + 1, tasks, [0, 2]) },
      { metric: "ambiguity", range: SHARE, value: (sums) => Math.max(0, sums[from] - sums[from + 1]) / sums[tasks] },
    ];
  }
}
