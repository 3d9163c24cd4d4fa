import type { Poll } from "../analysis/logs/answer-log.js";
import { BUILTINS } from "../catalog/builtins.js";
import { rootsOf } from "../engine/address.js";
import { compile } from "../engine/compile.js";
import type { Plan } from "../engine/plan.js";
import { rehearsalOf } from "../engine/rehearsal.js";
import { groupsOf } from "../kernel/groups.js";
import { Registry } from "../kernel/registry.js";
import { uniformStream } from "../kernel/stream.js";
import type { TaskRecord } from "../records/task-record.js";
import { resolver } from "../scenario/resolve.js";
import type { AgentGroup, Scenario } from "../scenario/schema.js";
import { submatrix } from "../stats/vectors.js";
import type { FittedWorld } from "./fit.js";
import { placesOf } from "./members.js";

/** The update rules that a design chooses, one for each of the world's members, and where to find them. */
export interface ChosenRules {
  readonly registry: Registry;
  readonly updates: readonly AgentGroup["update"][];
}

export type SimulatedWorld = FittedWorld & { readonly options: number; readonly rules?: ChosenRules };

/** The agents who met an item, as indices into the world's `members` in rising order, and the item's domain. */
export interface Lineup {
  readonly members: readonly number[];
  readonly domain: number;
}

/** Plays the task with this number. The record is overwritten by the next call. */
type Player = (task: number) => TaskRecord;

/** A log can have thousands of lineups, so the defaults are filled in once, and each scenario is laid over them. */
let base: { registry: Registry; defaults: Scenario } | undefined;

/** The built-in extensions, and a scenario of one agent that sets nothing. */
export function builtIns(): NonNullable<typeof base> {
  if (base) return base;
  const registry = new Registry(BUILTINS);
  base = { registry, defaults: resolver(registry)({ agents: [{}] }) };
  return base;
}

export function accuracyOf({ members }: FittedWorld, member: number, domain: number): number {
  return members[member].byDomain?.[domain] ?? members[member].accuracy;
}

/** Equal for lineups that one player can serve. */
export function lineupKey({ members, domain }: Lineup): string {
  return `${domain} ${members}`;
}

/** Compiles the scenario in which one lineup answers and then discusses for `turns` turns. */
export function planOf(world: SimulatedWorld, { members, domain }: Lineup, turns = 0): Plan {
  const { registry, defaults } = builtIns();
  const { options, difficultySd, correlationSd, correlation: within, between = within, matrix } = world;
  const [plain] = defaults.agents;
  const scenario: Scenario = {
    ...defaults,
    tasks: { ...defaults.tasks, options, difficultySd, correlationSd, confusion: world.confusion },
    agents: members.map((member) => {
      const { name, family = plain.family, abstain, conformity = plain.conformity } = world.members[member];
      const { overconfidence = plain.overconfidence } = world.members[member];
      const own = { name, family, abstain, conformity, overconfidence, update: world.rules?.updates[member] };
      return { ...plain, ...own, accuracy: accuracyOf(world, member, domain) };
    }),
    correlation: matrix ? submatrix(matrix, members) : { within, between },
    discussion: { ...defaults.discussion, turns },
  };
  return compile(scenario, world.rules?.registry ?? registry);
}

/** Plays that scenario in the engine. Worlds that are played with the same seed share their random numbers. */
export function playerOf(world: SimulatedWorld, lineup: Lineup, seed: number | string, turns = 0): Player {
  return planPlayer(planOf(world, lineup, turns), seed);
}

/** Plays the first round of any plan. */
export function planPlayer(plan: Plan, seed: number | string): Player {
  const engine = rehearsalOf(plan);
  const address = { roots: rootsOf(seed), replicate: 0, round: 0, task: 0 };
  const state = engine.openingState(address.roots, 0);
  return (task) => {
    address.task = task;
    return engine.play(state, address);
  };
}

/** More agents on an item add much work and little information. */
const MOST_AGENTS = 40;
const TASKS_PER_ITEM = 50;
const [FEWEST_TASKS, MOST_TASKS] = [2000, 100_000];

/** The polls with the members alone, and at most `MOST_AGENTS` of them, chosen at random. */
export function thinned(polls: readonly Poll[], { members }: Pick<FittedWorld, "members">): Poll[] {
  const fitted = new Set(members.map(({ agent }) => agent));
  return polls.map((poll) => {
    if (poll.agents.length <= MOST_AGENTS && poll.agents.every((agent) => fitted.has(agent))) return poll;
    const uniform = uniformStream(poll.item, "thinning");
    const candidates = [...poll.agents.keys()].filter((k) => fitted.has(poll.agents[k]));
    let wanted = MOST_AGENTS;
    const kept = candidates.filter((_, k) => uniform() * (candidates.length - k) < wanted && wanted-- > 0);
    const [agents, answers] = [poll.agents, poll.answers].map((all) => Int32Array.from(kept, (k) => all[k]));
    return { ...poll, agents, answers, confidences: Float64Array.from(kept, (k) => poll.confidences[k]) };
  });
}

/** Enough tasks to make the simulation's error a seventh of the log's, as far as `work` normal draws allow. */
export function tasksFor(polls: readonly Poll[], options: number, work: number): number {
  const panelSize = polls.reduce((sum, { agents }) => sum + agents.length, 0) / polls.length;
  return Math.ceil(
    Math.max(FEWEST_TASKS, Math.min(TASKS_PER_ITEM * polls.length, MOST_TASKS, work / ((panelSize + 1) * options))),
  );
}

/**
 * Plays `count` tasks, spread evenly over the `polls`, and hands the first answers of each to `add`. A task is put to
 * the same agents as its poll, in the same domain.
 */
export function replica(
  world: SimulatedWorld,
  polls: readonly Poll[],
  count: number,
  seed: string,
  add: (answers: Int32Array, truth: number) => void,
): void {
  const memberOf = placesOf(world.members);
  const firstTask = (poll: number): number => Math.ceil((poll * count) / polls.length);
  const items = polls.map((poll, k) => ({
    members: Array.from(poll.agents, (agent) => memberOf.get(agent) as number).sort((a, b) => a - b),
    domain: world.domains?.of(poll) ?? 0,
    from: firstTask(k),
    to: firstTask(k + 1),
  }));
  const played = items.filter(({ members, from, to }) => members.length > 0 && from < to);
  for (const alike of groupsOf(played, lineupKey).values()) {
    const play = playerOf(world, alike[0], seed);
    for (const { from, to } of alike) {
      for (let task = from; task < to; task++) {
        const { firstStances, truth } = play(task);
        add(firstStances, truth);
      }
    }
  }
}
