import type { Quantity } from "../measures/measure.js";
import { type Address, type Roots, rootsOf } from "../model/address.js";
import { compile, type Plan } from "../model/plan.js";
import type { RoundState } from "../model/round-state.js";
import { runTask } from "../model/run-task.js";
import { Task } from "../model/task.js";
import type { TaskRecord } from "../records/task-record.js";
import type { Scenario } from "../scenario/schema.js";
import type { Plans } from "./plans.js";
import { type Observer, playReplicate } from "./replicate.js";
import { Tally } from "./tally.js";

/** What stands in for a kept plan and its buffers, once a replicate has failed in them. Later jobs look here too. */
const replacements = new WeakMap<Plan, Task>();

/** Plays replicates of one scenario, and counts only those that end. */
export class Counter implements Observer {
  /** The latest replicate's own value of each shown quantity, round after round, if asked for. */
  readonly values: Float64Array;
  /** The latest replicate's sums, round after round. */
  private readonly own: Float64Array;
  private readonly task: Task;
  /** Replays get buffers of their own, so that the task as run stays whole. */
  private readonly spare: Task | undefined;
  private readonly tally: Tally;
  private readonly roots: Roots;
  private readonly quantities: Quantity[][];

  constructor(
    private readonly scenario: Scenario,
    private readonly plans: Plans,
    private readonly withValues: boolean,
  ) {
    this.task = replacements.get(plans.plan(scenario)) ?? plans.task(scenario);
    this.tally = new Tally(this.task.plan, plans.registry);
    const { measures, sums } = this.tally;
    this.spare = measures.some(({ interventions }) => interventions) ? new Task(this.task.plan) : undefined;
    this.roots = rootsOf(scenario.seed);
    this.quantities = withValues ? measures.map((measure) => measure.quantities().filter(({ hidden }) => !hidden)) : [];
    this.own = new Float64Array(scenario.rounds * sums.length);
    this.values = new Float64Array(scenario.rounds * this.quantities.flat().length);
  }

  /** The length of a block. */
  get size(): number {
    return this.own.length;
  }

  /** Adds a replicate's sums to the block. If it throws, the block is as it was, and this counter is spent. */
  count(block: Float64Array, replicate: number, firstTask: number, endTask: number): void {
    const { own } = this;
    playReplicate(this.task, this.roots, replicate, { rounds: this.scenario.rounds, firstTask, endTask }, this);
    for (let k = 0; k < own.length; k++) block[k] += own[k];
  }

  /** Any extension, dynamic, buffer or measure may have been left halfway through a task, so all are made anew. */
  renewed(): Counter {
    const { scenario, plans } = this;
    replacements.set(plans.plan(scenario), new Task(compile(scenario, plans.registry)));
    return new Counter(scenario, plans, this.withValues);
  }

  add(record: TaskRecord, address: Address, state: RoundState): void {
    if (this.spare !== undefined) this.addReplays(this.spare, record, address, state);
    this.tally.add(record);
  }

  endRound(round: number): void {
    const { tally, values } = this;
    const { sums } = tally;
    tally.flush();
    let at = (round * values.length) / this.scenario.rounds;
    for (let group = 0; group < this.quantities.length; group++) {
      const its = tally.sumsOf(group, sums, 0);
      for (const quantity of this.quantities[group]) values[at++] = quantity.value(its);
    }
    this.own.set(sums, round * sums.length);
    sums.fill(0);
  }

  private addReplays(spare: Task, record: TaskRecord, address: Address, state: RoundState): void {
    this.tally.addReplays(record, (intervention) => runTask(spare, state, address, intervention));
  }
}
