import { isDeepStrictEqual } from "node:util";
import { Document, isMap, isPair, isScalar, isSeq, visit } from "yaml";
import type { Tree } from "../scenario/override.js";
import type { ScenarioInput } from "../scenario/schema.js";
import { unpackPilot } from "../scenario/stored-pilot.js";
import type { FittedWorld, PanelFit } from "./fit.js";
import type { FittedMember } from "./members.js";
import { TRAITS } from "./traits.js";

const COMMENTS = new Map([
  [
    "agents",
    " Best first, so that the protocol `single` is the best agent alone. Accuracy is the signal's, over the answers given.",
  ],
  ["correlation", " Latent, and so larger than the errorCorrelation of right and wrong answers."],
  [
    "calibration",
    " What was fitted, and the pilot's answers as numbers. A value edited above counts as declared, and is no longer drawn.",
  ],
]);

function byName(names: readonly string[], values: readonly number[]): Record<string, number> {
  return Object.fromEntries(names.map((name, k) => [name, values[k]]));
}

export function accuracyIn(
  { domains }: FittedWorld,
  { accuracy, byDomain }: FittedMember,
): number | Record<string, number> {
  return domains && byDomain ? byName(domains.names, byDomain) : accuracy;
}

/** An agent's fitted keys, beside its accuracy and abstention. */
function traitsOf({ choice }: FittedWorld, member: FittedMember): [string, unknown][] {
  const own = TRAITS.filter((trait) => trait in member).map((trait): [string, unknown] => [trait, member[trait]]);
  return choice ? [...own, ["update", { rule: "choice", ...choice }]] : own;
}

function correlationIn({ correlation, between, matrix }: FittedWorld): ScenarioInput["correlation"] {
  return matrix ?? (between === undefined ? correlation : { within: correlation, between });
}

export function fittedScenario(name: string, fit: PanelFit, turns: number): ScenarioInput {
  const { workloads, confusion } = fit;
  const domains = fit.domains ?? workloads?.domains;
  const vote = turns > 0 ? "vote after discussion" : "majority vote";
  return {
    name,
    description: `Is the ${vote} of the panel more or less accurate than its best agent alone?`,
    replicates: 100,
    tasks: {
      count: turns > 0 ? 400 : 1000,
      options: fit.options,
      difficultySd: fit.difficultySd,
      ...(fit.spreadCurve && { correlationSd: fit.correlationSd }),
      ...(domains && { domains: byName(domains.names, domains.shares) }),
      ...(confusion && { confusion }),
    },
    agents: fit.members.map((member, k) => ({
      name: member.name,
      ...(member.family && { family: member.family }),
      accuracy: accuracyIn(fit, member),
      abstain: member.abstain,
      ...(workloads && { workload: workloads.shares[k] }),
      ...Object.fromEntries(traitsOf(fit, member)),
    })),
    correlation: correlationIn(fit),
    ...(workloads && { panel: { size: workloads.size } }),
    ...(turns > 0 && { discussion: { turns } }),
    decision: { protocol: "majority" },
    power: {
      control: { "decision.protocol": "single", ...(turns > 0 && { "discussion.turns": 0 }) },
      treatment: { "decision.protocol": "majority" },
      outcome: "accuracy",
      // The best agent's answer is one of the votes, as in the log. In a crowd it is seldom on the panel, and is asked apart.
      shares: workloads ? "items" : "answers",
      test: "mcnemar",
    },
  };
}

/** The fitted values that no refit changes, by their scenario paths. */
export function fixedPathsOf({ members, workloads, confusion }: PanelFit): Tree {
  return {
    ...(confusion && { "tasks.confusion": confusion }),
    ...(workloads && { "panel.size": workloads.size }),
    ...Object.fromEntries(workloads?.shares.map((share, k) => [`agents.${k}.workload`, share]) ?? []),
    ...Object.fromEntries(members.map(({ name }, k) => [`agents.${k}.name`, name])),
  };
}

/** A world's fitted values by their scenario paths. Those by domain stay whole, since a domain's name may hold dots. */
export function pathsOf(world: FittedWorld, { fitsSpread, spreadCurve }: PanelFit): Tree {
  const { members, difficultySd, correlationSd, domains } = world;
  const agents = members.flatMap((member, k) => [
    [`agents.${k}.accuracy`, accuracyIn(world, member)],
    [`agents.${k}.abstain`, member.abstain],
    ...traitsOf(world, member).map(([trait, value]) => [`agents.${k}.${trait}`, value]),
  ]);
  return {
    correlation: correlationIn(world),
    ...(fitsSpread && { "tasks.difficultySd": difficultySd }),
    ...(spreadCurve && { "tasks.correlationSd": correlationSd }),
    ...(domains && { "tasks.domains": byName(domains.names, domains.shares) }),
    ...Object.fromEntries(agents),
  };
}

/** Draws that the stored pilot holds already are not written a second time. */
export function compactly(calibration: ScenarioInput["calibration"]): ScenarioInput["calibration"] {
  const packed = calibration?.pilot?.answers;
  if (!packed || calibration.draws?.length === 0) return calibration;
  return isDeepStrictEqual(calibration.draws, unpackPilot(packed).draws)
    ? { ...calibration, draws: "pilot" }
    : calibration;
}

/** One agent a line, under the calibration's notes, which should travel with the file. */
export function scenarioYaml(scenario: ScenarioInput, notes: readonly string[]): string {
  const { name, description, tasks } = scenario;
  const compact = { name, description, tasks, ...scenario, calibration: compactly(scenario.calibration) };
  const document = new Document(compact, { aliasDuplicateObjects: false });
  if (notes.length > 0) document.commentBefore = notes.map((note) => ` ${note}`).join("\n");
  visit(document, {
    Map(_, node, parents): void {
      // An agent, a draw and the record of fitted values each take one line.
      const parent = parents.at(-1);
      const isEntry = isSeq(parent) || (isPair(parent) && String(parent.key) === "fitted");
      node.flow = parents.length > 1 && (isEntry || !node.items.some(({ value }) => isMap(value)));
    },
    Seq(_, node): void {
      node.flow = node.items.every((item) => isScalar(item) && typeof item.value === "number");
    },
    Scalar(role, node, parents): void {
      const comment = role === "key" && parents.length === 3 ? COMMENTS.get(String(node.value)) : undefined;
      if (comment) Object.assign(node, { commentBefore: comment, spaceBefore: true });
      // Double quotes with JSON's escapes hold any name on one line.
      if (typeof node.value === "string" && /[^\w ./-]/.test(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
