import { z } from "zod";
import { label, labels, overrides, real } from "./fields.js";

export const threshold = z.strictObject({
  path: label,
  from: real,
  to: real,
  value: z.number(),
  metric: label.default("accuracy"),
  stage: label.optional(),
  round: z.int().min(0).optional(),
  agent: label.optional(),
  labels,
  against: overrides.optional(),
  scan: z.int().min(2).max(1000).default(5),
});

export type ThresholdInput = z.input<typeof threshold>;
export type ThresholdSettings = z.output<typeof threshold>;
