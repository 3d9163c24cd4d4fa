import type { Key } from "../kernel/key.js";
import type { TaskRecord } from "../records/task-record.js";
import type { Graph } from "./network.js";
import type { Plan } from "./plan.js";

/** All that passes from round to round. Plain data, which nothing changes during a round. */
export interface RoundState {
  readonly graph: Graph;
  /** Per declared feature: the mean of false claims. */
  readonly shift: Float64Array;
}

/** Something that changes the state between rounds. */
export interface Dynamic {
  /** Called as each replicate opens. */
  init?(state: RoundState): void;
  /** Sees each task of a round, and leaves the state alone. */
  observe?(record: TaskRecord): void;
  /** Called after `round` has ended. */
  update(state: RoundState, round: number): void;
}

export function openingState(plan: Plan, replicateKey: Key): RoundState {
  const state = { graph: plan.network.graph(replicateKey), shift: new Float64Array(plan.features.declared) };
  for (const dynamic of plan.dynamics) dynamic.init?.(state);
  return state;
}
