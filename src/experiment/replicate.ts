import type { Address, Roots } from "../model/address.js";
import { openingState, type RoundState } from "../model/round-state.js";
import { runTask } from "../model/run-task.js";
import type { Task } from "../model/task.js";
import { AS_RUN } from "../records/intervention.js";
import type { TaskRecord } from "../records/task-record.js";

export interface Observer {
  add(record: TaskRecord, address: Address, state: RoundState): void;
  endRound?(round: number): void;
}

/** The part of a replicate to play: its first `rounds`, and of each the tasks from `firstTask` up to `endTask`. */
export interface Stretch {
  readonly rounds: number;
  readonly firstTask: number;
  readonly endTask: number;
}

/** Plays one replicate, and returns the state with which its next round would open. */
export function playReplicate(
  task: Task,
  roots: Roots,
  replicate: number,
  { rounds, firstTask, endTask }: Stretch,
  observer: Observer,
): RoundState {
  const { dynamics } = task.plan;
  const state = openingState(task.plan, roots, replicate);
  const address: Address = { roots, replicate, round: 0, task: 0 };
  try {
    for (; address.round < rounds; address.round++) {
      playRound(task, state, address, firstTask, endTask, observer);
      observer.endRound?.(address.round);
      for (const dynamic of dynamics) dynamic.update?.(state, address.round);
    }
  } catch (cause) {
    const place = `--replicate ${replicate} --round ${address.round} --task ${address.task}`;
    throw new Error(`${(cause as Error).message} (replay it with ${place})`, { cause });
  }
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
  const { dynamics } = task.plan;
  for (let index = from; index < to; index++) {
    address.task = index;
    const record = runTask(task, state, address, AS_RUN);
    for (let k = 0; k < dynamics.length; k++) dynamics[k].observe?.(task);
    observer.add(record, address, state);
  }
}
