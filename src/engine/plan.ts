import type { TaskRecord } from "../records/task-record.js";
import type { Mechanism } from "./mechanism.js";
import type { Noise } from "./noise/noise.js";
import type { Panel } from "./panel/panel.js";
import type { PlanView } from "./plan-view.js";
import type { Protocol } from "./protocols/protocol.js";
import type { MechanismTraits } from "./traits.js";
import type { Updates } from "./updates/compile.js";

/** A scenario compiled into typed arrays and the parts it chose. */
export interface Plan extends PlanView {
  readonly difficultySd: number;
  /** The domains' cumulative shares of the tasks. */
  readonly domainShares: Float64Array;
  readonly noise: Noise;
  /** Draws who is asked, unless all are. */
  readonly panel: Panel | undefined;
  /** The agents' update rules, unless all follow the default. */
  readonly updates: Updates | undefined;
  /** The prestige of each channel. */
  readonly channels: readonly number[];
  readonly window: number;
  /** The comparator that counterfactuals put in a vote's place. */
  evidenceProtocol(): Protocol;
  /** Whether results are labelled as an oracle's: some protocol is one, or was told the true correlation. */
  readonly isOracle: boolean;
  readonly mechanisms: readonly Mechanism[];
  readonly traits: Required<MechanismTraits>;
  /** Whether a task depends on those before it in its round, and so cannot be played alone. */
  readonly sequential: boolean;
  readonly loss: (record: TaskRecord) => number;
  /** Whether a stance can change after turn 0. */
  readonly revises: boolean;
  /** Whether signal means differ from task to task. */
  readonly meansVary: boolean;
  /** Whether a replicate draws something once for all its tasks, which are then not independent. */
  readonly variesByReplicate: boolean;
}

/** A rough count of the draws and steps in one task, by which work is cut into batches. */
export function taskEffort({ agents, options, slots, features, network, deadline }: Plan): number {
  const messages = network.edges * (deadline - 1);
  const claims = slots.count * (8 + features.names.length + (messages > 0 ? agents.count : 0));
  return 20 + agents.count * options * (1 + deadline) + claims + messages * (4 + slots.count / 32);
}
