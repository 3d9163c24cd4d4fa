import type { Path } from "../kernel/input-error.js";
import {
  anyAgent,
  anyOtherUpdate,
  asks,
  DEFAULT_UPDATE,
  decidesBy,
  ignoresRecords,
  isMeasured,
  mayDecideBy,
  NO_MESSAGES,
  NO_READINGS,
  needsClaims,
  needsMeasure,
  needsRounds,
  noClaims,
  noTalk,
  onlyAnswers,
  VOTES,
} from "./conditions.js";
import type { NoEffectRule } from "./declaration.js";
import { countAgents, evidenceOf } from "./members.js";
import type { Tree } from "./override.js";
import type { Evidence, Scenario } from "./schema.js";
import { REWIRES_ONLY } from "./written-rules.js";

const builtInVote = ({ decision }: Scenario): boolean =>
  [...VOTES, "bayes", "bayes-features"].includes(decision.protocol);
/** A user's protocol may read anything that is put before the comparator. */
const ownProtocol = ({ decision, sites }: Scenario): boolean =>
  [decision, ...Object.values(sites ?? {})].some(
    ({ protocol }) => ![...VOTES, "bayes", "bayes-features", "evidence", "dissenter", "router"].includes(protocol),
  );
/** Whether it has any of these sections. */
const has = (scenario: Scenario, ...sections: string[]): boolean =>
  sections.some((section) => (scenario as Tree)[section] !== undefined);
const judgesHeedPrestige = (scenario: Scenario): boolean =>
  ownProtocol(scenario) || (decidesBy(scenario, "judge", "jury") && Boolean((scenario.decision as Tree).prestigeBias));
/** Fidelity replays tasks with a veto, and with a comparator that reads claims. */
const noVeto = (scenario: Scenario): boolean => !anyAgent(scenario, ({ veto }) => veto) && !asks(scenario, "fidelity");
const neverReopens = (scenario: Scenario): boolean => noVeto(scenario) && !scenario.dormancy;
const appealable = (scenario: Scenario): boolean => has(scenario, "escalation", "objections", "disputes");
const readsNothing = (scenario: Scenario): boolean => builtInVote(scenario) && !asks(scenario, "fidelity", "evidence");
const weighs = ({ gates }: Scenario, feature: string | number): boolean =>
  Object.values<Tree>(gates).some(({ rule, weights }) => rule !== "linear" || (weights as Tree | undefined)?.[feature]);
const unread = (scenario: Scenario, feature: string | number): boolean =>
  !weighs(scenario, feature) && !decidesBy(scenario, "bayes-features") && !asks(scenario, "curves");

const noStanceHeard = (scenario: Scenario): boolean => {
  const { blind, stances, shareFrom, turns } = scenario.discussion;
  return blind && (noTalk(scenario) || !stances || shareFrom > turns);
};
const NO_STANCES = "no messages hold stances (see discussion.turns, stances and shareFrom, and the topology)";
/** The update rules whose keys only say how to weigh the speakers heard. */
const RULES_OF_HEARING = ["degroot", "bounded-confidence", "voter", "choice"];
const ruleUnder = ({ agents }: Scenario, [, group]: Path): string =>
  agents[group as number].update?.rule ?? DEFAULT_UPDATE;
const noneHeedsPrestige = ({ agents }: Scenario): boolean =>
  agents.every(
    ({ update, conformity, withdraw }) =>
      !conformity && !withdraw && [DEFAULT_UPDATE, "bayesian"].includes(update?.rule ?? DEFAULT_UPDATE),
  );
const noneHeeds = (scenario: Scenario): boolean =>
  !anyOtherUpdate(scenario) && !anyAgent(scenario, ({ conformity, withdraw }) => conformity || withdraw);
const countsVotes = (scenario: Scenario): boolean =>
  decidesBy(scenario, "single", "majority", "weighted", "confidence", "cascade", "dawid-skene");
/** The packs that a key of `evidence` applies to: one group's if the path is under `agents`, and otherwise all. */
const packsUnder = (scenario: Scenario, [section, group]: Path): Evidence[] =>
  (section === "agents" ? [scenario.agents[group as number]] : scenario.agents).map((own) => evidenceOf(scenario, own));

