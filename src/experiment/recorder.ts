import type { MeasureParams } from "../analysis/measures/replayed.js";
import type { Address, Roots } from "../engine/address.js";
import type { RoundState } from "../engine/round-state.js";
import { runTask } from "../engine/run-task.js";
import { Task } from "../engine/task.js";
import type { Registry } from "../kernel/registry.js";
import { remembered } from "../kernel/remembered.js";
import type { TaskRecord } from "../records/task-record.js";
import { type Observer, playReplicate } from "./replicate.js";
import { Tally } from "./tally.js";

const spares = new WeakMap<Task, Task>();

/** A task's buffers serve many short replicates in turn, and so can those of its replays. */
function spareOf(task: Task): Task {
  return remembered(spares, task, () => new Task(task.plan));
}

/** Feeds tasks, and the replays that measures want of them, to a scenario's measures. */
export class Recorder implements Observer {
  readonly tally: Tally;
  /** The sums of the replicate last played, round after round. */
  readonly block: Float64Array;
  /** What the tasks have cost since these were last cleared, and the part of that which went on judges. */
  cost = 0;
  judgingCost = 0;
  /** If it is given: the part of that cost which went on each agent's first answers. */
  spent: Float64Array | undefined;
  /** Replays get buffers of their own, so that the task as run stays whole. */
  private readonly spare: Task | undefined;

  constructor(
    readonly task: Task,
    registry: Registry,
    params?: MeasureParams,
  ) {
    this.tally = new Tally(task.plan, registry, params);
    this.block = new Float64Array(task.plan.scenario.rounds * this.tally.sums.length);
    this.spare = this.tally.measures.some(({ interventions }) => interventions) ? spareOf(task) : undefined;
  }

  play(roots: Roots, replicate: number, firstTask = 0, endTask = this.task.plan.scenario.tasks.count): Float64Array {
    playReplicate(this.task, roots, replicate, { rounds: this.task.plan.scenario.rounds, firstTask, endTask }, this);
    return this.block;
  }

  add(record: TaskRecord, address: Address, state: RoundState): void {
    this.cost += record.cost;
    this.judgingCost += record.judgingCost;
    if (this.spent !== undefined) this.task.purse.addFirstAnswers(this.spent);
    if (this.spare !== undefined) this.addReplays(this.spare, record, address, state);
    this.tally.add(record);
  }

  endRound(round: number): void {
    const { sums } = this.tally;
    this.tally.flush();
    this.block.set(sums, round * sums.length);
    sums.fill(0);
  }

  /** This is a method of its own so that `add` does not allocate the closure on every call. */
  private addReplays(spare: Task, record: TaskRecord, address: Address, state: RoundState): void {
    this.tally.addReplays(record, (intervention) => runTask(spare, state, address, intervention));
  }
}
