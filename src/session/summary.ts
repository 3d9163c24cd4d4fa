import { findingsOf } from "../analysis/inference/monte-carlo.js";
import type { Finding, Subject } from "../analysis/measures/measure.js";
import type { SubjectColumns, SummaryRow } from "../analysis/rows.js";
import type { ResultFolder } from "../runner/folder.js";
import type { SimulatedCell } from "./cells.js";

function subjectOf({ metric, stage, agent, round }: Subject, itsRound: number | null): SubjectColumns {
  return { metric, stage: stage ?? null, round: round ?? itsRound, agent: agent ?? null };
}

/** Part of a summary: one group of measures, or all; in one round, and its history. */
export interface SummaryPart {
  readonly group?: string;
  readonly round: number;
}

export function summarise(simulated: SimulatedCell, part?: SummaryPart): SummaryRow[] {
  const { cell, plan, tally, partition, blocks } = simulated;
  const failed = simulated.failed?.length ?? 0;
  const { rounds } = plan.scenario;
  const oracle = plan.isOracle ? { oracle: true as const } : {};
  return tally.measures.flatMap((measure, group) => {
    if (part?.group !== undefined && part.group !== tally.groups[group]) return [];
    const rowsOf = (findings: Finding[], round: number | null): SummaryRow[] =>
      findings
        .filter((finding) => !("hidden" in finding && finding.hidden))
        .map(({ estimate, se, lower, upper, reason, labels, ...subject }) => ({
          cell: cell.values,
          ...subjectOf(subject, round),
          ...{ estimate, se, lower, upper, n: partition.units - failed, group: tally.groups[group] },
          ...(failed > 0 && { failed }),
          ...(se === null && { reason }),
          ...labels,
          ...oracle,
        }));
    const quantities = measure.quantities();
    const byRound = Array.from({ length: rounds }, (_, round) => {
      if (part && part.round !== round) return [];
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
  const { rounds } = plan.scenario;
  // Copying a row of the same shape is far cheaper than building one.
  const blanks = Array.from({ length: rounds }, (_, round) =>
    quantities.map((quantity) => ({
      ...cell.values,
      replicate: first,
      ...subjectOf(quantity, rounds > 1 ? round : null),
      labels: quantity.labels,
      value: null,
    })),
  ).flat();
  replicates.forEach((values, offset) => {
    const rows = blanks.map((blank, k) => ({
      ...blank,
      replicate: first + offset,
      value: Number.isFinite(values[k]) ? values[k] : null,
    }));
    folder.append("replicates", rows);
  });
}
