import type { Address, Roots } from "../engine/address.js";
import type { RoundState } from "../engine/round-state.js";
import { openingState, runTask } from "../engine/run-task.js";
import type { Task } from "../engine/task.js";
import { isBreach } from "../kernel/extension-checks.js";
import { AS_RUN } from "../records/intervention.js";
import type { TaskRecord } from "../records/task-record.js";

export interface Observer {
  add(record: TaskRecord, address: Address, state: RoundState): void;
  endRound?(round: number): void;
}

/** The part of a replicate to play: its first `rounds`, and of each the tasks from `firstTask` up to `endTask`. */
interface Stretch {
  readonly rounds: number;
  readonly firstTask: number;
  readonly endTask: number;
}

/** The task at which a replicate threw an error, and the error's message. */
export interface Failure {
  readonly replicate: number;
  readonly round: number;
  readonly task: number;
  readonly message: string;
  /** An extension broke its contract, which stops the study however seldom it happens. */
  readonly breach?: true;
}

export function failureOf(error: unknown, place: Pick<Failure, "replicate" | "round" | "task">): Failure {
  const message = error instanceof Error ? error.message : String(error);
  return { ...place, message, ...(isBreach(error) && { breach: true }) };
}

export class ReplicateError extends Error {
  constructor(
    readonly failure: Failure,
    cause: unknown,
  ) {
    const { replicate, round, task, message } = failure;
    super(`${message} (replay it with --replicate ${replicate} --round ${round} --task ${task})`, { cause });
  }
}

/** Plays one replicate, and returns the state with which its next round, if it has one, would open. */
export function playReplicate(
  task: Task,
  roots: Roots,
  replicate: number,
  { rounds, firstTask, endTask }: Stretch,
  observer: Observer,
): RoundState {
  const { mechanisms, scenario } = task.plan;
  const address: Address = { roots, replicate, round: 0, task: 0 };
  try {
    const state = openingState(task.plan, roots, replicate);
    for (let round = 0; round < rounds; round++) {
      playRound(task, state, address, firstTask, endTask, observer);
      observer.endRound?.(round);
      if (round + 1 === scenario.rounds) break;
      // A failure between rounds is reported at the next round's first task, since replaying that task meets it.
      address.round++;
      address.task = 0;
      for (const mechanism of mechanisms) mechanism.update?.(state, round);
    }
    return state;
  } catch (cause) {
    throw new ReplicateError(failureOf(cause, { replicate, round: address.round, task: address.task }), cause);
  }
}

/** Plays the tasks on which the one at `address` depends, and returns the state in which to play it. */
export function playUpTo(task: Task, address: Address): RoundState {
  const { roots, replicate, round } = address;
  const unseen = { add: () => undefined };
  const before = { rounds: round, firstTask: 0, endTask: task.plan.scenario.tasks.count };
  const state = playReplicate(task, roots, replicate, before, unseen);
  playRound(task, state, { ...address }, address.task, address.task, unseen);
  return state;
}

function playRound(
  task: Task,
  state: RoundState,
  address: Address,
  from: number,
  to: number,
  observer: Observer,
): void {
  const { mechanisms, sequential } = task.plan;
  // If tasks wait in a shared queue, the earlier ones are played too, but not measured.
  for (let index = sequential ? 0 : from; index < to; index++) {
    address.task = index;
    const record = runTask(task, state, address, AS_RUN);
    for (let k = 0; k < mechanisms.length; k++) mechanisms[k].observe?.(task);
    if (index >= from) observer.add(record, address, state);
  }
}
