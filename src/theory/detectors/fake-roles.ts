import { detector, type Reading } from "./detector.js";
import { KNOWN } from "./filed.js";

const [TASKS, SQUARES, ERRORS] = [0, 1, 2];

export const fakeRoles = detector("fake-roles", {
  failure: "many roles are worth fewer than two independent members",
  signs: [
    { name: "sameness", about: "one over the effective number of members, from their first errors", margin: 0.5 },
  ],
  wants: `${KNOWN}, with some errors among them`,
  watch({ agents: { length: agents } }) {
    if (agents < 3) return "it needs three or more agents";
    return {
      size: ERRORS + agents,
      add({ truth, firstStances }, sums): void {
        if (truth === undefined) return;
        let errors = 0;
        for (let agent = 0; agent < agents; agent++) {
          const erred = +(firstStances[agent] !== truth);
          sums[ERRORS + agent] += erred;
          errors += erred;
        }
        sums[TASKS]++;
        sums[SQUARES] += errors * errors;
      },
      read(sums): Reading[] {
        const cases = sums[TASKS];
        let [mean, spread] = [0, 0];
        for (const errors of sums.subarray(ERRORS)) {
          mean += errors / cases;
          spread += Math.sqrt(errors * (cases - errors)) / cases;
        }
        // The variance of the count of errors, over what it would be if all erred as one: (1 + (N − 1)φ)/N.
        return [{ value: (sums[SQUARES] / cases - mean ** 2) / spread ** 2, cases }];
      },
    };
  },
});
