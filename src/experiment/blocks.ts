import { type Address, rootsOf } from "../model/address.js";
import type { Plan } from "../model/plan.js";
import type { RoundState } from "../model/round-state.js";
import { runTask } from "../model/run-task.js";
import { Task } from "../model/task.js";
import type { TaskRecord } from "../records/task-record.js";
import { countAgents } from "../scenario/members.js";
import type { Scenario } from "../scenario/schema.js";
import type { Plans } from "./plans.js";
import { playReplicate } from "./replicate.js";
import { Tally } from "./tally.js";

/**
 * How a cell is cut into independent blocks, whose sums are all that is kept of it. The cut depends on the scenario's
 * size alone, never on the workers or the measures, so neither can change a digit.
 */
export interface Partition {
  /** The tasks of a lone replicate stand in for replicates, if they are independent. */
  readonly unit: "replicate" | "task";
  readonly units: number;
  readonly blocks: number;
}

export function partitionOf({ scenario, variesByReplicate }: Plan): Partition {
  const { replicates, rounds, tasks } = scenario;
  const unit = replicates === 1 && rounds === 1 && !variesByReplicate ? "task" : "replicate";
  const units = unit === "task" ? tasks.count : replicates;
  const agents = countAgents(scenario);
  const affordable = Math.floor(4e6 / (rounds * ((agents * agents) / 2 + 40 * agents + 200)));
  return { unit, units, blocks: Math.min(units, 200, Math.max(20, affordable)) };
}

export function firstUnit({ units, blocks }: Partition, block: number): number {
  return Math.floor((block * units) / blocks);
}

export interface BlocksJob {
  readonly scenario: Scenario;
  readonly firstBlock: number;
  readonly endBlock: number;
  /** Whether to give each replicate's own values too. */
  readonly byReplicate: boolean;
}

export interface BlocksResult {
  /** Per block: the sums, round after round. */
  readonly blocks: Float64Array[];
  /** Per replicate: every quantity's value, round after round. */
  readonly replicates: Float64Array[];
}

export function simulateBlocks({ scenario, firstBlock, endBlock, byReplicate }: BlocksJob, plans: Plans): BlocksResult {
  const task = plans.task(scenario);
  const tally = new Tally(task.plan, plans.registry);
  const { sums } = tally;
  const { rounds } = scenario;
  const roots = rootsOf(scenario.seed);
  const partition = partitionOf(task.plan);
  const quantities = byReplicate
    ? tally.measures.map((measure) => measure.quantities().filter(({ hidden }) => !hidden))
    : [];
  const result: BlocksResult = { blocks: [], replicates: [] };

  // Replays get buffers of their own, so that the task as run stays whole.
  const spare = tally.measures.some(({ interventions }) => interventions) ? new Task(task.plan) : undefined;
  const addReplays = (buffers: Task, record: TaskRecord, address: Address, state: RoundState): void =>
    tally.addReplays(record, (intervention) => runTask(buffers, state, address, intervention));
  let block = new Float64Array(0);
  let values: number[] = [];
  const observer = {
    add(record: TaskRecord, address: Address, state: RoundState): void {
      if (spare !== undefined) addReplays(spare, record, address, state);
      tally.add(record);
    },
    endRound(round: number): void {
      tally.flush();
      quantities.forEach((list, group) => {
        const own = tally.sumsOf(group, sums, 0);
        for (const quantity of list) values.push(quantity.value(own));
      });
      for (let k = 0; k < sums.length; k++) block[round * sums.length + k] += sums[k];
      sums.fill(0);
    },
  };
  for (let index = firstBlock; index < endBlock; index++) {
    block = new Float64Array(rounds * sums.length);
    result.blocks.push(block);
    const [first, end] = [firstUnit(partition, index), firstUnit(partition, index + 1)];
    if (partition.unit === "task") {
      playReplicate(task, roots, 0, { rounds, firstTask: first, endTask: end }, observer);
      continue;
    }
    for (let replicate = first; replicate < end; replicate++) {
      values = [];
      playReplicate(task, roots, replicate, { rounds, firstTask: 0, endTask: scenario.tasks.count }, observer);
      if (byReplicate) result.replicates.push(Float64Array.from(values));
    }
  }
  return result;
}
