import type { Measure, MeasureExtension } from "../analysis/measures/measure.js";
import type { MeasureParams } from "../analysis/measures/replayed.js";
import type { Plan } from "../engine/plan.js";
import { ExtensionChecks } from "../kernel/extension-checks.js";
import type { Registry } from "../kernel/registry.js";
import type { Intervention } from "../records/intervention.js";
import type { TaskRecord } from "../records/task-record.js";

/** A block's sums, round after round. They are read only in parts, and so need not be in memory. */
export interface Sums {
  readonly length: number;
  subarray(start: number, end: number): Float64Array;
}

export function allOf(block: Sums): Float64Array {
  return block.subarray(0, block.length);
}

/** The measures that a scenario asks for, side by side in one vector of sums. */
export class Tally {
  /** The sums of the round being played. */
  readonly sums: Float64Array;
  readonly groups: readonly string[];
  readonly measures: readonly Measure[];
  private readonly starts: readonly number[];
  private readonly views: readonly Float64Array[];

  constructor({ scenario, layout }: Plan, registry: Registry, params: MeasureParams = {}) {
    const extensions = scenario.measures
      ? [...new Set(scenario.measures)].map((name) => registry.get<MeasureExtension>("measure", name))
      : registry.all<MeasureExtension>("measure").filter((extension) => extension.byDefault?.(layout));
    this.groups = extensions.map(({ name }) => name);
    this.measures = extensions.map((extension) => extension.compile(params, layout));
    expectDistinctRows(extensions, this.measures);
    const starts = [0];
    for (const { size } of this.measures) starts.push(starts[starts.length - 1] + size);
    this.starts = starts;
    this.sums = new Float64Array(starts[this.measures.length]);
    this.views = this.groups.map((_, group) => this.sumsOf(group, this.sums, 0));
  }

  add(record: TaskRecord): void {
    const { measures, views } = this;
    for (let k = 0; k < measures.length; k++) measures[k].add(record, views[k]);
  }

  /** Plays and hands over the counterfactuals that the measures want of this task. */
  addReplays(record: TaskRecord, replay: (intervention: Intervention) => TaskRecord): void {
    for (const measure of this.measures) {
      const wanted = measure.interventions?.(record);
      if (wanted === undefined) continue;
      for (let position = 0; position < wanted.length; position++) {
        measure.addReplay?.(position, replay(wanted[position]), record);
      }
    }
  }

  flush(): void {
    for (let k = 0; k < this.measures.length; k++) this.measures[k].flush?.(this.views[k]);
  }

  /** One group's sums for all the rounds of a block, round after round. */
  historyOf(group: number, block: Sums): Float64Array {
    const { size } = this.measures[group];
    const rounds = block.length / this.sums.length;
    const history = new Float64Array(rounds * size);
    for (let round = 0; round < rounds; round++) history.set(this.sumsOf(group, block, round), round * size);
    return history;
  }

  /** One group's sums for one round, out of a block that holds round after round. */
  sumsOf(group: number, block: Sums, round: number): Float64Array {
    const start = round * this.sums.length;
    return block.subarray(start + this.starts[group], start + this.starts[group + 1]);
  }
}

/** Result files and contrasts find a value by what it is about, so a user's measure may not repeat another's subject. */
function expectDistinctRows(extensions: readonly MeasureExtension[], measures: readonly Measure[]): void {
  if (!extensions.some(({ outside }) => outside)) return;
  const givers = new Map<string, MeasureExtension>();
  for (const [group, extension] of extensions.entries()) {
    for (const { metric, stage, agent, round, labels = {}, hidden } of measures[group].quantities()) {
      if (hidden) continue;
      const subject = JSON.stringify([metric, stage, agent, round, Object.entries(labels).sort()]);
      const earlier = givers.get(subject);
      givers.set(subject, extension);
      if (!earlier || !(earlier.outside || extension.outside)) continue;
      const [own, other] = extension.outside ? [extension, earlier] : [earlier, extension];
      const clash = own === other ? " twice" : `, as the measure "${other.name}" does`;
      throw new ExtensionChecks(own).fault(
        `it gives the metric ${metric}${clash}. Give each a name or labels of its own`,
      );
    }
  }
}
