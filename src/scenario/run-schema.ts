import { z } from "zod";
import { STAGES } from "../records/task-record.js";
import { amount, label, overrides, positiveWhole, real, whole } from "./fields.js";
import { LIMITS } from "./limits.js";

const metric = label.meta({ title: "metric", description: "The name of the metric that is read" });

/** The keys that pick one row of a cell's summary. */
export const rowKeys = {
  metric,
  stage: z
    .enum(STAGES)
    .optional()
    .meta({ title: "stage of the metric", description: "Picks the metric's row by stage" }),
  round: whole
    .optional()
    .meta({ title: "round of the metric", description: "Picks the metric's row by round, from 0" }),
  agent: label.optional().meta({ title: "agent of the metric", description: "Picks the metric's row by agent" }),
  labels: z
    .record(label, z.union([z.string(), z.number(), z.boolean()]))
    .optional()
    .meta({
      title: "further field of the metric",
      description: "Picks the metric's row by further fields, as `field: value`",
    }),
};

export const rowChoice = z.strictObject({ ...rowKeys, metric: metric.default("accuracy") });

export const contrast = z.strictObject({
  against: overrides.meta({ title: "reference value", description: "The reference setting's values, by swept path" }),
});

export const precision = rowChoice.extend({
  se: amount
    .gt(0)
    .optional()
    .meta({ title: "target standard error", description: "The standard error at which no more replicates are added" }),
  halfWidth: amount.gt(0).optional().meta({
    title: "target half-width",
    description: "Half the width of the 95% interval at which no more replicates are added, in place of `se`",
  }),
  of: z.enum(["cells", "contrasts"]).default("cells").meta({
    title: "estimates that must be precise",
    description: "Whether the target precision holds for the settings, or for their contrasts",
  }),
  maxReplicates: positiveWhole
    .max(LIMITS.count)
    .default(10_000)
    .meta({ title: "largest number of replicates", description: "The most replicates that any one setting gets" }),
});

export const threshold = z.strictObject({
  path: label.meta({ title: "key searched", description: "The scenario path that the threshold search moves" }),
  from: real.meta({
    title: "low end of the search",
    description: "The low end of the range in which the threshold is sought",
  }),
  to: real.meta({
    title: "high end of the search",
    description: "The high end of the range in which the threshold is sought",
  }),
  value: z.number().meta({ title: "value to cross", description: "The value that the metric is to cross" }),
  ...rowChoice.shape,
  stage: label.optional().meta({ title: "stage of the metric", description: "Picks the metric's row by stage" }),
  against: overrides.optional().meta({
    title: "baseline of the search",
    description: "Overrides that make a baseline, whose metric is subtracted",
  }),
  scan: z.int().min(2).max(1000).default(5).meta({
    title: "number of starting points",
    description: "How many evenly spaced points the threshold search starts from",
  }),
});

export type ThresholdInput = z.input<typeof threshold>;
export type ThresholdSettings = z.output<typeof threshold>;
export type RowChoice = z.output<typeof rowChoice>;
export type PrecisionSettings = z.output<typeof precision>;
