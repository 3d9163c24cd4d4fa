import type { NoEffectRule } from "./declaration.js";
import { evidenceOf, presentGroups } from "./members.js";
import type { Tree } from "./override.js";
import type { AgentGroup, Scenario } from "./schema.js";

// Questions about a scenario, from which the model and its mechanisms build their rules for keys without effect.

export const anyAgent = (scenario: Scenario, has: (group: AgentGroup) => unknown): boolean =>
  presentGroups(scenario).some(has);
export const DEFAULT_UPDATE = "additive";
/** Whether some group follows another update rule than the default, and so may heed anything that it hears. */
export const anyOtherUpdate = (scenario: Scenario): boolean =>
  anyAgent(scenario, ({ update }) => update && update.rule !== DEFAULT_UPDATE);
export const noReadings = (scenario: Scenario): boolean =>
  !anyAgent(scenario, (group) => evidenceOf(scenario, group).readings);
export const noClaims = (scenario: Scenario): boolean => noReadings(scenario) && !scenario.twins?.count;
export const noTalk = ({ discussion, topology }: Scenario): boolean =>
  discussion.turns === 0 || topology.kind === "star";
export const asks = ({ measures }: Scenario, ...groups: string[]): boolean =>
  groups.some((group) => measures?.includes(group));
export const NO_MESSAGES = "no messages are sent (discussion.turns is 0, or the topology is a star)";
export const NO_READINGS = "no agent has readings (evidence.readings is 0)";

export const needsClaims = (paths: RegExp): NoEffectRule => ({ paths, when: noClaims, reason: NO_READINGS });

export function needsRounds(paths: RegExp): NoEffectRule {
  return { paths, when: ({ rounds }) => rounds === 1, reason: "there is only one round" };
}

export function needsMeasure(paths: RegExp, group: string): NoEffectRule {
  return { paths, when: (scenario) => !asks(scenario, group), reason: `only the measure ${group} reads it` };
}

/** The protocols that read no claims. */
export const VOTES = [
  ...["single", "majority", "weighted", "confidence", "source-weighted"],
  ...["judge", "jury", "trajectory", "tool-check", "parallel", "cascade", "dawid-skene"],
];

/** Whether the hub, a site or a route may decide by one of these protocols. */
export function decidesBy({ decision, sites }: Scenario, ...protocols: string[]): boolean {
  const chosen = [decision.protocol, ...Object.values(sites ?? {}).map(({ protocol }) => protocol)];
  if (chosen.includes("router")) {
    const { routes = [], retune = [] } = decision as { routes?: { protocol: string }[]; retune?: string[] };
    chosen.push("tool-check", "evidence", "jury", "parallel", "dissenter", "weighted");
    chosen.push(...routes.map(({ protocol }) => protocol), ...retune);
  }
  return protocols.some((protocol) => chosen.includes(protocol));
}

/** The same, or a human may change to one of them. */
export const mayDecideBy = (scenario: Scenario, ...protocols: string[]): boolean =>
  decidesBy(scenario, ...protocols) || protocols.includes(scenario.escalation?.protocol ?? "");

export const hasFixedWeights = ({ decision }: Scenario): boolean => (decision as Tree).weights !== undefined;

/** The groups of measures that read nothing but stances, decisions and costs. */
const OF_ANSWERS = ["accuracy", "calibration", "errors"];
/** Sections through which a claim's fate, a task's context or a learnt value can come to bear on an answer. */
const FEEDBACK = [
  ...["sites", "dormancy", "chilling", "absorption", "memory", "scoring", "disputes", "objections", "escalation"],
  ...["safeguards", "daily", "roles", "sentinels"],
];

/** Whether the measures read answers alone, and nothing else that happens in a task can change a later answer. */
export function onlyAnswers(scenario: Scenario): boolean {
  const { measures, adaptation, probes } = scenario;
  return (
    Boolean(measures?.every((group) => OF_ANSWERS.includes(group))) &&
    FEEDBACK.every((section) => (scenario as Tree)[section] === undefined) &&
    adaptation.strategy === "none" &&
    probes.length === 0 &&
    !anyAgent(scenario, ({ veto }) => veto)
  );
}

/** Whether the decision uses nothing that was learnt of the agents. */
export const ignoresRecords = (scenario: Scenario): boolean =>
  (["single", "majority", "evidence", "bayes", "bayes-features", "cascade", "dawid-skene"].includes(
    scenario.decision.protocol,
  ) ||
    (scenario.decision.protocol === "weighted" && hasFixedWeights(scenario))) &&
  scenario.topology.kind !== "dynamic";

/** Whether the correlation is given as the `errorCorrelation` that a run should report. */
export const isMeasured = (correlation: Scenario["correlation"]): correlation is { measured: number } =>
  typeof correlation === "object" && "measured" in correlation;
