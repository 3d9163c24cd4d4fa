import { z } from "zod";
import { PROBES } from "../records/layout.js";
import { WAKE_CONDITIONS } from "../records/task-record.js";
import { amount, label, real, share } from "./fields.js";

const absorption = z.strictObject({
  topics: z.int().min(1).max(1e5).default(100),
  chance: share.default(0.05),
  claritySd: z.number().min(0).max(3).default(0.5),
  renewal: share.default(0),
});

const chilling = z.strictObject({ chill: share.default(0.2), recovery: share.default(0.15) });

const dormancy = z.strictObject({
  wakeOn: z.array(z.enum(WAKE_CONDITIONS)).default([...WAKE_CONDITIONS]),
  confidence: share.default(0.7),
  appeal: share.default(0.5),
  evidenceTime: amount.default(1),
  time: amount.default(0),
  upkeep: amount.default(0),
  wakeCost: amount.default(0),
  publish: z.boolean().default(false),
});

const sentinels = z.strictObject({
  count: z.int().min(1).max(100).default(1),
  library: z.int().min(1).max(1e5).default(100),
  rotation: share.default(0.5),
  lag: z.int().min(0).default(0),
  mismatch: real.default(0),
  vaccination: share.default(0),
});

const probe = z.strictObject({
  round: z.int().min(1),
  kind: z.enum(PROBES),
  features: z.array(label).min(1).optional(),
});

export type Absorption = z.output<typeof absorption>;
export type Chilling = z.output<typeof chilling>;
export type Dormancy = z.output<typeof dormancy>;
export type Sentinels = z.output<typeof sentinels>;

/** The sections of the repeated game, beside `adaptation`. */
export const GAME = {
  absorption: absorption.optional(),
  chilling: chilling.optional(),
  dormancy: dormancy.optional(),
  sentinels: sentinels.optional(),
  probes: z.array(probe).default([]),
};
