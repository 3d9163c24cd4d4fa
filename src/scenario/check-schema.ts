import { z } from "zod";
import { flag, label, openShare, overrides, real } from "./fields.js";
import { rowKeys } from "./run-schema.js";
import { sampled } from "./sampled-axes.js";

const range = z.union([
  z.array(real).min(1),
  z.strictObject({
    from: real.describe("The span's low end"),
    to: real.describe("Its high end"),
    log: flag.describe("Whether values are uniform in the logarithm"),
  }),
]);

const systems = z.strictObject({
  ranges: z
    .record(z.string(), range)
    .default({})
    .describe("Scenario paths, each with a span or a list from which each system draws one value"),
  kinds: z
    .record(label, z.record(label, overrides))
    .default({})
    .describe("Named sets of named overrides. Systems go round the combinations"),
});

const effect = z.strictObject({
  name: label.describe("The effect's name in the results"),
  ...rowKeys,
  metric: rowKeys.metric.optional(),
  contrast: z.record(label, real).default({ system: 1 }).describe("The weight of each arm"),
  condition: label.optional().describe("A death condition whose effect is read, in place of a metric"),
  clause: label.optional().describe("Which of its clauses"),
  above: real.optional().describe("The effect must lie above this"),
  below: real.optional().describe("The effect must lie below this"),
  within: real.gt(0).optional().describe("The effect must lie within ± this"),
  premise: z
    .boolean()
    .optional()
    .describe("Whether it is the prediction's “if”, without which nothing is contradicted"),
});

const prediction = z.strictObject({
  statement: label.describe("The prediction in words"),
  effects: z.array(effect).min(1).describe("The effects that it predicts"),
  join: z.enum(["all", "any"]).optional().describe("Whether all the effects must hold, or any one; `all` if left out"),
  worlds: z
    .enum(["every", "some"])
    .optional()
    .describe("`some` claims only that it can happen, which no one world contradicts; `every` if left out"),
});

const MOST_MAPPED_WORLDS = 10_000;

const map = z.strictObject({
  points: z.int().min(2).max(MOST_MAPPED_WORLDS).default(60).describe("Worlds in the sample"),
  seed: sampled.shape.seed,
  over: sampled.shape.over.default({}),
  kinds: z
    .record(label, z.record(label, overrides))
    .default({})
    .describe("Named sets of named overrides. Each world takes one from each set"),
});

export type SystemRange = z.output<typeof range>;
export type MapSettings = z.output<typeof map>;
export type PredictionSettings = z.output<typeof prediction>;

/** The sections that `check` reads. */
export const CHECK = {
  expect: z
    .record(label, z.enum(["triggered", "survived", "supported", "contradicted", "inconclusive"]))
    .optional()
    .describe("For `check`: the verdict expected, by condition or prediction"),
  margins: z
    .record(label, z.union([real, z.record(label, real)]))
    .optional()
    .describe("For `check`: the smallest effects of interest, by condition. One number, or one per clause"),
  alpha: openShare
    .lt(0.5)
    .optional()
    .describe("For `check` and `certify`: the rate allowed to each false verdict; 0.05 if left out"),
  domains: z
    .union([
      z
        .array(label)
        .min(1)
        .refine((names) => new Set(names).size === names.length, "names a domain twice"),
      z.record(label, overrides),
    ])
    .optional()
    .describe("For `check`: the domains that a verdict must hold in. Names, or names with overrides"),
  arms: z
    .record(label, overrides)
    .optional()
    .describe("For `check`: names with overrides. The scenario itself is the arm `system`"),
  systems: systems.optional().describe("For `check`: a population of systems, one for each replicate"),
  predictions: z.record(label, prediction).optional().describe("For `check`: predictions by name"),
  map: map.optional().describe("For `check --map`: the ranges from which worlds are sampled"),
};
