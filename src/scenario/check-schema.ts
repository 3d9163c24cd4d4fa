import { z } from "zod";
import { STAGES } from "../records/task-record.js";
import { label, labels, openShare, overrides, real } from "./fields.js";

const range = z.union([
  z.array(real).min(1),
  z.strictObject({ from: real, to: real, log: z.boolean().default(false) }),
]);

const systems = z.strictObject({
  ranges: z.record(z.string(), range).default({}),
  kinds: z.record(label, z.record(label, overrides)).default({}),
});

const effect = z.strictObject({
  name: label,
  metric: label.optional(),
  stage: z.enum(STAGES).optional(),
  round: z.int().min(0).optional(),
  agent: label.optional(),
  labels,
  contrast: z.record(label, real).default({ system: 1 }),
  condition: label.optional(),
  clause: label.optional(),
  above: real.optional(),
  below: real.optional(),
  within: real.gt(0).optional(),
});

const prediction = z.strictObject({ statement: label, effects: z.array(effect).min(1) });

export type SystemRange = z.output<typeof range>;
export type PredictionSettings = z.output<typeof prediction>;

/** The sections that `check` reads. */
export const CHECK = {
  expect: z.record(label, z.enum(["triggered", "survived", "supported", "contradicted", "inconclusive"])).optional(),
  margins: z.record(label, z.union([real, z.record(label, real)])).optional(),
  alpha: openShare.lt(0.5).optional(),
  domains: z
    .union([
      z
        .array(label)
        .min(1)
        .refine((names) => new Set(names).size === names.length, "names a domain twice"),
      z.record(label, overrides),
    ])
    .optional(),
  arms: z.record(label, overrides).optional(),
  systems: systems.optional(),
  predictions: z.record(label, prediction).optional(),
};
