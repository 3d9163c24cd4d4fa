import { z } from "zod";
import { amount, label, share } from "./fields.js";

const positive = amount.gt(0);

const margins = z.strictObject({
  skill: positive.default(0.05).meta({
    title: "margin for equal skill",
    description: "The most that the members' accuracy may differ from the baseline's",
  }),
  budget: positive.default(0.1).meta({
    title: "margin for equal cost",
    description: "The most that a task's cost may differ from the baseline's, over their mean",
  }),
  tools: positive.default(0.05).meta({
    title: "margin for equal tools",
    description: "The most that the share of members with a tool may differ from the baseline's",
  }),
  latency: positive.default(0.1).meta({
    title: "margin for equal time",
    description: "The most that the time to decide may differ from the baseline's, over their mean",
  }),
  information: positive.default(0.01).meta({
    title: "least information per member",
    description: "The least information that a member's own evidence must hold, in bits",
  }),
  claims: positive.default(0.1).meta({
    title: "least number of unique claims",
    description: "The least number of unique true claims that a member must add to a task, net of chance",
  }),
  reviewed: share.default(0.25).meta({
    title: "least share passing review",
    description: "The least share of unique true claims that must come through review",
  }),
  aggregated: share.default(0.25).meta({
    title: "least share kept on record",
    description: "The least share of unique true claims that the decision's record must keep",
  }),
  result: amount
    .default(0.01)
    .meta({ title: "least loss saved by a member", description: "The least loss that one member's claims must save" }),
  matched: share.default(0.5).meta({
    title: "least passage of unique claims",
    description: "The least ratio of unique claims' rate of passing to that of the same claims when all hold them",
  }),
  selectivity: share.default(0.1).meta({
    title: "least selectivity",
    description: "The least lead that true claims must have over false ones at the gates",
  }),
  gain: amount.default(0.01).meta({
    title: "least gain over the baseline",
    description: "The least loss that must be saved against the baseline",
  }),
  size: share.default(0.5).meta({
    title: "least effect kept in variants",
    description: "The least share of an effect that must remain in each variant",
  }),
  retained: share.default(0.5).meta({
    title: "least selectivity kept in attack",
    description: "The least share of selectivity that must remain under attack",
  }),
  chance: share.default(0.05).meta({
    title: "least lead over chance",
    description: "The least lead that the members' accuracy must have over chance",
  }),
  decorrelation: share.default(0.5).meta({
    title: "least diversity of errors",
    description: "The least residual diversity that the members' errors must have",
  }),
});

export const certify = z.strictObject({
  margins: margins.prefault({}).meta({
    title: "margins of the certificate",
    description: "The bounds that each clause of the certificate is judged against",
  }),
  surface: z.array(label).optional().meta({
    title: "list of surface features",
    description: "The features that are mere surface; if left out, those whose `cost` is 1 or less",
  }),
});
