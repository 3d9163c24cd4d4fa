import type { Terms } from "../../kernel/term.js";
import { type Measure, type MeasureExtension, mean, offsets, POSITIVE, rate, SIGNED } from "./measure.js";

const VETO_METRICS: Terms = {
  vetoes: {
    title: "number of vetoes per task",
    description: "The mean number of vetoes raised against a task's provisional answer",
  },
  upheldVetoes: { title: "share of vetoes upheld", description: "Of the vetoes raised, the share that are upheld" },
  mistakenVetoes: {
    title: "share of vetoes on false claims",
    description: "Of the vetoes raised, the share that cite a false claim",
  },
  falseVetoes: {
    title: "share of vetoes on right answers",
    description: "Of the vetoes raised, the share that oppose a right answer",
  },
  vetoGain: {
    title: "accuracy gained by vetoes",
    description: "The accuracy of the final answer less that of the provisional answer, before any veto",
  },
};

const [TASKS, RAISED, UPHELD, MISTAKEN, AGAINST_RIGHT, GAIN, SIZE] = offsets();
const reason = "no veto was raised";

export const vetoes: MeasureExtension = {
  kind: "measure",
  name: "vetoes",
  description: "How many vetoes are raised, upheld and mistaken, and what they gain",
  metrics: VETO_METRICS,
  byDefault: ({ vetoers }) => vetoers.length > 0,
  compile: (_, { vetoers }): Measure => ({
    size: SIZE,
    add({ vetoes: { provisional, raised, upheld, mistaken }, answer, truth }, sums): void {
      sums[TASKS]++;
      if (vetoers.length === 0) return;
      sums[RAISED] += raised;
      sums[UPHELD] += upheld;
      sums[MISTAKEN] += mistaken;
      sums[AGAINST_RIGHT] += raised * +(provisional === truth);
      sums[GAIN] += +(answer === truth) - +(provisional === truth);
    },
    quantities: () => [
      { metric: "vetoes", ...mean(RAISED, TASKS, POSITIVE) },
      { metric: "upheldVetoes", reason, ...rate(UPHELD, RAISED) },
      { metric: "mistakenVetoes", reason, ...rate(MISTAKEN, RAISED) },
      { metric: "falseVetoes", reason, ...rate(AGAINST_RIGHT, RAISED) },
      { metric: "vetoGain", ...mean(GAIN, TASKS, SIGNED), trials: (sums) => sums[TASKS] },
    ],
  }),
};
