import { estimateAll } from "../inference/monte-carlo.js";
import type { Estimate, Finding, Subject } from "../measures/measure.js";
import type { Stage } from "../records/task-record.js";
import type { ResultFolder } from "../runner/folder.js";
import type { SimulatedCell } from "./cells.js";

interface SubjectColumns {
  metric: string;
  stage: Stage | null;
  round: number | null;
  agent: string | null;
}

export interface SummaryRow extends SubjectColumns, Estimate {
  cell: Record<string, unknown>;
  /** The number of independent units: replicates, or the tasks of a lone replicate. */
  n: number;
  /** The measure it belongs to. */
  group: string;
  /** Set when it used knowledge that no real group or experimenter has. */
  oracle?: true;
  /** Some metrics say more about their subject, such as a `threshold` or a `channel`. */
  [label: string]: unknown;
}

function subjectOf({ metric, stage, agent }: Subject, round: number, rounds: number): SubjectColumns {
  return { metric, stage: stage ?? null, round: rounds > 1 ? round : null, agent: agent ?? null };
}

export function summarise({ cell, plan, tally, partition, blocks }: SimulatedCell): SummaryRow[] {
  const { rounds } = plan.scenario;
  const oracle = plan.protocol.oracle ? { oracle: true as const } : {};
  return tally.measures.flatMap((measure, group) => {
    const quantities = measure.quantities();
    return Array.from({ length: rounds }, (_, round) => {
      const sums = blocks.map((block) => tally.sumsOf(group, block, round));
      const all = estimateAll(quantities, sums).map((estimate, k): Finding => ({ ...quantities[k], ...estimate }));
      const findings = (measure.finish?.(all) ?? all).filter((finding) => !("hidden" in finding && finding.hidden));
      return findings.map(({ estimate, se, lower, upper, reason, labels, ...subject }) => ({
        cell: cell.values,
        ...subjectOf(subject, round, rounds),
        ...{ estimate, se, lower, upper, n: partition.units, group: tally.groups[group] },
        ...(se === null && { reason }),
        ...labels,
        ...oracle,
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
  const quantities = tally.measures.flatMap((measure) => measure.quantities()).filter(({ hidden }) => !hidden);
  replicates.forEach((values, offset) => {
    const rows = Array.from(values, (value, k) => ({
      ...cell.values,
      replicate: first + offset,
      ...subjectOf(quantities[k % quantities.length], Math.floor(k / quantities.length), plan.scenario.rounds),
      labels: quantities[k % quantities.length].labels,
      value: Number.isFinite(value) ? value : null,
    }));
    folder.append("replicates", rows);
  });
}
