import { NO_ANSWER } from "../../../records/task-record.js";
import { pairProducts } from "../../../stats/sums.js";
import { offsets, SHARE } from "../../measures/measure.js";
import { detector, type Reading } from "./detector.js";
import { KNOWN } from "./filed.js";

const [TASKS, PAIRS, BOTH_WRONG, MEMBERS] = offsets();

export const fakeRoles = detector("fake-roles", {
  failure: "many roles are worth fewer than two independent members",
  signs: [
    {
      name: "sameness",
      title: "sameness of members",
      about: "one over the effective number of members, from their first errors",
      margin: 0.5,
      range: SHARE,
    },
  ],
  wants: `${KNOWN}, with some errors among them`,
  watch({ agents: { length: agents } }) {
    if (agents < 3) return "it needs three or more agents";
    return {
      size: MEMBERS + 2 * agents,
      add({ truth, firstStances }, sums): void {
        if (truth === undefined) return;
        let [answers, errors] = [0, 0];
        for (let agent = 0; agent < agents; agent++) {
          if (firstStances[agent] === NO_ANSWER) continue;
          answers++;
          errors += +(firstStances[agent] !== truth);
        }
        sums[TASKS]++;
        sums[PAIRS] += answers * (answers - 1);
        sums[BOTH_WRONG] += errors * (errors - 1);
        for (let agent = 0; agent < agents; agent++) {
          if (firstStances[agent] === NO_ANSWER) continue;
          sums[MEMBERS + 2 * agent] += answers - 1;
          sums[MEMBERS + 2 * agent + 1] += (answers - 1) * +(firstStances[agent] !== truth);
        }
      },
      read(sums): Reading[] {
        const rates = Array.from({ length: agents }, (_, k) => sums[MEMBERS + 2 * k + 1] / sums[MEMBERS + 2 * k]);
        // Means over pairs of those who answered, each agent weighted by the pairs that it was in.
        const overPairs = (of: (rate: number) => number): number => {
          const weights = rates.map((_, k) => sums[MEMBERS + 2 * k]);
          const terms = rates.map((rate, k) => weights[k] * of(rate) || 0);
          return pairProducts(terms) / pairProducts(weights);
        };
        const covariance = sums[BOTH_WRONG] / sums[PAIRS] - overPairs((rate) => rate);
        const phi = covariance / overPairs((rate) => Math.sqrt(rate * (1 - rate)));
        return [{ value: (1 + (agents - 1) * phi) / agents, cases: sums[TASKS] }];
      },
    };
  },
});
