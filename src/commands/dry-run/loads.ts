import { taskEffort } from "../../engine/plan.js";
import type { Task } from "../../engine/task.js";
import { type BlocksJob, firstUnit, simulateBlocks } from "../../experiment/blocks.js";
import { executeJob, type JobKind } from "../../experiment/jobs.js";
import type { LogsJob } from "../../experiment/logs/write-logs.js";
import { Plans } from "../../experiment/plans.js";
import { runTrial, type TrialJob } from "../../experiment/trial.js";
import { InputError } from "../../kernel/input-error.js";
import type { Scenario } from "../../scenario/schema.js";
import type { Jobs } from "../../session/session.js";

/** Work of one kind, whose time is taken to grow with its tasks. */
export interface Load {
  /** The number of tasks under each of the workload's assumptions. */
  readonly tasks: readonly number[];
  /** The effort of one task, by which loads are compared. */
  readonly effort: number;
  /** Plays about this many tasks, or the fewest that it can, and says how many. */
  sample(tasks: number): number;
}

export interface Workload {
  readonly loads: readonly Load[];
  /** How many cases or cells it simulates, if that is not every cell of the sweep. */
  readonly cells?: number;
  /** The most threads that it can keep busy, if that is known. */
  readonly jobs?: number;
  /** Why the work is not known beforehand, and some ways in which it may turn out. */
  readonly search?: { readonly reason: string; readonly assumptions: readonly string[] };
}

/** A sample plays whole replicates, so longer ones are cut down to about this many tasks. */
const LONGEST = 2000;
const SAMPLED_UNITS = 4;
const MOST_LOADS = 1000;

export function tasksOf({ tasks, rounds }: Scenario): number {
  return tasks.count * rounds;
}

function shortened(scenario: Scenario): Scenario {
  const count = Math.min(scenario.tasks.count, Math.max(20, Math.ceil(LONGEST / scenario.rounds)));
  return { ...scenario, tasks: { ...scenario.tasks, count } };
}

export function replicatesLoad(scenario: Scenario, tasks: readonly number[], plans: Plans): Load {
  const short = shortened(scenario);
  return {
    tasks,
    effort: taskEffort(plans.plan(scenario)),
    sample(wanted): number {
      const units = Math.ceil(wanted / tasksOf(short));
      const partition = { unit: "replicate", units, blocks: 1 } as const;
      const job = { scenario: short, partition, firstBlock: 0, endBlock: 1, byReplicate: false, tolerated: units };
      const { failures } = simulateBlocks(job, plans);
      if (failures.length === units && units > 1)
        throw new Error(`every sampled replicate failed: ${failures[0].message}`);
      return units * tasksOf(short);
    },
  };
}

/** The work of a study that knows all its jobs at the start. */
export function listedWork({ kind, items }: Jobs, plans: Plans): Workload {
  if (kind === "blocks") return blocksWork(items as Iterable<{ input: BlocksJob }>, plans);
  // Jobs of one cell or case share its scenario or world.
  const groups = new Map<unknown, { first: unknown; size: number }>();
  let jobs = 0;
  for (const { input } of items) {
    const key = kind === "trial" ? (input as TrialJob).world : (input as LogsJob).scenario;
    const group = groups.get(key) ?? { first: input, size: 0 };
    groups.set(key, group);
    group.size += sizeOf(kind, input);
    jobs++;
  }
  const loads = [...groups.values()].map(({ first, size }) => {
    if (kind === "trial") return trialLoad(first as TrialJob, size, plans);
    return logLoad(kind, first as LogsJob, size, plans);
  });
  return { loads, jobs, cells: loads.length };
}

/** The jobs of one run come together, so a sweep's scenarios are let go one by one. */
function blocksWork(items: Iterable<{ input: BlocksJob }>, plans: Plans): Workload {
  let jobs = 0;
  const runs = function* (): Generator<Load> {
    let run: { scenario: Scenario; size: number } | undefined;
    for (const { input } of items) {
      if (run?.scenario !== input.scenario) {
        if (run) yield replicatesLoad(run.scenario, [run.size], plans);
        run = { scenario: input.scenario, size: 0 };
      }
      run.size += sizeOf("blocks", input);
      jobs++;
    }
    if (run) yield replicatesLoad(run.scenario, [run.size], plans);
  };
  const loads = fewLoads(runs());
  return { loads, jobs };
}

/** The same work. Past the first thousand, loads whose efforts are within 1% are joined, and one scenario stands for all. */
export function fewLoads(loads: Iterable<Load>): Load[] {
  const first: Load[] = [];
  const joined = new Map<number, Load>();
  for (const load of loads) {
    if (first.length < MOST_LOADS) {
      first.push(load);
      continue;
    }
    const level = Math.round(100 * Math.log(load.effort));
    const alike = joined.get(level);
    joined.set(level, alike ? { ...alike, tasks: alike.tasks.map((tasks, k) => tasks + load.tasks[k]) } : load);
  }
  return [...first, ...joined.values()];
}

/** The size of a job in tasks. A trial counts as one, since `trialLoad` finds its tasks. */
function sizeOf(kind: JobKind, input: unknown): number {
  if (kind === "trial") return 1;
  if (kind !== "blocks") return (input as LogsJob).end - (input as LogsJob).first;
  const { scenario, partition, firstBlock, endBlock } = input as BlocksJob;
  const units = firstUnit(partition, endBlock) - firstUnit(partition, firstBlock);
  return partition.unit === "task" ? units * scenario.rounds : units * tasksOf(scenario);
}

function logLoad(kind: JobKind, job: LogsJob, tasks: number, plans: Plans): Load {
  return {
    tasks: [tasks],
    effort: 1,
    sample(wanted): number {
      const end = Math.min(job.end - job.first, wanted);
      const answer = executeJob({ kind, input: { ...job, first: 0, end } }, plans);
      if ("fault" in answer) throw new InputError(answer.fault);
      return end;
    },
  };
}

/** Only a condition knows which arms it plays and how often, so its tasks are counted on a few units. */
class CountingPlans extends Plans {
  played = 0;

  override task(scenario: Scenario): Task {
    this.played += tasksOf(scenario);
    return super.task(scenario);
  }
}

function trialLoad(job: TrialJob, studies: number, { registry }: Plans): Load {
  const { world } = job;
  const { strata } = world.domains[0];
  const units = Math.min(world.units, Math.max(SAMPLED_UNITS, strata.length));
  const domains = world.domains.map((domain) => ({
    ...domain,
    strata: domain.strata.map((stratum) => ({
      ...stratum,
      arms: stratum.arms.map((arm) => ({ ...arm, scenario: shortened(arm.scenario) })),
    })),
  }));
  const sample = (): number => {
    const plans = new CountingPlans(registry);
    runTrial({ ...job, world: { ...world, units, domains } }, plans);
    return plans.played;
  };
  const { scenario } = strata[0].arms[0];
  const scale = (world.units / units) * (tasksOf(scenario) / tasksOf(shortened(scenario)));
  return { tasks: [studies * sample() * scale], effort: taskEffort(new Plans(registry).plan(scenario)), sample };
}
