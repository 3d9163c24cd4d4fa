import { z } from "zod";
import type { Registry } from "../kernel/registry.js";
import { amount, extensionKeys, label, namesOf, openShare, overrides, real } from "./fields.js";
import { rowKeys } from "./run-schema.js";

const size = z.int().min(2).max(1e7);
const shares = z.enum(["items", "none", "answers"]).default("items");

const metric = z.strictObject(rowKeys);

const factor = z.strictObject({
  shares: shares.describe("What its levels have in common: the questions, nothing, or the responses too"),
  levels: z.record(label, overrides).describe("The overrides of each named level"),
  order: z
    .array(z.coerce.string())
    .optional()
    .describe(
      "The levels' names, first to last; as written if left out. An object in a script needs it for names that are whole numbers, which JavaScript sorts",
    ),
});

const alongPath = z.strictObject({
  path: label.describe("The path whose value is sought"),
  from: real.describe("One end of its range"),
  to: real.describe("The other end"),
  step: real.gt(0).optional().describe("Tries only values this far apart"),
  size: size.optional().describe("The size per arm; if left out, what `budget` buys"),
});

function hypothesis(registry: Registry) {
  return z.strictObject({
    ...extensionKeys(registry, "test"),
    name: label.optional().describe("The hypothesis's name in the results"),
    outcome: z
      .union([label, metric])
      .default("accuracy")
      .describe("What is measured: a metric's name, or one of its rows"),
    contrast: z
      .union([label, z.record(label, real)])
      .optional()
      .describe("What is tested: a factor, an interaction such as `a:b`, or weights by arm"),
    at: z
      .record(label, label)
      .default({})
      .describe("Holds other factors at one level, in place of averaging over them"),
    test: namesOf(registry, "test")
      .optional()
      .describe("The planned analysis; if left out, it follows from the outcome and the design"),
    rule: z
      .enum(["difference", "equivalence", "minimum-effect"])
      .optional()
      .describe("Whether the contrast must be not 0, within ±`margin`, or beyond it; `difference` if left out"),
    direction: z.enum(["either", "greater", "less"]).default("either").describe("The sign that counts as a success"),
    effect: real
      .optional()
      .describe("The smallest contrast of interest. The study is sized for it, in place of the one that the arms give"),
    margin: amount.gt(0).optional().describe("The bound for `equivalence` and `minimum-effect`"),
    null: overrides.optional().describe("Overrides that make the null world, in which false positives are counted"),
  });
}

export function powerSchema(registry: Registry) {
  const planned = hypothesis(registry);
  return planned.extend({
    control: overrides.default({}).describe("Overrides that make the control arm"),
    treatment: overrides.default({}).describe("Overrides that make the treatment arm"),
    shares: shares.describe("What the arms have in common: the questions, nothing, or the responses too"),
    factors: z
      .record(label, factor)
      .optional()
      .describe("Crossed factors by name, in place of `control` and `treatment`"),
    allocation: z
      .record(label, amount.gt(0))
      .optional()
      .describe("Relative sizes of arms that share nothing, by the arm's name; 1 for an arm that is left out"),
    also: z.array(planned).default([]).describe("Further hypotheses. Power is the chance that all succeed"),
    correction: z.enum(["none", "holm"]).default("none").describe("The correction for several hypotheses"),
    unit: z
      .enum(["tasks", "replicates"])
      .default("tasks")
      .describe("What one row of the study's data is, and so what a size counts"),
    alpha: openShare.default(0.05).describe("The significance level"),
    target: openShare.default(0.8).describe("The power wanted"),
    sizes: z
      .array(size)
      .min(1)
      .optional()
      .describe("Sizes per arm at which to give the power; if left out, the solver searches"),
    maxSize: size
      .optional()
      .describe("The largest size that the solver tries; 100,000 tasks or 1,000 replicates if left out"),
    simulations: z
      .int()
      .min(10)
      .max(1e6)
      .optional()
      .describe("Simulated studies; if left out, 2,000 with `sizes`, and 1,000 to 6,000 in the solver"),
    budget: z
      .number()
      .gt(0)
      .max(1e15)
      .optional()
      .describe("The most that the whole study may cost, in the scenario's `costs`"),
    price: amount.gt(0).optional().describe("Money per unit of cost"),
    assurance: z
      .boolean()
      .default(true)
      .describe("Whether to average power over `calibration.draws`, if there are any"),
    solveFor: z
      .union([alongPath, z.enum(["size", "cheapest"])])
      .default("size")
      .describe("What to find: the size, the cheapest cell of the sweep, or the value of a path"),
  });
}

export type PowerSettings = z.output<ReturnType<typeof powerSchema>>;
export type HypothesisSettings = z.output<ReturnType<typeof hypothesis>>;
export type PathSettings = z.output<typeof alongPath>;
export type Shares = PowerSettings["shares"];
export type MetricChoice = z.output<typeof metric>;
