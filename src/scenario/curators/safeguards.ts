import { z } from "zod";
import { label, share } from "../fields.js";
import type { Rule } from "../inert-rules.js";
import { evidenceOf } from "../members.js";
import type { Scenario } from "../schema.js";

const safeguards = z.strictObject({
  needsEvidence: z.boolean().default(false),
  protectedTurns: z.int().min(0).default(0),
  /** An agent's name, or `true` for the last agent. */
  dissenter: z.union([z.boolean(), label]).default(false),
  sharedSourceDiscount: share.default(0),
});

export const sections = { safeguards: safeguards.optional() };

const silent = ({ discussion, topology }: Scenario): boolean => discussion.turns === 0 || topology.kind === "star";
const reopens = ({ agents, dormancy }: Scenario): boolean => dormancy !== undefined || agents.some(({ veto }) => veto);

export const rules: Rule[] = [
  {
    paths: /^topology\.(by|degree)/,
    when: (scenario) => scenario.topology.kind === "dynamic" && silent(scenario),
    reason: "no messages are sent (discussion.turns is 0)",
  },
  {
    paths: /^safeguards\.(needsEvidence|protectedTurns|dissenter)/,
    when: (scenario) => silent(scenario) && !reopens(scenario),
    reason: "no messages are sent (discussion.turns is 0, or the topology is a star)",
  },
  {
    paths: /^safeguards\.protectedTurns/,
    when: ({ agents }) => agents.every(({ conformity }) => conformity === 0),
    reason: "no agent heeds the stances it hears (conformity is 0)",
  },
  {
    paths: /^safeguards\.sharedSourceDiscount/,
    when: (scenario) => scenario.agents.every((group) => evidenceOf(scenario, group).readings === 0),
    reason: "no agent has readings (evidence.readings is 0)",
  },
];
