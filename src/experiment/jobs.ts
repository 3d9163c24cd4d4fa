import { simulateBlocks } from "./blocks.js";
import type { Plans } from "./plans.js";
import { simulateStudies } from "./studies.js";
import { runTrial } from "./trial.js";

/** Everything a worker can be asked to do. Each is a pure function of plain data. */
const JOBS = {
  blocks: simulateBlocks,
  studies: simulateStudies,
  trial: runTrial,
};

export type JobKind = keyof typeof JOBS;
export type JobInput<Kind extends JobKind> = Parameters<(typeof JOBS)[Kind]>[0];
export type JobResult<Kind extends JobKind> = ReturnType<(typeof JOBS)[Kind]>;

export interface Job {
  readonly kind: JobKind;
  readonly input: unknown;
}

export function executeJob({ kind, input }: Job, plans: Plans): unknown {
  return JOBS[kind](input as never, plans);
}
