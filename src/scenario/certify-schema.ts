import { z } from "zod";
import { amount, label, share } from "./fields.js";

const positive = amount.gt(0);

const margins = z.strictObject({
  skill: positive.default(0.05).describe("The most that the members' accuracy may differ from the baseline's"),
  budget: positive.default(0.1).describe("The most that a task's cost may differ from the baseline's, over their mean"),
  tools: positive
    .default(0.05)
    .describe("The most that the share of members with a tool may differ from the baseline's"),
  latency: positive
    .default(0.1)
    .describe("The most that the time to decide may differ from the baseline's, over their mean"),
  information: positive.default(0.01).describe("The least information in a member's own evidence, in bits"),
  claims: positive.default(0.1).describe("The least unique sound claims that a member adds to a task, net of chance"),
  reviewed: share.default(0.25).describe("The least share of unique sound claims that come through review"),
  aggregated: share.default(0.25).describe("The least share of them that the decision's record keeps"),
  result: amount.default(0.01).describe("The least loss that one member's claims save"),
  matched: share
    .default(0.5)
    .describe("The least ratio of unique claims' passage to that of the same claims held by all"),
  selectivity: share.default(0.1).describe("The least lead of sound claims over false ones at the gates"),
  gain: amount.default(0.01).describe("The least loss saved against the baseline"),
  size: share.default(0.5).describe("The least share of an effect that remains in each variant"),
  retained: share.default(0.5).describe("The least share of selectivity that remains under attack"),
  chance: share.default(0.05).describe("The least lead of the members' accuracy over chance"),
  decorrelation: share.default(0.5).describe("The least residual diversity of the members' errors"),
});

export const certify = z.strictObject({
  margins: margins.prefault({}).describe("The bounds that each clause is judged against"),
  surface: z
    .array(label)
    .optional()
    .describe("The features that are mere surface; if left out, those whose `cost` is 1 or less"),
});
