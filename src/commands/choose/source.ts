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
