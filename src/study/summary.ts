import { type Estimate, estimateAll } from "../inference/monte-carlo.js";
import type { Quantity } from "../measures/measure.js";
import type { Stage } from "../records/task-record.js";
import type { ResultFolder } from "../runner/folder.js";
import type { SimulatedCell } from "./cells.js";

interface Subject {
  metric: string;
  stage: Stage | null;
  round: number | null;
  agent: string | null;
}

export interface SummaryRow extends Subject, Estimate {
  cell: Record<string, unknown>;
  /** The number of independent units: replicates, or the tasks of a lone replicate. */
  n: number;
  /** The measure it belongs to. */
  group: string;
  /** Set when the decision used knowledge that no real group has. */
  oracle?: true;
}

function subjectOf({ metric, stage, agent }: Quantity, round: number, rounds: number): Subject {
  return { metric, stage: stage ?? null, round: rounds > 1 ? round : null, agent: agent ?? null };
}

export function summarise({ cell, plan, tally, partition, blocks }: SimulatedCell): SummaryRow[] {
  const { rounds } = plan.scenario;
  const label = plan.protocol.oracle ? { oracle: true as const } : {};
  return tally.groups.flatMap((group, position) => {
    const quantities = tally.quantities(position);
    return Array.from({ length: rounds }, (_, round) => {
      const sums = blocks.map((block) => tally.sumsOf(position, block, round));
      return estimateAll(quantities, sums).map((estimate, k) => ({
        cell: cell.values,
        ...subjectOf(quantities[k], round, rounds),
        ...estimate,
        n: partition.units,
        group,
        ...label,
      }));
    }).flat();
  });
}

/** Adds each replicate's own values to the folder, one row a value. */
export function storeReplicates(
  folder: ResultFolder,
  { cell, plan, tally }: SimulatedCell,
  first: number,
  replicates: readonly Float64Array[],
): void {
  const quantities = tally.groups.flatMap((_, group) => tally.quantities(group));
  replicates.forEach((values, offset) => {
    const rows = Array.from(values, (value, k) => ({
      ...cell.values,
      replicate: first + offset,
      ...subjectOf(quantities[k % quantities.length], Math.floor(k / quantities.length), plan.scenario.rounds),
      value: Number.isFinite(value) ? value : null,
    }));
    folder.append("replicates", rows);
  });
}
