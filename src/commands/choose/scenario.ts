import { isDeepStrictEqual } from "node:util";
import { cappedAt } from "../../forecast/excerpt.js";
import type { Tree } from "../../scenario/override.js";
import type { Scenario, ScenarioInput } from "../../scenario/schema.js";
import { type Candidate, type Design, priceOver } from "../../selection/design.js";
import { sumOf } from "../../stats/sums.js";
import type { World } from "./source.js";
import { discussing, priced, TALK, voting } from "./worlds.js";

type Group = NonNullable<ScenarioInput["agents"]>[number];

/** The names that these groups' members get, as the engine numbers them. */
function namesIn(groups: readonly Group[]): string[][] {
  const sized = groups.map(({ name = "agent", count = 1 }) => ({ name, count }));
  const before = (name: string, end: number): number =>
    sized.slice(0, end).reduce((sum, own) => sum + (own.name === name ? own.count : 0), 0);
  return sized.map(({ name, count }, position) =>
    Array.from({ length: count }, (_, k) =>
      before(name, sized.length) === 1 ? name : `${name}-${before(name, position) + k + 1}`,
    ),
  );
}

/** Agents who share a name are numbered in order, so they are given their numbers for good before they are reordered. */
function named(world: ScenarioInput): ScenarioInput {
  const { agents = [], skills } = world;
  if (skills || agents.some(({ count = 1 }) => count > 1)) return world;
  const names = namesIn(agents);
  return { ...world, agents: agents.map((group, k) => ({ ...group, name: names[k][0] ?? group.name })) };
}

function decisionOf({ protocol, weights, stages, lead, dawidSkene }: Design, names: readonly string[]): Tree {
  const byName = <Value>(values: readonly Value[]): Tree =>
    Object.fromEntries(names.map((name, k) => [name, values[k]]));
  return {
    protocol: protocol === "discussion" ? "majority" : protocol,
    ...(stages && { stages: stages.map((end, stage) => names.slice(stages[stage - 1] ?? 0, end)), lead }),
    ...(weights && { weights: byName(weights) }),
    ...(dawidSkene && { prior: dawidSkene.prior, confusions: byName(dawidSkene.confusions) }),
  };
}

/** The world with its groups in this order and at these counts, and with what names them to match. */
function regrouped(world: ScenarioInput, order: readonly number[], counts: readonly number[]): ScenarioInput {
  const { agents: listed = [], correlation, skills } = world;
  const agents = order.map((position, k) =>
    counts[k] === (listed[position].count ?? 1) ? listed[position] : { ...listed[position], count: counts[k] },
  );
  // A matrix has a row for each agent. The new one keeps a row for each dropped group, which the old one may lack.
  const present = sumOf(listed.map(({ count = 1 }) => count));
  const fewest = Number(Array.isArray(correlation) && correlation.length > present);
  const sizes = listed.map(({ count = 1 }) => Math.max(fewest, count));
  const rows = order.flatMap((position, k) =>
    Array.from({ length: Math.max(1, counts[k]) }, (_, at) =>
      at < sizes[position] ? sumOf(sizes.slice(0, position)) + at : -1,
    ),
  );
  return {
    ...world,
    agents,
    ...(Array.isArray(correlation) && {
      correlation: rows.map((row, k) => rows.map((column, at) => correlation[row]?.[column] ?? Number(k === at))),
    }),
    ...(skills && {
      skills: skills.filter(({ agent }) => agents.some(({ name = "agent", count }) => name === agent && count !== 0)),
    }),
  };
}

/** The overrides that turn one of those worlds into another. */
function changes(from: ScenarioInput, to: ScenarioInput): Tree {
  const counts = (to.agents ?? []).flatMap(({ count = 1 }, k) =>
    count === (from.agents?.[k].count ?? 1) ? [] : [[`agents.${k}.count`, count]],
  );
  const prices = (to.agents ?? []).flatMap(({ price }, k) =>
    price === from.agents?.[k].price ? [] : [[`agents.${k}.price`, price ?? null]],
  );
  const keys = ["decision", "correlation", "skills", "panel", ...TALK] as (keyof ScenarioInput)[];
  const differing = keys.filter((key) => !isDeepStrictEqual(from[key], to[key]));
  return Object.fromEntries([...counts, ...prices, ...differing.map((key) => [key, to[key] ?? null])]);
}

/**
 * A study of `design` against the agent `single` alone. The scenario itself plays the arm that is `played`. Every group
 * stays listed, so that users can bring one back.
 */
export function studyOf(
  world: World,
  agents: readonly Candidate[],
  design: Design,
  single: number,
  played: "treatment" | "control",
): ScenarioInput {
  const { groups } = world;
  const whole = named(priced(world, agents));
  const { turns = 0 } = design;
  // A scenario has one price for all of an agent's calls, so a discussion gets their mean.
  const talkers = agents.map((agent) =>
    agent.later ? { ...agent, price: priceOver(agent, turns) / (turns + 1) } : agent,
  );
  const base = turns ? discussing(named(priced(world, talkers)), turns) : voting(whole);
  const positions = [...(base.agents ?? []).keys()];
  // The protocol `single` reads the first agent. Where places matter to a discussion, those before it are dropped instead.
  const keepsPlaces = base.topology !== undefined || base.discussion?.blind === false;
  const order = keepsPlaces ? positions : [...new Set([groups[single], ...positions])];
  const place = order.indexOf(groups[single]);
  const counts = order.map((position) => design.members.filter((member) => groups[member] === position).length);

  const group = regrouped(base, order, counts);
  const unused = namesIn(group.agents ?? []);
  const names = design.members.map((member) => unused[order.indexOf(groups[member])].shift() ?? "");
  const size = base.panel?.size as NonNullable<Scenario["panel"]>["size"];
  const panel = design.panel === undefined ? {} : { panel: { size: cappedAt(size, design.panel) } };
  const treatment = { ...group, ...panel, decision: decisionOf(design, names) as ScenarioInput["decision"] };
  const leading = counts.map((count, k) => (k < place ? 0 : k === place ? Math.max(1, count) : count));
  const control = { ...regrouped(voting(whole), order, leading), ...panel, decision: { protocol: "single" } };
  const scenario = played === "treatment" ? treatment : control;
  if (design.members.length === 1 && design.members[0] === single)
    return { ...control, description: "The best agent alone" };
  return {
    ...scenario,
    description:
      played === "treatment"
        ? "Is this design more or less accurate than the best agent alone?"
        : "The chosen design is one agent alone. Is the best design of several agents more or less accurate?",
    power: {
      control: changes(scenario, control),
      treatment: changes(scenario, treatment),
      outcome: "accuracy",
      // In a crowd the best agent is seldom on the panel, and is asked apart.
      shares: place === 0 && counts[0] > 0 && !base.panel ? "answers" : "items",
      test: "mcnemar",
    },
  };
}
