import type { Extension } from "../../kernel/extension.js";
import type { Draw } from "../../kernel/key.js";

export interface Topology {
  /** The agents who report to the comparator. All of them, if left out. */
  readonly reporters?: readonly number[];
  /** Whether a message is one post that all its listeners read, and that the comparator reads too. */
  readonly board?: boolean;
  /** Whether the graph is drawn anew for each replicate. */
  readonly random?: boolean;
  /** For each agent, the agents who hear it. Repeats and the agent itself are dropped. */
  listeners(draw: Draw): Iterable<number>[];
}

export interface TopologyContext {
  readonly agents: readonly string[];
}

export type TopologyExtension<Params = Record<string, unknown>> = Extension<
  "topology",
  TopologyContext,
  Topology,
  Params
>;
