import { z } from "zod";
import type { Registry } from "../kernel/registry.js";
import { amount, extensionKeys, label, namesOf, openShare, overrides, real } from "./fields.js";
import { rowKeys } from "./run-schema.js";

const size = z.int().min(2).max(1e7);
const shares = z.enum(["items", "none", "answers"]).default("items");

const metric = z.strictObject(rowKeys);

const factor = z.strictObject({
  shares: shares.meta({
    title: "pairing of a factor's levels",
    description: "What the factor's levels have in common: the questions, nothing, or the responses too",
  }),
  levels: z
    .record(label, overrides)
    .meta({ title: "level of a factor", description: "The overrides that make each named level of the factor" }),
  order: z.array(z.coerce.string()).optional().meta({
    title: "order of a factor's levels",
    description:
      "The levels' names, first to last; as written if left out. An object in a script needs it for names that are whole numbers, which JavaScript sorts",
  }),
});

const alongPath = z.strictObject({
  path: label.meta({ title: "key solved for", description: "The scenario path whose value is sought" }),
  from: real.meta({
    title: "start of the range solved over",
    description: "One end of the range in which the value is sought",
  }),
  to: real.meta({
    title: "end of the range solved over",
    description: "The other end of the range in which the value is sought",
  }),
  step: real
    .gt(0)
    .optional()
    .meta({ title: "step of the range solved over", description: "The solver tries only values this far apart" }),
  size: size.optional().meta({
    title: "fixed size per arm",
    description: "The size per arm at which the value is sought; if left out, what `budget` buys",
  }),
});

function hypothesis(registry: Registry) {
  return z.strictObject({
    ...extensionKeys(registry, "test"),
    name: label
      .optional()
      .meta({ title: "name of the hypothesis", description: "The hypothesis's name in the results" }),
    outcome: z
      .union([label, metric])
      .default("accuracy")
      .meta({ title: "outcome", description: "What is measured: a metric's name, or one of its rows" }),
    contrast: z
      .union([label, z.record(label, real)])
      .optional()
      .meta({
        title: "contrast tested",
        description: "What is tested: a factor, an interaction such as `a:b`, or weights by arm",
      }),
    at: z.record(label, label).default({}).meta({
      title: "level held fixed",
      description: "Holds other factors at one level, in place of averaging over them",
    }),
    test: namesOf(registry, "test").optional().meta({
      title: "statistical test",
      description: "The planned analysis; if left out, it follows from the outcome and the design",
    }),
    rule: z.enum(["difference", "equivalence", "minimum-effect"]).optional().meta({
      title: "kind of hypothesis",
      description: "Whether the contrast must be not 0, within ±`margin`, or beyond it; `difference` if left out",
    }),
    direction: z
      .enum(["either", "greater", "less"])
      .default("either")
      .meta({ title: "direction of the hypothesis", description: "The sign of the contrast that counts as a success" }),
    effect: real.optional().meta({
      title: "effect size to detect",
      description:
        "The smallest contrast of interest. The study is sized for it, in place of the one that the arms give",
    }),
    margin: amount.gt(0).optional().meta({
      title: "margin of the test",
      description: "The bound on the contrast for the rules `equivalence` and `minimum-effect`",
    }),
    null: overrides.optional().meta({
      title: "setting under the null",
      description: "Overrides that make the scenario with no effect, in which false positives are counted",
    }),
  });
}

export function powerSchema(registry: Registry) {
  const planned = hypothesis(registry);
  return planned.extend({
    control: overrides.default({}).meta({ title: "control arm", description: "Overrides that make the control arm" }),
    treatment: overrides
      .default({})
      .meta({ title: "treatment arm", description: "Overrides that make the treatment arm" }),
    shares: shares.meta({
      title: "pairing of the arms",
      description: "What the arms have in common: the questions, nothing, or the responses too",
    }),
    factors: z
      .record(label, factor)
      .optional()
      .meta({ title: "set of factors", description: "Crossed factors by name, in place of `control` and `treatment`" }),
    allocation: z.record(label, amount.gt(0)).optional().meta({
      title: "relative size of an arm",
      description: "Relative sizes of arms that share nothing, by the arm's name; 1 for an arm that is left out",
    }),
    also: z.array(planned).default([]).meta({
      title: "list of further hypotheses",
      description: "Further hypotheses. Power is the chance that all succeed",
    }),
    correction: z
      .enum(["none", "holm"])
      .default("none")
      .meta({ title: "multiple-testing correction", description: "The correction for testing several hypotheses" }),
    unit: z.enum(["tasks", "replicates"]).default("tasks").meta({
      title: "unit of analysis",
      description: "What one row of the study's data is, and so what a size counts",
    }),
    alpha: openShare
      .default(0.05)
      .meta({ title: "significance level", description: "The significance level of the planned test" }),
    target: openShare.default(0.8).meta({ title: "target power", description: "The power that the study should have" }),
    sizes: z.array(size).min(1).optional().meta({
      title: "list of sample sizes",
      description: "Sizes per arm at which to give the power; if left out, the solver searches",
    }),
    maxSize: size.optional().meta({
      title: "largest sample size",
      description: "The largest size that the solver tries; 100,000 tasks or 1,000 replicates if left out",
    }),
    simulations: z.int().min(10).max(1e6).optional().meta({
      title: "number of simulated studies",
      description: "How many studies are simulated; if left out, 2,000 with `sizes`, and 1,000 to 6,000 in the solver",
    }),
    budget: z.number().gt(0).max(1e15).optional().meta({
      title: "budget of the study",
      description: "The most that the whole study may cost, in the scenario's `costs`",
    }),
    price: amount.gt(0).optional().meta({
      title: "price per unit of cost",
      description: "The money that one unit of the scenario's `costs` stands for",
    }),
    assurance: z.boolean().default(true).meta({
      title: "averaging of power over refits",
      description: "Whether to average power over `calibration.draws`, if there are any",
    }),
    solveFor: z
      .union([alongPath, z.enum(["size", "cheapest"])])
      .default("size")
      .meta({
        title: "quantity solved for",
        description: "What to find: the size, the cheapest setting of the sweep, or the value of a path",
      }),
  });
}

export type PowerSettings = z.output<ReturnType<typeof powerSchema>>;
export type HypothesisSettings = z.output<ReturnType<typeof hypothesis>>;
export type PathSettings = z.output<typeof alongPath>;
export type Shares = PowerSettings["shares"];
export type MetricChoice = z.output<typeof metric>;
