import { type Plan, taskEffort } from "../engine/plan.js";
import {
  type BlocksJob,
  type BlocksResult,
  firstUnit,
  type Partition,
  partitionOf,
  sharesHistory,
} from "../experiment/blocks.js";
import type { Plans } from "../experiment/plans.js";
import type { Failure } from "../experiment/replicate.js";
import { type Sums, Tally } from "../experiment/tally.js";
import { free } from "../kernel/large-arrays.js";
import type { Cell, Design } from "../scenario/design.js";
import type { Scenario } from "../scenario/schema.js";
import { addTo } from "../stats/vectors.js";
import { type Failures, FatalFailure, tolerated } from "./failures.js";
import type { Sized } from "./job-stream.js";
import type { Jobs, Session } from "./session.js";
import { countValues, goesSingly } from "./sizes.js";
import { storeReplicates } from "./summary.js";
import { SumsFile } from "./sums-file.js";

/** About 20 ms of work: long beside a message to a thread, and short enough to keep every thread busy to the end. */
const BATCH_EFFORT = 5e6;
/** A cell with more sums than this, which are 32 MB, keeps them on disk. */
const MOST_IN_MEMORY = 4e6;

export interface SimulatedCell {
  readonly cell: Cell;
  readonly plan: Plan;
  readonly tally: Tally;
  readonly partition: Partition;
  /** Per block: the sums, round after round. */
  readonly blocks: Sums[];
  /** The replicates that are in no sum. */
  readonly failed?: Failure[];
}

/** One scenario to simulate for a cell. */
export interface Run {
  readonly cell: Cell;
  readonly scenario: Scenario;
  /** How to cut the run into blocks, if not as the scenario's size would. */
  readonly partition?: Partition;
  /** Takes the failed replicates, for the study to show. Without it, the first one stops the run. */
  readonly failures?: Failures;
  /** Is handed each replicate's own values, in order: every quantity that is not hidden, round after round. */
  onReplicates?(simulated: SimulatedCell, first: number, replicates: readonly Float64Array[]): void;
  /** Is told what share of this run is done. */
  onProgress?(share: number): void;
  /** Is shown the cell each time that it has gained blocks. */
  onBlocks?(simulated: SimulatedCell): void;
}

/** The part of a session that simulates cells. The explorer has one of its own, on a browser's threads. */
export interface BlockPlayer {
  readonly plans: Plans;
  map<Item extends { input: BlocksJob } & Sized>(
    kind: "blocks",
    items: Iterable<Item>,
  ): AsyncIterable<[Item, BlocksResult]>;
}

interface Batch<Own extends Run> extends Sized {
  readonly run: Own;
  readonly input: BlocksJob;
  readonly simulated: Required<SimulatedCell>;
  /** Adds what the job gave to the cell's blocks. */
  keep(blocks: readonly Float64Array[]): void;
}

/** A cell of which nothing has been simulated. Its summary has the names of the rows. */
export function blankCell(scenario: Scenario, plans: Plans): SimulatedCell {
  const plan = plans.plan(scenario);
  const tally = new Tally(plan, plans.registry);
  const cell = { index: 0, values: {}, layers: [], scenario, arms: [] };
  const blocks = [new Float64Array(scenario.rounds * tally.sums.length)];
  return { cell, plan, tally, partition: { unit: "replicate", units: 0, blocks: 1 }, blocks };
}

export function* cellsOf(design: Design): Generator<Cell> {
  for (let index = 0; index < design.cellCount; index++) yield design.cell(index);
}

/** The run of a cell as it stands. In a session it reports progress, and stores its replicates if there is a folder. */
export function cellRun(cell: Cell, session?: Session): Run {
  const folder = session?.folder;
  return {
    cell,
    scenario: cell.scenario,
    onReplicates: folder && ((simulated, first, replicates) => storeReplicates(folder, simulated, first, replicates)),
    onProgress: (share) => session?.progress(share, cell),
  };
}

/** The jobs that `simulateRuns` would do. */
export function runJobs(plans: Plans, runs: Iterable<Run>): Jobs {
  return { kind: "blocks", items: batches(plans, runs) };
}

