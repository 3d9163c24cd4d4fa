import { z } from "zod";
import { TASK_TYPES } from "../../records/curators/dossier.js";
import { amount, label, openShare, share } from "../fields.js";
import type { Rule } from "../inert-rules.js";

const truth = z.strictObject({ share: share.default(1), delay: z.int().min(0).default(0) });

const reliability = z.strictObject({
  by: z.array(z.enum(["domain", "type", "language", "sourceType", "version"])).default([]),
  rule: z.enum(["smoothing", "beta"]).default("smoothing"),
  rate: openShare.default(0.02),
  prior: openShare.optional(),
  priorWeight: amount.gt(0).default(2),
});

const skill = z.strictObject({
  agent: label,
  accuracy: openShare,
  domain: label.optional(),
  type: z.enum(TASK_TYPES).optional(),
  language: label.optional(),
  sourceType: label.optional(),
});

const drift = skill.extend({ round: z.int().min(0), announced: z.boolean().default(false) });

export type Skill = z.output<typeof skill>;
export type ReliabilitySettings = z.output<typeof reliability>;

export const sections = {
  truth: truth.optional(),
  reliability: reliability.optional(),
  skills: z.array(skill).optional(),
  drift: z.array(drift).optional(),
};

export const rules: Rule[] = [
  { paths: /^reliability/, when: ({ rounds }) => rounds === 1, reason: "there is only one round" },
  {
    paths: /^reliability\.rate/,
    when: ({ reliability }) => reliability?.rule === "beta",
    reason: "a beta posterior forgets nothing",
  },
  {
    paths: /^reliability\.priorWeight/,
    when: ({ reliability }) => reliability?.rule === "smoothing",
    reason: "reliability.rule is not beta",
  },
];
