import { z } from "zod";
import { STAGES } from "../records/task-record.js";
import { amount, label, overrides } from "./fields.js";
import { LIMITS } from "./limits.js";

/** The keys that pick one row of a cell's summary. */
export const rowChoice = z.strictObject({
  metric: label.default("accuracy"),
  stage: z.enum(STAGES).optional(),
  round: z.int().min(0).optional(),
  agent: label.optional(),
  labels: z.record(label, z.union([z.string(), z.number(), z.boolean()])).optional(),
});

export const contrast = z.strictObject({ against: overrides });

export const precision = rowChoice.extend({
  se: amount.gt(0).optional(),
  halfWidth: amount.gt(0).optional(),
  of: z.enum(["cells", "contrasts"]).default("cells"),
  maxReplicates: z.int().min(1).max(LIMITS.count).default(10_000),
});

export type RowChoice = z.output<typeof rowChoice>;
export type PrecisionSettings = z.output<typeof precision>;