/** Simulates the runs, and yields each cell with its run as it completes, in order. */
export async function* simulateRuns<Own extends Run>(
  session: BlockPlayer,
  runs: Iterable<Own>,
): AsyncGenerator<SimulatedCell & { run: Own }> {
  for await (const [{ run, input, simulated, keep }, result] of session.map("blocks", batches(session.plans, runs))) {
    const { partition, blocks } = simulated;
    for (const failure of result.failures) {
      if (!run.failures) throw new FatalFailure(run, failure);
      run.failures.add(run, failure, replicatesBy(partition));
      simulated.failed.push(failure);
    }
    keep(result.blocks);
    run.onReplicates?.(simulated, firstUnit(input.partition, input.firstBlock), result.replicates);
    free(result.replicates);
    run.onProgress?.(blocks.length / partition.blocks);
    run.onBlocks?.(simulated);
    if (blocks.length === partition.blocks) yield { ...simulated, run };
  }
}

/** How many replicates a cell has had, once this much of it is done. */
function replicatesBy(partition: Partition): number {
  return partition.unit === "task" ? 1 : firstUnit(partition, partition.blocks);
}

function* batches<Own extends Run>(plans: Plans, runs: Iterable<Own>): Generator<Batch<Own>> {
  for (const run of runs) {
    const { cell, scenario } = run;
    const plan = plans.plan(scenario);
    const partition = run.partition ?? partitionOf(plan);
    const tally = new Tally(plan, plans.registry);
    const blocks: Sums[] = [];
    const simulated = { cell, plan, partition, tally, blocks, failed: [] };
    const tasks = partition.units * (partition.unit === "task" ? 1 : scenario.tasks.count * scenario.rounds);
    const effort = taskEffort(plan) * tasks;
    const size = sharesHistory(partition, scenario)
      ? partition.blocks
      : Math.max(1, Math.floor((partition.blocks * BATCH_EFFORT) / effort));
    const byReplicate = run.onReplicates !== undefined && partition.unit === "replicate";
    const job = { scenario, partition, byReplicate, tolerated: run.failures ? tolerated(replicatesBy(partition)) : 0 };
    const sums = tally.sums.length * scenario.rounds;
    const values = byReplicate ? countValues(tally, scenario) : 0;
    const file = sums * partition.blocks > MOST_IN_MEMORY ? new SumsFile() : undefined;
    const keep = (whole: readonly Float64Array[]): void => {
      for (const block of whole) blocks.push(file?.store(block) ?? block);
    };
    if (goesSingly(values, sums, partition)) {
      for (const part of singly(job, keep)) yield { run, simulated, numbers: sums + values, ...part };
      continue;
    }
    for (let firstBlock = 0; firstBlock < partition.blocks; firstBlock += size) {
      const endBlock = Math.min(partition.blocks, firstBlock + size);
      const numbers = (endBlock - firstBlock) * (sums + (values * partition.units) / partition.blocks);
      yield { run, simulated, keep, numbers, input: { ...job, firstBlock, endBlock } };
    }
  }
}

/** A job for each replicate. Their sums are added up here in the order that one job would take, so no digit changes. */
function* singly(
  job: Omit<BlocksJob, "firstBlock" | "endBlock">,
  keep: Batch<Run>["keep"],
): Generator<Pick<Batch<Run>, "input" | "keep">> {
  const { partition } = job;
  const each = { ...partition, blocks: partition.units };
  let total: Float64Array | undefined;
  for (let unit = 0, block = 0; unit < partition.units; unit++) {
    const isLast = firstUnit(each, unit + 1) === firstUnit(partition, block + 1);
    if (isLast) block++;
    yield {
      input: { ...job, partition: each, firstBlock: unit, endBlock: unit + 1 },
      keep([own]): void {
        if (total) {
          addTo(total, 1, own);
          free([own]);
        }
        total ??= own;
        if (!isLast) return;
        keep([total]);
        total = undefined;
      },
    };
  }
}
