import { armFailureIn } from "../experiment/arm-failure.js";
import { type Failure, ReplicateError } from "../experiment/replicate.js";
import { InputError } from "../kernel/input-error.js";
import type { Scenario } from "../scenario/schema.js";
import type { Run } from "./cells.js";
import { replayOptions, replayText } from "./replay-command.js";
import type { Setup } from "./setup.js";

const MOST_PERCENT = 1;

export interface FailureRow extends Failure {
  cell: Record<string, unknown>;
  /** The cell's number, as `replay` takes it. */
  cellIndex: number;
  /** The command that replays it; or the call, if the scenario or an extension was given as an object. */
  replay: string;
}

/** How many of a cell's replicates may fail. */
export function tolerated(replicates: number): number {
  return Math.floor((replicates * MOST_PERCENT) / 100);
}

/** The failed replicates of one call of a study. */
export class Failures {
  private readonly all: FailureRow[] = [];
  private readonly byRun = new WeakMap<Scenario, FailureRow[]>();

  constructor(private readonly setup: Setup) {}

  get rows(): FailureRow[] {
    return this.all.toSorted((a, b) => a.cellIndex - b.cellIndex);
  }

  /** Throws once too many of the run's `replicates` have failed. */
  add(run: Run, failure: Failure, replicates: number): void {
    const { cell, scenario } = run;
    const replay = replayText(this.setup, replayOptions(run, failure, this.setup.options));
    if (failure.breach) throw stopFor(failure, replay);
    const row = { cell: cell.values, cellIndex: cell.index, ...failure, replay };
    const own = this.byRun.get(scenario) ?? [];
    this.byRun.set(scenario, own);
    this.all.push(row);
    if (own.push(row) <= tolerated(replicates)) return;
    const count = `${own.length} so far, of ${replicates}`;
    throw new Error(
      `more than ${MOST_PERCENT}% of the replicates of cell ${cell.index} failed (${count}). ` +
        `The first: ${own[0].message}. Replay it with: ${own[0].replay}`,
    );
  }
}

/** Stops a study whose result has no table of failed replicates. */
export class FatalFailure extends Error {
  constructor(
    readonly run: Run,
    readonly failure: Failure,
  ) {
    super(`a replicate failed: ${failure.message}`);
  }
}

/** Adds the replay command to a `FatalFailure`, or to the failure of an arm. Any other error stays as it is. */
export function withReplay(error: unknown, setup: Setup): unknown {
  const { options: given, design } = setup;
  const arm = armFailureIn(error);
  if (arm) {
    const { scenario, streams, failure } = arm;
    // Whichever cell it came from, it is written out as a variant of the first.
    const options = replayOptions({ cell: design.cell(0), scenario }, failure, given);
    const replay = replayText(setup, { ...options, replicates: given.replicates, streams });
    return stopFor(failure, replay);
  }
  if (error instanceof ReplicateError && error.failure.breach) return new InputError(error.failure.message);
  if (!(error instanceof FatalFailure)) return error;
  const replay = replayText(setup, replayOptions(error.run, error.failure, given));
  return stopFor(error.failure, replay);
}

function stopFor({ message, breach }: Failure, replay: string): Error {
  const text = `${message}. Replay it with: ${replay}`;
  return breach ? new InputError(text) : new Error(`a replicate failed: ${text}`);
}
