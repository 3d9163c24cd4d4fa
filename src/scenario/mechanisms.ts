import { z } from "zod";
import { amount, label, share } from "./fields.js";

const spread = z.number().min(0).max(10).default(0);
const twinSpread = z.strictObject({ level: spread, effect: spread }).prefault({});

const twins = z.strictObject({
  count: z.int().min(0).max(100).default(1),
  library: z.int().min(1).max(1e6).default(100),
  matched: z.array(label).default([]),
  matching: share.default(1),
  pairSd: twinSpread,
  taskSd: twinSpread,
});
export type Twins = z.output<typeof twins>;

/** The sections of the mechanisms that a scenario can do without. */
export const MECHANISMS = {
  twins: twins.optional(),
  variants: z.strictObject({ abilitySd: spread, noise: spread, shuffle: z.boolean().default(false) }).optional(),
  wording: z.strictObject({ paraphrase: amount.default(1) }).prefault({}),
  agenda: z
    .strictObject({ subQuestions: z.int().min(1).max(1000).default(10), coverage: share.default(1) })
    .prefault({}),
  channels: z.record(label, amount).default({}),
  bookkeeping: z
    .strictObject({ lostSources: share.default(0), lostEdits: share.default(0), lostReasons: share.default(0) })
    .prefault({}),
};
