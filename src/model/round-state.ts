import { Key } from "../kernel/key.js";
import type { TaskRecord } from "../records/task-record.js";
import type { Roots } from "./address.js";
import type { Graph } from "./network.js";
import type { Plan } from "./plan.js";

/** All that passes from round to round. Plain data, which nothing changes during a round. */
export interface RoundState {
  readonly graph: Graph;
  /** Per declared feature: the mean of false claims. */
  readonly shift: Float64Array;
  /** μ, domain by agent. */
  strength: Float64Array;
  /** The agents in their order of entry. */
  order: Int32Array;
  /** The spread of the noise that a variant adds to every signal. */
  noise: number;
  /** The key of the items that last through the replicate, such as its twins. */
  readonly library: Key;
}

/** Something that changes the state between rounds. */
export interface Dynamic {
  /** Called as each replicate opens. */
  init?(state: RoundState, replicateKey: Key): void;
  /** Sees each task of a round, and leaves the state alone. */
  observe?(record: TaskRecord): void;
  /** Called after `round` has ended. */
  update?(state: RoundState, round: number): void;
}

/** What a replicate draws once. A `part` of it draws its own, for studies whose tasks must be independent. */
export function openingState(plan: Plan, roots: Roots, replicate: number, part = -1): RoundState {
  // No task has round −1.
  const replicateKey = new Key().derive(roots.response, replicate, -1, part);
  const state = {
    graph: plan.network.graph(replicateKey),
    shift: new Float64Array(plan.features.declared),
    strength: plan.agents.strength,
    order: plan.agents.listed,
    noise: 0,
    library: new Key().derive(roots.item, replicate, -1, part),
  };
  for (const dynamic of plan.dynamics) dynamic.init?.(state, replicateKey);
  return state;
}
