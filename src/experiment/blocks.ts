import { rootsOf } from "../engine/address.js";
import type { Plan } from "../engine/plan.js";
import { Task } from "../engine/task.js";
import { countAgents } from "../scenario/members.js";
import type { Scenario } from "../scenario/schema.js";
import { clamp } from "../stats/clamp.js";
import { Counter } from "./counter.js";
import { playInTaskBlocks } from "./lone-replicate.js";
import type { Plans } from "./plans.js";
import { Recorder } from "./recorder.js";
import { type Failure, ReplicateError } from "./replicate.js";

/**
 * How a cell is cut into independent blocks, whose sums are all that is kept of it. The cut depends on the scenario's
 * size alone, never on the workers or the measures, so neither can change a digit.
 */
export interface Partition {
  /** The tasks of a lone replicate stand in for replicates, if they are independent. */
  readonly unit: "replicate" | "task";
  readonly units: number;
  readonly blocks: number;
  /** The first unit, if it continues an earlier run. */
  readonly first?: number;
}

export function partitionOf({ scenario, variesByReplicate }: Plan): Partition {
  const { replicates, rounds, tasks } = scenario;
  const unit = replicates === 1 && rounds === 1 && !variesByReplicate ? "task" : "replicate";
  const units = unit === "task" ? tasks.count : replicates;
  return { unit, units, blocks: Math.min(units, mostBlocks(scenario)) };
}

/** Whether the blocks share one history of rounds, and so must be simulated in one job. */
export function sharesHistory({ unit }: Partition, { rounds }: Scenario): boolean {
  return unit === "task" && rounds > 1;
}

export function mostBlocks(scenario: Scenario): number {
  const agents = countAgents(scenario);
  const affordable = Math.floor(4e6 / (scenario.rounds * ((agents * agents) / 2 + 40 * agents + 200)));
  return clamp(affordable, 20, 200);
}

export function firstUnit({ units, blocks, first = 0 }: Partition, block: number): number {
  return first + Math.floor((block * units) / blocks);
}

export interface BlocksJob {
  readonly scenario: Scenario;
  readonly partition: Partition;
  readonly firstBlock: number;
  readonly endBlock: number;
  /** Whether to give each replicate's own values too. */
  readonly byReplicate: boolean;
  /** With more failures than this the run is lost, and the job ends at once. */
  readonly tolerated: number;
}

export interface BlocksResult {
  /** Per block: the sums, round after round. A failed replicate adds nothing. */
  readonly blocks: Float64Array[];
  /** Per replicate: every quantity's value, round after round. Those of a failed one are NaN. */
  readonly replicates: Float64Array[];
  readonly failures: Failure[];
}

export function arraysOf({ blocks, replicates }: BlocksResult): Float64Array[] {
  return [...blocks, ...replicates];
}

const NO_VALUES = new Float64Array(0);

export function simulateBlocks(job: BlocksJob, plans: Plans): BlocksResult {
  const { scenario, partition, byReplicate } = job;
  const result: BlocksResult = { blocks: [], replicates: [], failures: [] };
  if (sharesHistory(partition, scenario)) {
    const recorder = new Recorder(new Task(plans.plan(scenario)), plans.registry);
    const rounds = [0, scenario.rounds - 1] as const;
    try {
      return { ...result, blocks: playInTaskBlocks(recorder, rootsOf(scenario.seed), 0, partition.blocks, rounds) };
    } catch (error) {
      if (!(error instanceof ReplicateError)) throw error;
      return { ...result, failures: [error.failure] };
    }
  }
  let counter = new Counter(scenario, plans, byReplicate);
  const play = (block: Float64Array, replicate: number, firstTask: number, endTask: number): void => {
    const values = byReplicate ? new Float64Array(counter.valueCount) : NO_VALUES;
    if (byReplicate) result.replicates.push(values);
    try {
      counter.count(block, values, replicate, firstTask, endTask);
    } catch (error) {
      if (!(error instanceof ReplicateError)) throw error;
      result.failures.push(error.failure);
      values.fill(Number.NaN);
      counter = counter.renewed();
    }
  };
  const lost = (): boolean => result.failures.length > job.tolerated;
  for (let index = job.firstBlock; index < job.endBlock && !lost(); index++) {
    const block = new Float64Array(counter.size);
    result.blocks.push(block);
    const [first, end] = [firstUnit(partition, index), firstUnit(partition, index + 1)];
    if (partition.unit === "task") play(block, 0, first, end);
    else for (let unit = first; unit < end && !lost(); unit++) play(block, unit, 0, scenario.tasks.count);
  }
  counter.free();
  return result;
}
