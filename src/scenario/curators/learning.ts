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

const scoring = z.strictObject({
  rewards: z
    .strictObject({
      correctness: amount.default(1),
      discovery: amount.default(0),
      dissent: amount.default(0),
      abstention: amount.default(0),
      correction: amount.default(0),
      agreement: amount.default(0),
    })
    .prefault({}),
  rate: amount.default(1),
  start: z.number().min(0).max(0.5).default(0.1),
  explore: z.number().min(0).max(0.33).default(0.02),
  unsureBelow: share.default(0.7),
});

const memory = z.strictObject({
  size: z.int().min(1).default(1000),
  cite: share.default(0.5),
  poison: share.default(0),
  verify: share.default(0),
  detection: share.default(0.9),
  cost: amount.default(1),
});

export type ScoringSettings = z.output<typeof scoring>;
export type MemorySettings = z.output<typeof memory>;
export type Skill = z.output<typeof skill>;
export type ReliabilitySettings = z.output<typeof reliability>;

export const sections = {
  truth: truth.optional(),
  reliability: reliability.optional(),
  skills: z.array(skill).optional(),
  drift: z.array(drift).optional(),
  scoring: scoring.optional(),
  memory: memory.optional(),
};

export const rules: Rule[] = [
  {
    paths: /^(reliability|scoring\.(rewards|rate|explore|unsureBelow)|memory\.(size|cite|detection))/,
    when: ({ rounds }) => rounds === 1,
    reason: "there is only one round",
  },
  {
    paths: /^scoring\.rewards\.correction/,
    when: ({ discussion, topology }) => discussion.turns === 0 || topology.kind === "star",
    reason: "no messages are sent, so no stance is corrected",
  },
  { paths: /^memory\.(detection|cost)/, when: ({ memory }) => memory?.verify === 0, reason: "memory.verify is 0" },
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