const stagesOf = ({ decision }: Scenario): string[][] | undefined => (decision as { stages?: string[][] }).stages;
/** Whether the protocol is sure never to ask the group at this path. */
function neverAsked(scenario: Scenario, [, group]: Path): boolean {
  const { decision, discussion, agents } = scenario;
  if (decision.protocol === "single")
    return group !== 0 && noTalk(scenario) && discussion.blind && !othersAreAsked(scenario);
  const { name } = agents[group as number];
  const named = decision.protocol === "cascade" ? stagesOf(scenario)?.flat() : undefined;
  return named?.every((own) => own !== name && !own.startsWith(`${name}-`)) ?? false;
}
const othersAreAsked = (scenario: Scenario): boolean =>
  !neverReopens(scenario) || appealable(scenario) || has(scenario, "sites", "memory", "scoring", "roles", "daily");

/** When the keys of the model itself have no effect. A mechanism declares the rules for its own keys. */
export const MODEL_RULES: NoEffectRule[] = [
  needsClaims(/^(features|gates|adaptation|evidence\.(?!readings)|discussion\.(rule|compliance)|costs\.review)/),
  {
    paths: /^costs\.query/,
    when: (scenario) => noClaims(scenario) && !decidesBy(scenario, "tool-check"),
    reason: NO_READINGS,
  },
  needsClaims(/^(decision\.(copy|reads|window)|agents\.\d+\.(copy|withdraw|propose|veto|strategicVeto))/),
  {
    paths: /^agents\.\d+\.(voice|tool|evidence\.(?!readings))/,
    when: (scenario, [, group]) => evidenceOf(scenario, scenario.agents[group as number]).readings === 0,
    reason: "those agents have no readings",
  },
  {
    paths: /^evidence\./,
    when: ({ agents, twins }, [, key]) =>
      !twins && agents.every(({ evidence }) => evidence?.[key as keyof Evidence] !== undefined),
    reason: "every group sets its own",
  },
  {
    paths: /^(agents\.\d+\.)?evidence\.misleading/,
    when: (scenario, path) => packsUnder(scenario, path).every(({ shared }) => !shared),
    reason: "no reading is shared (see evidence.shared)",
  },
  {
    paths: /^(agents\.\d+\.)?evidence\.overlap/,
    when: (scenario, path) => packsUnder(scenario, path).every(({ shared, readings }) => shared === readings),
    reason: "every reading is shared (see evidence.shared)",
  },
  {
    paths: /^(discussion\.(latency|loss|stances|shareFrom)|decision\.reads|costs\.message|agents\.\d+\.withdraw)/,
    when: noTalk,
    reason: NO_MESSAGES,
  },
  {
    paths: /^agents\.\d+\.conformity/,
    when: noStanceHeard,
    reason: NO_STANCES,
  },
  {
    paths: /^agents\.\d+\.update\.(?!rule)/,
    when: (scenario, path) => noStanceHeard(scenario) && RULES_OF_HEARING.includes(ruleUnder(scenario, path)),
    reason: NO_STANCES,
  },
  {
    paths: /^agents\.\d+\.update\.selfWeight/,
    when: (scenario, path) => noStanceHeard(scenario) && ruleUnder(scenario, path) === "friedkin-johnsen",
    reason: NO_STANCES,
  },
  {
    paths: /^agents\.\d+\.copy/,
    when: (scenario, path) =>
      RULES_OF_HEARING.includes(ruleUnder(scenario, path)) && neverReopens(scenario) && !scenario.copies,
    reason: "their update rule weighs readings only for the first answer, when none has been repeated",
  },
  {
    paths: /^agents\.\d+\.copy/,
    when: (scenario) => noTalk(scenario) && neverReopens(scenario) && !scenario.copies,
    reason: NO_MESSAGES,
  },
  {
    paths: /^discussion\.(rule|compliance)/,
    when: (scenario) => noTalk(scenario) && neverReopens(scenario) && readsNothing(scenario) && !scenario.copies,
    reason: NO_MESSAGES,
  },
  {
    paths: /^discussion\.compliance/,
    when: ({ discussion }) => discussion.rule !== "reference",
    reason: "discussion.rule is not reference",
  },
  {
    paths: /^(agents\.\d+\.prestige|channels)/,
    when: (scenario) =>
      (noStanceHeard(scenario) || noneHeedsPrestige(scenario)) &&
      !weighs(scenario, "prestige") &&
      !judgesHeedPrestige(scenario),
    reason: "no stance is heeded by its prestige, and no gate weighs prestige",
  },
  {
    paths: /^discussion\.(blind|stances|shareFrom)/,
    when: (scenario) =>
      noneHeeds(scenario) && !has(scenario, "scoring", "safeguards") && scenario.topology.kind !== "dynamic",
    reason: "no agent heeds the stances it hears (conformity is 0)",
  },
  {
    paths: /^agents\.\d+\.copyMode/,
    when: (scenario, [, group]) =>
      [0, 1].includes(scenario.agents[group as number].copyWeight) && !asks(scenario, "copies"),
    reason: "at a copyWeight of 0 or 1 both modes are the same",
  },
  {
    paths: /^decision\.copyMode/,
    when: ({ decision }) => [0, 1].includes(decision.copyWeight),
    reason: "at a decision.copyWeight of 0 or 1 both modes are the same",
  },
  {
    paths: /^agents\.\d+\.prestige/,
    when: (scenario) =>
      scenario.agents.length === 1 &&
      !weighs(scenario, "prestige") &&
      !ownProtocol(scenario) &&
      !asks(scenario, "fidelity"),
    reason: "all agents have the same prestige, and only its ratios count",
  },
  {
    paths: /^topology\.rewire/,
    when: ({ topology }) => topology.kind === "sparse" && (topology as Tree).graph !== "small-world",
    reason: REWIRES_ONLY,
  },
  {
    paths: /^adaptation\./,
    when: ({ features }) => Object.keys(features).length === 0,
    reason: "there are no features to fake",
  },
  { paths: /^decision\.copy/, when: readsNothing, reason: "the protocol counts no statements" },
  {
    paths: /^decision\.reads/,
    when: ({ topology }) => topology.kind === "board",
    reason: "a board is always read whole",
  },
  needsRounds(/^adaptation/),
  {
    paths: /^(adaptation\.(rate|budget|observed|from)|features\.[^.]+\.cost)/,
    when: ({ adaptation }) => adaptation.strategy === "none",
    reason: "adaptation.strategy is none",
  },
  {
    paths: /^(adaptation\.(rate|budget|observed|from)|features\.[^.]+\.cost)/,
    // What is learnt from a round shows only in the next.
    when: ({ adaptation, rounds }) => adaptation.from >= rounds - 1,
    reason: "no round follows the first that is learnt from (see adaptation.from and rounds)",
  },
  {
    paths: /^features\.[^.]+/,
    when: (scenario, [, name]) => unread(scenario, name),
    reason: "no gate weighs that feature",
  },
  {
    paths: /^adaptation\.(rate|budget|observed|from)/,
    when: (scenario) => Object.keys(scenario.features).every((name) => unread(scenario, name)),
    reason: "no gate weighs a feature that can be faked (see the gates' weights)",
  },
  { paths: /^gates\.review\.reviewers/, when: ({ gates }) => gates.review?.time === 0, reason: "review takes no time" },
  {
    paths: /^costs\.review/,
    when: (scenario) => !scenario.gates.review && noVeto(scenario),
    reason: "there is no review gate",
  },
  {
    paths: /^costs\.query/,
    when: (scenario) => !anyAgent(scenario, ({ tool }) => tool) && !decidesBy(scenario, "tool-check"),
    reason: "no agent has a tool",
  },
  { paths: /^(gates\.referee|agents\.\d+\.strategicVeto)/, when: noVeto, reason: "no agent has a veto" },
  { paths: /^decision\.lock/, when: (scenario) => noClaims(scenario) && !appealable(scenario), reason: NO_READINGS },
  {
    paths: /^decision\.lock/,
    when: (scenario) => neverReopens(scenario) && !appealable(scenario),
    reason: "no veto or dormancy can reopen a decision",
  },
  needsMeasure(/^channels/, "fidelity"),
  {
    paths: /^(correlation|tasks\.correlationSd|topology)/,
    // One agent in several roles errs at each step through the correlation.
    when: (scenario, [key]) => countAgents(scenario) === 1 && (key === "topology" || !has(scenario, "roles", "daily")),
    reason: "there is only one agent",
  },
  {
    paths: /^tasks\.correlationSd/,
    when: ({ correlation }) =>
      [0, 1].some((end) => end === (isMeasured(correlation) ? correlation.measured : correlation)),
    reason: "a correlation of 0 or 1 cannot vary",
  },
  {
    paths: /^correlation\.between/,
    when: ({ agents }) => agents.every(({ family }) => family === agents[0].family),
    reason: "all agents are of one family",
  },
  {
    paths: /^agents\.\d+\.family/,
    when: (scenario) =>
      (typeof scenario.correlation === "number" ||
        Array.isArray(scenario.correlation) ||
        isMeasured(scenario.correlation)) &&
      !asks(scenario, "curation"),
    reason: "the correlation is not given by family",
  },
  {
    paths: /^decision\.recalibrated/,
    when: (scenario) => !decidesBy(scenario, "confidence"),
    reason: "no protocol weighs confidence",
  },
  {
    paths: /^decision\.recalibrated/,
    when: ({ rounds, reliability }) => rounds === 1 || !reliability,
    reason: "no confidence is recalibrated (see reliability and rounds)",
  },
  { paths: /^agents\.\d+\.price/, when: neverAsked, reason: "the protocol never asks those agents" },
  {
    paths: /^costs\.answer/,
    when: (scenario) =>
      scenario.agents.every(({ price }) => price !== undefined) &&
      !ownProtocol(scenario) &&
      !has(scenario, "escalation") &&
      !decidesBy(scenario, "dissenter", ...(scenario.budget === undefined ? [] : ["judge", "jury"])),
    reason: "every group has its own price",
  },
  {
    paths: /^decision\.weights/,
    when: (scenario) => !ownProtocol(scenario) && !mayDecideBy(scenario, "weighted", "tool-check", "cascade"),
    reason: "no protocol weighs votes by it",
  },
  {
    paths: /^decision\.(confusions|prior)\b/,
    when: (scenario) => !ownProtocol(scenario) && !mayDecideBy(scenario, "dawid-skene"),
    reason: "no protocol is dawid-skene",
  },
  {
    paths: /^decision\.(stages|lead)\b/,
    when: (scenario) => !ownProtocol(scenario) && !decidesBy(scenario, "cascade"),
    reason: "the protocol is not cascade",
  },
  {
    paths: /^decision\.lead\b/,
    when: (scenario) =>
      decidesBy(scenario, "cascade") && (stagesOf(scenario)?.length ?? (countAgents(scenario) > 2 ? 2 : 1)) === 1,
    reason: "the cascade has only one stage",
  },
  {
    paths: /^decision\.prestigeBias/,
    when: ({ agents, measures }) =>
      agents.every(({ prestige }) => prestige === agents[0].prestige) && !measures?.includes("fidelity"),
    reason: "all agents have the same prestige",
  },
  {
    paths: /^decision\.(early|correction)Credit/,
    when: (scenario) => !decidesBy(scenario, "trajectory"),
    reason: "no protocol scores trajectories",
  },
  needsClaims(/^decision\.(early|correction)Credit/),
  {
    paths: /^decision\.retune/,
    when: ({ rounds, truth, reliability, scoring }) => rounds === 1 || !(truth ?? reliability ?? scoring),
    reason: "no truth comes out before a later round (see truth and rounds)",
  },
  {
    paths: /^topology\.(by|degree)/,
    when: (scenario) => scenario.topology.kind === "dynamic" && noTalk(scenario),
    reason: "no messages are sent (discussion.turns is 0)",
  },
  {
    paths: /^(gates\.aggregation\.|decision\.(window|reads))/,
    when: (scenario) => onlyAnswers(scenario) && countsVotes(scenario) && scenario.decision.protocol !== "router",
    reason: "a vote reads no claims, and no group in measures looks at them",
    unmeasured: true,
  },
  {
    paths: /^decision\.copy/,
    when: (scenario) =>
      onlyAnswers(scenario) &&
      scenario.discussion.turns === 0 &&
      !(scenario.copies ?? scenario.twins) &&
      packsUnder(scenario, []).every(({ overlap, shared }) => overlap === 0 && !shared),
    reason: "no reading is stated twice (discussion.turns and evidence.overlap are 0)",
    unmeasured: true,
  },
  {
    paths: /^tasks\.domains/,
    when: (scenario) =>
      onlyAnswers(scenario) &&
      ignoresRecords(scenario) &&
      !(scenario.skills ?? scenario.drift) &&
      // The residuals of `errors` are taken within domains.
      !scenario.measures?.includes("errors") &&
      !(scenario.panel && anyAgent(scenario, ({ workload }) => typeof workload === "object")) &&
      scenario.agents.every(({ accuracy }) => typeof accuracy === "number"),
    reason: "no agent's accuracy is given by domain",
    unmeasured: true,
  },
];
