import { estimateAll } from "../inference/monte-carlo.js";
import type { Estimate, Finding, History, Quantity, Subject } from "../measures/measure.js";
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

function subjectOf({ metric, stage, agent, round }: Subject, itsRound: number | null): SubjectColumns {
  return { metric, stage: stage ?? null, round: round ?? itsRound, agent: agent ?? null };
}

function findingsOf(measure: History, quantities: readonly Quantity[], blocks: readonly Float64Array[]): Finding[] {
  const all = estimateAll(quantities, blocks).map((estimate, k): Finding => ({ ...quantities[k], ...estimate }));
  return (measure.finish?.(all) ?? all).filter((finding) => !("hidden" in finding && finding.hidden));
}

export function summarise({ cell, plan, tally, partition, blocks }: SimulatedCell): SummaryRow[] {
  const { rounds } = plan.scenario;
  const oracle = plan.protocol.oracle ? { oracle: true as const } : {};
  return tally.measures.flatMap((measure, group) => {
    const rowsOf = (findings: Finding[], round: number | null): SummaryRow[] =>
      findings.map(({ estimate, se, lower, upper, reason, labels, ...subject }) => ({
        cell: cell.values,
        ...subjectOf(subject, round),
        ...{ estimate, se, lower, upper, n: partition.units, group: tally.groups[group] },
        ...(se === null && { reason }),
        ...labels,
        ...oracle,
      }));
    const quantities = measure.quantities();
    const byRound = Array.from({ length: rounds }, (_, round) => {
      const sums = blocks.map((block) => tally.sumsOf(group, block, round));
      return rowsOf(findingsOf(measure, quantities, sums), rounds > 1 ? round : null);
    });
    const { history } = measure;
    const histories = history && blocks.map((block) => tally.historyOf(group, block));
    return [
      ...byRound.flat(),
      ...(histories ? rowsOf(findingsOf(history, history.quantities(), histories), null) : []),
    ];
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
      ...subjectOf(
        quantities[k % quantities.length],
        plan.scenario.rounds > 1 ? Math.floor(k / quantities.length) : null,
      ),
      labels: quantities[k % quantities.length].labels,
      value: Number.isFinite(value) ? value : null,
    }));
    folder.append("replicates", rows);
  });
}
