// A user's death condition and detector, made with what the package exports.
import { detector, meanEffect } from "dissensus";

export default [
  {
    kind: "condition",
    name: "beats-chance",
    compile: () => ({
      clauses: [{ name: "lead", about: "accuracy above a coin's", margin: 0.1 }],
      join: "and",
      consequence: "Toss a coin.",
      estimate: ({ units }) => [meanEffect(units.map((unit) => unit.observe(["accuracy"]).value("accuracy") - 0.5))],
    }),
  },
  ...detector("lockstep", {
    failure: "two agents answer alike",
    signs: [{ name: "agreement", about: "the share of tasks on which they agree", margin: 0.8 }],
    wants: "tasks",
    watch: () => ({
      size: 2,
      add({ firstStances }, sums) {
        sums[0]++;
        sums[1] += +(firstStances[0] === firstStances[1]);
      },
      read: ([cases, alike]) => [{ value: alike / cases, cases }],
    }),
  }),
];
