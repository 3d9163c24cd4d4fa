import { z } from "zod";
import { amount, label, share } from "./fields.js";

const positive = amount.gt(0);

const margins = z.strictObject({
  skill: positive.default(0.05),
  budget: positive.default(0.1),
  tools: positive.default(0.05),
  latency: positive.default(0.1),
  information: positive.default(0.01),
  claims: positive.default(0.1),
  reviewed: share.default(0.25),
  aggregated: share.default(0.25),
  result: amount.default(0.01),
  selectivity: share.default(0.1),
  gain: amount.default(0.01),
  size: share.default(0.5),
  retained: share.default(0.5),
  chance: share.default(0.05),
  decorrelation: share.default(0.5),
});

export const certify = z.strictObject({ margins: margins.prefault({}), surface: z.array(label).optional() });
