import { under } from "../kernel/input-error.js";
import type { Registry } from "../kernel/registry.js";
import type { Layout } from "../records/layout.js";
import { LOSSES } from "../records/loss.js";
import type { TaskRecord } from "../records/task-record.js";
import { membersOf } from "../scenario/members.js";
import type { Scenario } from "../scenario/schema.js";
import { type Agents, compileAgents } from "./agents.js";
import { compileImitation } from "./dynamics/imitation.js";
import { Features } from "./features.js";
import { type Checkpoint, compileCheckpoints } from "./gates/checkpoint.js";
import { compileNetwork, type Network } from "./network.js";
import { compileNoise } from "./noise/compile.js";
import type { Noise } from "./noise/noise.js";
import type { Process } from "./process.js";
import type { Protocol, ProtocolExtension } from "./protocols/protocol.js";
import type { Dynamic } from "./round-state.js";
import { compileSlots, type Slots } from "./slots.js";

/** A scenario compiled into typed arrays and the parts it chose. */
export interface Plan {
  readonly scenario: Scenario;
  readonly layout: Layout;
  readonly options: number;
  readonly difficultySd: number;
  /** The domains' cumulative shares of the tasks. */
  readonly domainShares: Float64Array;
  readonly agents: Agents;
  readonly noise: Noise;
  readonly slots: Slots;
  readonly features: Features;
  readonly checkpoints: readonly (Checkpoint | undefined)[];
  readonly network: Network;
  readonly deadline: number;
  readonly protocol: Protocol;
  readonly processes: readonly Process[];
  readonly dynamics: readonly Dynamic[];
  readonly loss: (record: TaskRecord) => number;
}

const WORST_LOSS = { "zero-one": 1, brier: 2, log: Number.POSITIVE_INFINITY };

export function compile(scenario: Scenario, registry: Registry): Plan {
  const { options, difficultySd, domains, loss } = scenario.tasks;
  const members = membersOf(scenario);
  const names = members.map(({ name }) => name);
  const noise = compileNoise(scenario, members);
  const slots = compileSlots(members, options);
  const features = new Features(scenario.features);
  const checkpoints = compileCheckpoints(scenario, { column: (name) => features.column(name) }, registry);
  const network = compileNetwork(scenario, names, registry);
  const context = { agents: names, options, reporterCorrelation: () => meanCorrelation(noise, network.reporters) };
  const protocol = registry.get<ProtocolExtension>("protocol", scenario.decision.protocol);
  return {
    scenario,
    layout: {
      agents: names,
      options,
      domains: Object.keys(domains),
      features: features.names,
      readings: slots.count,
      worstLoss: WORST_LOSS[loss],
      difficulty: difficultySd > 0 ? "simulator" : null,
      twins: 0,
      gates: [0, 1, 2].filter((stage) => checkpoints[stage]),
      reporters: [...network.reporters],
      vetoers: [],
      channels: [],
      readsClaims: Boolean(protocol.compile(scenario.decision, context).readsClaims),
    },
    options,
    difficultySd,
    domainShares: cumulativeShares(Object.values(domains)),
    agents: compileAgents(scenario, members),
    noise,
    slots,
    features,
    checkpoints,
    network,
    deadline: scenario.discussion.turns + 1,
    protocol: under(["decision"], () => protocol.compile(scenario.decision, context)),
    processes: [],
    dynamics: compileImitation(scenario, features, registry),
    loss: LOSSES[loss],
  };
}

/** A rough count of the draws and steps in one task, by which work is cut into batches. */
export function taskEffort({ agents, options, slots, features, network, deadline }: Plan): number {
  const messages = network.edges * (deadline - 1);
  const claims = slots.count * (8 + features.names.length + (messages > 0 ? agents.count : 0));
  return 20 + agents.count * options * (1 + deadline) + claims + messages * (4 + slots.count / 32);
}

function meanCorrelation(noise: Noise, agents: Int32Array): number {
  let sum = 0;
  for (const first of agents) for (const second of agents) if (first < second) sum += noise.correlation(first, second);
  return agents.length > 1 ? sum / ((agents.length * (agents.length - 1)) / 2) : 0;
}

function cumulativeShares(weights: number[]): Float64Array {
  let sum = 0;
  const totals = Float64Array.from(weights, (weight) => {
    sum += weight;
    return sum;
  });
  return totals.map((total) => total / sum);
}
