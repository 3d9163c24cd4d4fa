import type { StudyRequest } from "../../analysis/inference/power/solver.js";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { JobInput, JobResult } from "../../experiment/jobs.js";
import type { Plans } from "../../experiment/plans.js";
import { type Experiment, rowEffort } from "../../experiment/studies.js";

/** A job takes a fraction of a second. Batches depend on the scenario alone, so sums do not depend on the workers. */
export const BATCH_EFFORT = 1e7;
/** What fitting a model at every size adds, for each arm's row. */
const FIT_EFFORT = 2000;
/** What it takes to draw an arm's row from a pool, and to test it. */
export const POOLED_EFFORT = 12;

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
  map<Kind extends "studies" | "rows", Item extends { input: JobInput<Kind> }>(
    kind: Kind,
    items: Iterable<Item>,
  ): AsyncIterable<[Item, JobResult<Kind>]>;
}

/** Some studies of one experiment. */
export interface StudyRun extends Omit<StudyRequest, "tasksAhead"> {
  readonly experiment: Experiment;
}
