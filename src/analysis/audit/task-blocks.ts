import { InputError } from "../../kernel/input-error.js";
import { MOST_ROUNDS } from "../../records/layout.js";
import { estimateAll } from "../inference/monte-carlo.js";
import type { LoggedTask } from "../logs/task-rows.js";
import type { Quantity } from "../measures/measure.js";
import type { SummaryRow } from "../rows.js";
import { MOST_BLOCKS } from "./answers-blocks.js";

interface Round {
  readonly round: number;
  /** Its replicates, or the tasks of a lone replicate. */
  readonly units: number;
  /** The sums of its independent blocks, by their number among all the log's blocks. */
  readonly blocks: Map<number, Float64Array>;
}

/** A measure's sums by round and independent block: of replicates, or of a lone replicate's tasks. */
export class TaskBlocks {
  readonly unit: "replicate" | "task";
  readonly rounds: Round[];
  readonly count: number;
  /** Reports tell cells apart by identity, so all rows share this one. */
  readonly cell: SummaryRow["cell"] = {};
  /** Per task: the sums that it adds to. */
  readonly sums: Float64Array[];

  constructor(tasks: readonly LoggedTask[], size: number) {
    this.unit = tasks.some(({ replicate }) => replicate > 0) ? "replicate" : "task";
    const unitOf = (task: LoggedTask): number => (this.unit === "task" ? task.name : task.replicate);
    const present = new Map<number, Set<number>>();
    for (const task of tasks) present.set(task.round, (present.get(task.round) ?? new Set<number>()).add(unitOf(task)));
    const numbers = [...present.keys()].sort((a, b) => a - b);
    if (numbers[numbers.length - 1] - numbers[0] >= MOST_ROUNDS) {
      throw new InputError(`the log spans more than ${MOST_ROUNDS} rounds: number them 0, 1, 2, …`);
    }
    const sorted = numbers.map((round) => [...(present.get(round) as Set<number>)].sort((a, b) => a - b));
    this.count = Math.min(MOST_BLOCKS, Math.max(...sorted.map(({ length }) => length)));
    this.rounds = numbers.map((round, at) => ({ round, units: sorted[at].length, blocks: new Map() }));

    // A unit that comes back in a later round stays in its block, since its rounds are not independent.
    const blockOf = new Map<number, number>();
    for (const units of sorted.toSorted((a, b) => b.length - a.length)) {
      for (const [place, unit] of units.entries()) {
        if (!blockOf.has(unit)) blockOf.set(unit, Math.ceil(((place + 1) * this.count) / units.length) - 1);
      }
    }
    const byNumber = new Map(this.rounds.map((round) => [round.round, round.blocks]));
    this.sums = tasks.map((task) => {
      const blocks = byNumber.get(task.round) as Round["blocks"];
      const block = blockOf.get(unitOf(task)) as number;
      if (!blocks.has(block)) blocks.set(block, new Float64Array(size));
      return blocks.get(block) as Float64Array;
    });
  }

  /** One round's rows, as a simulated run has them. */
  rows(group: string, quantities: readonly Quantity[], { round, units, blocks }: Round): SummaryRow[] {
    return estimateAll(quantities, [...blocks.values()]).map(({ estimate, se, lower, upper, reason }, k) => ({
      cell: this.cell,
      metric: quantities[k].metric,
      stage: quantities[k].stage ?? null,
      round: this.rounds.length > 1 ? round : null,
      agent: quantities[k].agent ?? null,
      ...{ estimate, se, lower, upper, n: units, group },
      ...(se === null && { reason: reason?.replace("one replicate", `one ${this.unit}`) }),
    }));
  }

  get note(): string {
    if (this.unit === "replicate") return "Intervals are over replicates.";
    return this.rounds.length > 1
      ? "Intervals are over the tasks of each round. They hold for this run's history, and leave out how another run would differ."
      : "Intervals are over tasks.";
  }
}
