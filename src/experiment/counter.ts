import type { Quantity } from "../analysis/measures/measure.js";
import { type Roots, rootsOf } from "../engine/address.js";
import { compile } from "../engine/compile.js";
import type { Plan } from "../engine/plan.js";
import { Task } from "../engine/task.js";
import { free } from "../kernel/large-arrays.js";
import type { Scenario } from "../scenario/schema.js";
import type { Plans } from "./plans.js";
import { Recorder } from "./recorder.js";

/** For each cached plan in which a replicate has failed, the fresh task that this and later jobs use instead. */
const replacements = new WeakMap<Plan, Task>();

/** Plays replicates of one scenario, and counts only those that end. */
export class Counter {
  /** How many values of its own a replicate gives: none, unless they are asked for. */
  readonly valueCount: number;
  private readonly recorder: Recorder;
  private readonly roots: Roots;
  private readonly quantities: Quantity[][];

  constructor(
    private readonly scenario: Scenario,
    private readonly plans: Plans,
    private readonly withValues: boolean,
  ) {
    this.recorder = new Recorder(replacements.get(plans.plan(scenario)) ?? plans.task(scenario), plans.registry);
    const { measures } = this.recorder.tally;
    this.roots = rootsOf(scenario.seed);
    this.quantities = withValues ? measures.map((measure) => measure.quantities().filter(({ hidden }) => !hidden)) : [];
    this.valueCount = scenario.rounds * this.quantities.flat().length;
  }

  /** The length of a block. */
  get size(): number {
    return this.recorder.block.length;
  }

  /**
   * Adds a replicate's sums to the block, and fills `values` with its own value of each shown quantity, round after
   * round. If it throws, the block is unchanged, and this counter must be replaced.
   */
  count(block: Float64Array, values: Float64Array, replicate: number, firstTask: number, endTask: number): void {
    const { recorder, quantities } = this;
    const own = recorder.play(this.roots, replicate, firstTask, endTask);
    for (let at = 0, round = 0; at < values.length; round++) {
      for (let group = 0; group < quantities.length; group++) {
        const sums = recorder.tally.sumsOf(group, own, round);
        for (const quantity of quantities[group]) values[at++] = quantity.value(sums);
      }
    }
    for (let k = 0; k < own.length; k++) block[k] += own[k];
  }

  /** Ends its use. */
  free(): void {
    free([this.recorder.block]);
  }

  /** Any extension, dynamic, buffer or measure may have been left halfway through a task, so all are made anew. */
  renewed(): Counter {
    const { scenario, plans } = this;
    replacements.set(plans.plan(scenario), new Task(compile(scenario, plans.registry)));
    return new Counter(scenario, plans, this.withValues);
  }
}
