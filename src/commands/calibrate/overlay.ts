import { listed, quoted } from "../../analysis/logs/place.js";
import { changesFirstAnswers } from "../../calibration/first-answers.js";
import type { PanelFit } from "../../calibration/fit.js";
import { type ChosenRules, planOf } from "../../calibration/simulate.js";
import { TRAITS } from "../../calibration/traits.js";
import { InputError, OptionError } from "../../kernel/input-error.js";
import { anyOtherUpdate } from "../../scenario/conditions.js";
import { isTree, longhand, overridden, type Tree, valueAt } from "../../scenario/override.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import { setUp, sourceOf } from "../../session/setup.js";
import { sumOf } from "../../stats/sums.js";
import { assignGroups, regroup } from "./groups.js";

const FROM_PILOT =
  /^(correlation(\..+)?|tasks(\.(options|difficultySd|correlationSd|confusion))?|agents(\.[^.]+(\.(accuracy.*|abstain|name))?)?)$/;

export function refuseFitted(path?: string): void {
  if (path) throw new OptionError([`set ${path}`], "comes from the pilot. Override it in the commands that follow");
}

/** A study as its author wrote it. */
export interface StudyDesign {
  readonly input: Tree;
  /** The sizes of its groups of agents; none if it leaves the agents to the pilot. */
  readonly counts?: readonly number[];
  /** The update rule of each group, unless all follow the default. */
  readonly rules?: ChosenRules;
  /** Whether it says how agents revise: by naming a rule other than `choice`, or by keys that only other rules read. */
  readonly setsUpdates: boolean;
}

/**
 * A design that has agents of its own is a whole scenario, so its faults can be shown at their lines before any fit.
 */
export async function readDesign(source: ScenarioSource, { set = {}, modules }: StudyOptions): Promise<StudyDesign> {
  refuseFitted(Object.keys(set).find((path) => FROM_PILOT.test(path)));
  const { input } = sourceOf(source);
  const usesOtherRules = /[".](conformity|readings)"/.test(JSON.stringify([input, set]));
  if (input.agents === undefined) return { input, setsUpdates: usesOtherRules };
  const { design, plans } = await setUp(source, { set, modules });
  const counts = design.resolved.agents.map(({ count }) => count);
  const updates = design.resolved.agents.map(({ update }) => update);
  const setsUpdates = usesOtherRules || updates.some((update) => update && update.rule !== "choice");
  const rules = anyOtherUpdate(design.resolved) ? { registry: plans.registry, updates } : undefined;
  return { input: overridden(longhand(input), set), counts, rules, setsUpdates };
}

/** The rule that each of the pilot's members follows in the design. Each must give the first answers that were fitted. */
export function rulesOfMembers(
  { counts, rules }: StudyDesign,
  fit: PanelFit,
  lift: boolean | undefined,
): ChosenRules | undefined {
  if (!counts || !rules) return undefined;
  const groupOf = assignGroups(counts, fit.members.length);
  const own = { ...rules, updates: groupOf.map((group) => rules.updates[group]) };
  const changes = (member: number): boolean =>
    changesFirstAnswers(planOf({ ...fit, rules: own }, { members: [member], domain: 0 }));
  const changed = lift ? undefined : [...new Set(groupOf)].find((group) => changes(groupOf.indexOf(group)));
  if (changed === undefined) return own;
  throw new InputError(
    `the pilot's accuracy cannot be kept under agents.${changed}.update, which changes first answers; use --lift, or another rule`,
  );
}

/**
 * The pilot gives the agents' ability, their correlation and the tasks' options and spread; the design all the rest.
 */
export function layDesign(
  pilot: ScenarioInput,
  { input, counts }: StudyDesign,
  set: Tree = {},
): { scenario: ScenarioInput; notes: string[] } {
  const members = pilot.agents ?? [];
  const traits = [...TRAITS, "update", "workload"].filter((trait) => members.some((member) => trait in member));
  refuseFitted(
    Object.keys(set).find((path) => traits.some((trait) => path.startsWith("agents.") && path.endsWith(`.${trait}`))),
  );
  const groupOf = counts && assignGroups(counts, members.length);
  const names = members.map(({ name }) => name);
  const { calibration: _, ...design } = groupOf ? regroup(input, groupOf, names) : input;
  const agents = members.map((member, k) => {
    const { count: _, ...own } = groupOf ? (input.agents as Tree[])[groupOf[k]] : ({} as Tree);
    return { name: member.name, ...own, ...member };
  });
  const { count: _count, ...fittedTasks } = pilot.tasks ?? {};
  const tasks = { ...fittedTasks, ...(isTree(design.tasks) && design.tasks), ...fittedTasks };
  const world = { tasks, agents, correlation: pilot.correlation, panel: design.panel ?? pilot.panel };
  const laid = longhand({ name: pilot.name, description: undefined, ...world, ...design, ...world });
  laid.power ??= pilot.power;

  const replaced = [
    "tasks.options",
    "tasks.difficultySd",
    "tasks.correlationSd",
    "tasks.domains",
    "correlation",
  ].flatMap((path) => {
    const [own, fitted] = [design, laid].map((tree) => JSON.stringify(valueAt(tree, path.split("."))));
    return own === undefined || own === fitted
      ? []
      : [`${path} (${own}, now ${fitted.length > 60 ? "as fitted" : fitted})`];
  });
  const size = counts && sumOf(counts);
  for (const trait of traits)
    if (groupOf && (input.agents as Tree[]).some((group) => trait in group)) replaced.push(trait);
  if (size) replaced.push(`agents (${size} of its own, now the pilot's ${members.length})`);
  const notes =
    replaced.length > 0 ? [`The pilot's values stand in place of the design's ${replaced.join(", ")}.`] : [];
  if (groupOf && counts.length > 1) {
    const groups = counts.map((_, group) => {
      const own = members.flatMap(({ name = "" }, k) => (groupOf[k] === group ? [name] : []));
      return `${quoted(`${valueAt(input, ["agents", group, "name"]) ?? group}`)} is ${listed(own)}`;
    });
    notes.push(`The design's groups are filled best agent first: ${groups.join("; ")}.`);
  }
  if (size && size !== members.length && design.budget !== undefined) {
    notes.push(`The design's budget of ${design.budget} a task was set for ${size} agents, and is not rescaled.`);
  }
  // Through JSON, which drops the keys that are undefined.
  return { scenario: JSON.parse(JSON.stringify(groupOf ? laid : overridden(laid, set))), notes };
}
