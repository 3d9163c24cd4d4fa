import type { Simulate, StudyRequest } from "../../analysis/inference/power/solver.js";
import { emptyTally, mergeTally, type StudyCounts } from "../../analysis/inference/power/tally.js";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { Plans } from "../../experiment/plans.js";
import { type Experiment, rowEffort, type StudiesJob } from "../../experiment/studies.js";

/** A job takes a fraction of a second. Batches depend on the scenario alone, so sums do not depend on the workers. */
export const BATCH_EFFORT = 1e7;
/** What fitting a model at every size adds, for each arm's row. */
const FIT_EFFORT = 2000;
/** What it takes to draw an arm's row from a pool, and to test it. */
const POOLED_EFFORT = 12;

export const SIMULATIONS = 2000;
export const MAX_SIZE = { tasks: 100_000, replicates: 1000 };
/** The number of each purpose's first study, so that no estimate reuses the studies that led to it. The curve's is 0. */
export const FIRST_STUDY = { budget: 1e7, assurance: 2e7, search: 3e7, narrowing: 4e7, pool: 5e7 };

export type OnShare = (share: number) => void;

export function isCostly({ hypotheses }: Experiment, { registry }: Plans): boolean {
  return hypotheses.some(({ test }) => registry.get<Test>("test", test).costly);
}

/** The work of playing one row in every arm. */
export function engineEffort({ arms, unit }: Experiment, plans: Plans): number {
  return arms.reduce((sum, { scenario }) => sum + rowEffort(plans.plan(scenario), unit), 0);
}

export function effortPerRow(experiment: Experiment, plans: Plans): number {
  const { arms, pool } = experiment;
  const fits = isCostly(experiment, plans) ? FIT_EFFORT * arms.length : 0;
  return fits + (pool ? POOLED_EFFORT * arms.length : engineEffort(experiment, plans));
}

/** What does the jobs of simulated studies: a session's workers or, in a dry run, a formula. */
export interface StudyRunner {
  readonly plans: Plans;
  map<Item extends { input: StudiesJob }>(kind: "studies", items: Iterable<Item>): AsyncIterable<[Item, StudyCounts]>;
}

/** Some studies of one experiment. */
export interface StudyRun extends Omit<StudyRequest, "tasksAhead"> {
  readonly experiment: Experiment;
}

/** Simulates the runs side by side on the runner. `onRows` is told of the rows per arm as they are done. */
export async function simulateAll(
  runner: StudyRunner,
  runs: readonly StudyRun[],
  onRows: (rows: number) => void = () => {},
): Promise<StudyCounts[]> {
  const tallies = runs.map(({ sizes, experiment }) => emptyTally(sizes, experiment.hypotheses.length));
  for await (const [{ run, input }, part] of runner.map("studies", batches(runs, runner.plans))) {
    mergeTally(tallies[run], part);
    onRows((input.end - input.first) * input.sizes[input.sizes.length - 1]);
  }
  return tallies;
}

/** `onProgress` is told what share of the expected work is done. Studies are numbered from `offset`. */
export function simulator(runner: StudyRunner, experiment: Experiment, onProgress: OnShare, offset = 0): Simulate {
  let done = 0;
  return async ({ first, count, sizes, tasksAhead }) => {
    const expected = done + count * sizes[sizes.length - 1] + tasksAhead;
    const [tally] = await simulateAll(runner, [{ experiment, first: offset + first, count, sizes }], (rows) => {
      done += rows;
      onProgress(done / expected);
    });
    return tally;
  };
}

export function* batches(runs: readonly StudyRun[], plans: Plans): Generator<{ run: number; input: StudiesJob }> {
  for (const [run, { experiment, first: start, count, sizes }] of runs.entries()) {
    const perBatch = Math.max(
      1,
      Math.floor(BATCH_EFFORT / (effortPerRow(experiment, plans) * sizes[sizes.length - 1])),
    );
    for (let first = start; first < start + count; first += perBatch) {
      yield { run, input: { experiment, first, end: Math.min(start + count, first + perBatch), sizes } };
    }
  }
}

/** Reports the progress of one part of some work, which spans `from` to `to` of the whole. */
export function stretch(onProgress: OnShare, from: number, to: number): OnShare {
  return (share) => onProgress(from + (to - from) * share);
}
