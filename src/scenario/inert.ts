import { z } from "zod";
import type { Path } from "../kernel/input-error.js";
import type { Registry } from "../kernel/registry.js";
import { extensionKeys } from "./fields.js";
import { countAgents, evidenceOf } from "./members.js";
import type { Tree } from "./override.js";
import { choicesOf } from "./resolve.js";
import type { Evidence, Scenario } from "./schema.js";

interface Rule {
  readonly paths: RegExp;
  readonly when: (scenario: Scenario, steps: Path) => boolean;
  readonly reason: string;
}

const noReadings = (scenario: Scenario): boolean =>
  scenario.agents.every((group) => evidenceOf(scenario, group).readings === 0);
const noTalk = ({ discussion, topology }: Scenario): boolean => discussion.turns === 0 || topology.kind === "star";
const builtInVote = ({ decision }: Scenario): boolean => ["single", "majority", "bayes"].includes(decision.protocol);

const RULES: Rule[] = [
  {
    paths: /^(features|gates|adaptation|evidence\.(?!readings)|agents\.\d+\.(voice|copy|evidence\.(?!readings)))/,
    when: noReadings,
    reason: "no agent has readings (evidence.readings is 0)",
  },
  {
    paths: /^(discussion\.(rule|compliance)|decision\.(copy|reads)|costs\.review)/,
    when: noReadings,
    reason: "no agent has readings (evidence.readings is 0)",
  },
  {
    paths: /^evidence\./,
    when: ({ agents }, [, key]) => agents.every(({ evidence }) => evidence?.[key as keyof Evidence] !== undefined),
    reason: "every group sets its own",
  },
  {
    paths: /^(discussion\.(latency|loss)|decision\.reads|costs\.message|agents\.\d+\.(conformity|copy))/,
    when: noTalk,
    reason: "no messages are sent (discussion.turns is 0, or the topology is a star)",
  },
  {
    paths: /^discussion\.compliance/,
    when: ({ discussion }) => discussion.rule !== "reference",
    reason: "discussion.rule is not reference",
  },
  { paths: /^decision\.copy/, when: builtInVote, reason: "the protocol counts no statements" },
  { paths: /^adaptation/, when: ({ rounds }) => rounds === 1, reason: "there is only one round" },
  {
    paths: /^(adaptation\.rate|features\.[^.]+\.cost)/,
    when: ({ adaptation }) => adaptation.strategy === "none",
    reason: "adaptation.strategy is none",
  },
  {
    paths: /^features\.[^.]+/,
    when: ({ gates }, [, name]) =>
      Object.values<Tree>(gates).every(({ rule, weights }) => rule === "linear" && !(weights as Tree)[name]),
    reason: "no gate weighs that feature",
  },
  {
    paths: /^gates\.review\.reviewers/,
    when: ({ gates }) => gates.review?.time === 0,
    reason: "review takes no time",
  },
  { paths: /^costs\.review/, when: ({ gates }) => !gates.review, reason: "there is no review gate" },
  {
    paths: /^(correlation|tasks\.correlationSd|topology)/,
    when: (scenario) => countAgents(scenario) === 1,
    reason: "there is only one agent",
  },
  {
    paths: /^tasks\.correlationSd/,
    when: ({ correlation }) => correlation === 0 || correlation === 1,
    reason: "a correlation of 0 or 1 cannot vary",
  },
  {
    paths: /^correlation\.between/,
    when: ({ agents }) => agents.every(({ family }) => family === agents[0].family),
    reason: "all agents are of one family",
  },
  {
    paths: /^agents\.\d+\.family/,
    when: ({ correlation }) => typeof correlation === "number" || Array.isArray(correlation),
    reason: "the correlation is not given by family",
  },
];

/** Why changing the key at `steps` can change nothing in this scenario, if that is so. */
export function whyInert(scenario: Scenario, steps: Path, registry: Registry): string | undefined {
  const dotted = steps.join(".");
  const rule = RULES.find(({ paths, when }) => paths.test(dotted) && when(scenario, steps));
  if (rule) return rule.reason;
  for (const { path, extension } of choicesOf(scenario, registry)) {
    const key = path.every((step, depth) => step === steps[depth]) ? steps[path.length] : undefined;
    if (key === undefined || !Object.hasOwn(extensionKeys(registry, extension.kind), key)) continue;
    if (!Object.hasOwn(extension.params?.(z) ?? {}, key))
      return `the ${extension.kind} ${extension.name} has no ${key}`;
  }
  return undefined;
}
