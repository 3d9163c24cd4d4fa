import { z } from "zod";
import { flag, label, openShare, overrides, real } from "./fields.js";
import { rowKeys } from "./run-schema.js";
import { sampled } from "./sampled-axes.js";

const range = z.union([
  z.array(real).min(1),
  z.strictObject({
    from: real.meta({ title: "low end of the range", description: "The lowest value that a system may draw" }),
    to: real.meta({ title: "high end of the range", description: "The highest value that a system may draw" }),
    log: flag.meta({
      title: "use of a log scale",
      description: "Whether the values that systems draw are uniform in the logarithm",
    }),
  }),
]);

const systems = z.strictObject({
  ranges: z.record(z.string(), range).default({}).meta({
    title: "range across systems",
    description: "Scenario paths, each with a span or a list from which each system draws one value",
  }),
  kinds: z.record(label, z.record(label, overrides)).default({}).meta({
    title: "kinds of system",
    description: "Named sets of named overrides. Systems go round the combinations",
  }),
});

const effect = z.strictObject({
  name: label.meta({ title: "name of the effect", description: "The effect's name in the results" }),
  ...rowKeys,
  metric: rowKeys.metric.optional(),
  contrast: z
    .record(label, real)
    .default({ system: 1 })
    .meta({ title: "weight of an arm", description: "The weight of each arm in the contrast that gives the effect" }),
  condition: label.optional().meta({
    title: "death condition tested",
    description: "A death condition whose effect is read, in place of a metric",
  }),
  clause: label.optional().meta({ title: "clause tested", description: "Which clause of the death condition is read" }),
  above: real.optional().meta({ title: "lower bound on the effect", description: "The effect must lie above this" }),
  below: real.optional().meta({ title: "upper bound on the effect", description: "The effect must lie below this" }),
  within: real
    .gt(0)
    .optional()
    .meta({ title: "equivalence bound on the effect", description: "The effect must lie within ± this" }),
  premise: z.boolean().optional().meta({
    title: "use as a premise",
    description: "Whether the effect is the prediction's “if”, without which nothing is contradicted",
  }),
});

const prediction = z.strictObject({
  statement: label.meta({ title: "statement of the prediction", description: "The prediction in words" }),
  effects: z
    .array(effect)
    .min(1)
    .meta({ title: "list of predicted effects", description: "The effects that the prediction says will be found" }),
  join: z.enum(["all", "any"]).optional().meta({
    title: "rule for joining effects",
    description: "Whether all the effects must hold, or any one; `all` if left out",
  }),
  worlds: z.enum(["every", "some"]).optional().meta({
    title: "scope of the prediction",
    description: "`some` claims only that the effect can happen, which no one setting contradicts; `every` if left out",
  }),
});

const MOST_MAPPED_WORLDS = 10_000;

const map = z.strictObject({
  points: z
    .int()
    .min(2)
    .max(MOST_MAPPED_WORLDS)
    .default(60)
    .meta({ title: "number of settings sampled", description: "How many settings are in the map's sample" }),
  seed: sampled.shape.seed,
  over: sampled.shape.over.default({}),
  kinds: z.record(label, z.record(label, overrides)).default({}).meta({
    title: "kinds of setting",
    description: "Named sets of named overrides. Each sampled setting takes one from each set",
  }),
});

export type SystemRange = z.output<typeof range>;
export type MapSettings = z.output<typeof map>;
export type PredictionSettings = z.output<typeof prediction>;

/** The sections that `check` reads. */
export const CHECK = {
  expect: z
    .record(label, z.enum(["triggered", "survived", "supported", "contradicted", "inconclusive"]))
    .optional()
    .meta({ title: "expected verdict", description: "For `check`: the verdict expected, by condition or prediction" }),
  margins: z
    .record(label, z.union([real, z.record(label, real)]))
    .optional()
    .meta({
      title: "smallest effect of interest",
      description: "For `check`: the smallest effects of interest, by condition. One number, or one per clause",
    }),
  alpha: openShare.lt(0.5).optional().meta({
    title: "error rate of verdicts",
    description: "For `check` and `certify`: the rate allowed to each false verdict; 0.05 if left out",
  }),
  domains: z
    .union([
      z
        .array(label)
        .min(1)
        .refine((names) => new Set(names).size === names.length, "names a domain twice"),
      z.record(label, overrides),
    ])
    .optional()
    .meta({
      title: "list of domains checked",
      description: "For `check`: the domains that a verdict must hold in. Names, or names with overrides",
    }),
  arms: z.record(label, overrides).optional().meta({
    title: "arm of the check",
    description: "For `check`: the arms to compare, as names with overrides. The scenario itself is the arm `system`",
  }),
  systems: systems.optional().meta({
    title: "population of systems",
    description: "For `check`: a population of systems, one for each replicate",
  }),
  predictions: z
    .record(label, prediction)
    .optional()
    .meta({ title: "set of predictions", description: "For `check`: predictions by name" }),
  map: map
    .optional()
    .meta({ title: "map of settings", description: "For `check --map`: the ranges from which settings are sampled" }),
};
