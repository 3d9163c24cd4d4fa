import type { ScenarioInput } from "../../scenario/schema.js";
import type { Candidate } from "../../selection/design.js";
import type { World } from "./source.js";

/** The sections that shape agents' first answers. */
const FIRST_ANSWERS = [
  ...["name", "seed", "replicates", "tasks", "agents", "correlation", "evidence", "variants", "contexts", "skills"],
  ...["panel", "mechanisms", "calibration", "costs"],
];
/** Those that shape a discussion. */
export const TALK = ["discussion", "topology", "gates", "features", "agenda", "bookkeeping", "safeguards"];
/** Those that describe a study of the world, or the way of deciding that a design replaces. */
const STUDY = [
  ...[
    "description",
    "labels",
    "names",
    "decision",
    "measures",
    "sweep",
    "power",
    "contrast",
    "precision",
    "threshold",
    "certify",
  ],
  ...["expect", "margins", "alpha", "domains", "arms", "systems", "predictions", "map", "twins", "channels", "wording"],
];

function only(world: ScenarioInput, keys: readonly string[]): ScenarioInput {
  return {
    ...Object.fromEntries(Object.entries(world).filter(([key]) => keys.includes(key))),
    decision: { protocol: "majority" },
  };
}

/** The world with a plain vote on its agents' first answers. */
export function voting(world: ScenarioInput): ScenarioInput {
  return only(world, FIRST_ANSWERS);
}

export function discussing(world: ScenarioInput, turns: number): ScenarioInput {
  return { ...only(world, [...FIRST_ANSWERS, ...TALK]), discussion: { ...world.discussion, turns } };
}

/** The world without the panel that a log's gaps gave it. */
export function askingAll({ panel, ...world }: ScenarioInput): ScenarioInput {
  return panel ? { ...world, agents: world.agents?.map(({ workload: _, ...agent }) => agent) } : world;
}

/** The sections of a world that no design plays. */
export function leftOut(world: ScenarioInput): string[] {
  const used = [...FIRST_ANSWERS, ...STUDY, ...(world.discussion?.turns ? TALK : [])];
  return Object.entries(world).flatMap(([key, value]) => (value === undefined || used.includes(key) ? [] : key));
}

/** The world with the prices that were used written into it. */
export function priced({ scenario, groups }: World, agents: readonly Candidate[]): ScenarioInput {
  const usual = scenario.costs?.answer ?? 1;
  return {
    ...scenario,
    agents: scenario.agents?.map((group, position) => {
      const price = agents[groups.indexOf(position)]?.price ?? group.price ?? usual;
      return price === (group.price ?? usual) ? group : { ...group, price };
    }),
  };
}
