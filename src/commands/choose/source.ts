import { existsSync } from "node:fs";
import { extname } from "node:path";
import { harnessOf } from "../../analysis/logs/detect.js";
import { opening } from "../../analysis/logs/text.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { Answers, Design } from "../../selection/design.js";

/** A scenario with all the agents, and the position in its `agents` of each candidate's group. */
export interface World {
  readonly scenario: ScenarioInput;
  readonly groups: readonly number[];
}

/** Where the answers come from: a log, a scenario's stored pilot, or a simulation. */
export interface Source {
  readonly answers: Answers;
  /** Whether it shows which wrong answer each agent gave. */
  readonly showsVotes: boolean;
  /** Whether an option means the same on every item. */
  readonly sharesLabels: boolean;
  readonly notes: readonly string[];
  /** The world in which a design can be played. For a log this calibrates. */
  world(design: Design): Promise<World>;
}

/** Whether an argument names a scenario, and not a log. */
export function isScenario(path: string): boolean {
  const ending = extname(path).toLowerCase();
  if (ending === ".yaml" || ending === ".yml") return true;
  if (!existsSync(path)) return ending === "";
  return ending === ".json" && !harnessOf(path) && /^\s*\{[\s\S]*"agents"\s*:\s*[[{]/.test(opening(path));
}
