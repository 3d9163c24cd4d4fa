import type { Layout } from "../records/layout.js";
import { STAGES } from "../records/task-record.js";
import type { Member } from "../scenario/members.js";
import type { Scenario } from "../scenario/schema.js";
import type { MechanismExtension } from "./mechanism.js";
import type { Plan } from "./plan.js";

const WORST_LOSS = { "zero-one": 1, brier: 2, log: Number.POSITIVE_INFINITY };

type Parts = Pick<Plan, "agents" | "slots" | "features" | "checkpoints" | "network" | "deadline" | "protocol">;

/** What the analysis side may know of a scenario: its design, and none of its generating parameters. */
export function layoutOf(
  scenario: Scenario,
  members: readonly Member[],
  parts: Parts,
  used: readonly MechanismExtension[],
): Layout {
  const { tasks } = scenario;
  const { agents, slots, features, checkpoints, network, deadline, protocol } = parts;
  return {
    agents: members.map(({ name }) => name),
    options: tasks.options,
    domains: Object.keys(tasks.domains),
    difficulty: tasks.difficultySd > 0 ? "simulator" : null,
    features: features.names,
    readings: slots.count,
    twins: (slots.count - slots.readings) / 2,
    rounds: scenario.rounds,
    turns: deadline + 1,
    families: members.map(({ family }) => family),
    languages: Object.keys(scenario.contexts?.languages ?? {}),
    sourceTypes: Object.keys(scenario.contexts?.sourceTypes ?? {}),
    mechanisms: Object.fromEntries(used.map((extension) => [extension.name, extension.design?.(scenario) ?? true])),
    worstLoss: WORST_LOSS[tasks.loss],
    gates: [...STAGES.keys()].filter((stage) => checkpoints[stage]),
    reporters: [...network.reporters],
    vetoers: [...members.keys()].filter((agent) => agents.veto[agent]),
    proposers: scenario.agenda.coverage < 1 ? [...members.keys()].filter((agent) => agents.propose[agent]) : null,
    channels: Object.keys(scenario.channels),
    readsClaims: Boolean(protocol.readsClaims),
    oracle: Boolean(protocol.oracle),
    // Undefined rather than false, so that a ledger stores it only where there is a panel.
    panel: scenario.panel && true,
    guess: undefined,
  };
}
