import { InputError, keyedMessage } from "../kernel/input-error.js";
import { simulateBlocks } from "./blocks.js";
import { surveyStudy } from "./logs/survey.js";
import { writeLedgerPiece } from "./logs/write-ledger.js";
import { writeLogs } from "./logs/write-logs.js";
import { writeSystem } from "./logs/write-system.js";
import type { Plans } from "./plans.js";
import { simulateRows } from "./pool-rows.js";
import { ReplicateError } from "./replicate.js";
import { simulateStudies } from "./studies.js";
import { runTrial } from "./trial.js";

/** Everything a worker can be asked to do. Each is a pure function of plain data. */
const JOBS = {
  blocks: simulateBlocks,
  ledger: writeLedgerPiece,
  logs: writeLogs,
  rows: simulateRows,
  studies: simulateStudies,
  survey: surveyStudy,
  system: writeSystem,
  trial: runTrial,
};

export type JobKind = keyof typeof JOBS;
export type JobInput<Kind extends JobKind> = Parameters<(typeof JOBS)[Kind]>[0];
export type JobResult<Kind extends JobKind> = ReturnType<(typeof JOBS)[Kind]>;

export interface Job {
  readonly kind: JobKind;
  readonly input: unknown;
}

/** A fault of input is returned as data, since a thrown error loses its class on the way from a worker. */
export type JobAnswer = { readonly result: unknown } | { readonly fault: string };

export function executeJob({ kind, input }: Job, plans: Plans): JobAnswer {
  try {
    return { result: JOBS[kind](input as never, plans) };
  } catch (error) {
    if (error instanceof ReplicateError && error.failure.breach) return { fault: error.message };
    if (!(error instanceof InputError)) throw error;
    return { fault: keyedMessage(error) };
  }
}
