import { findingsOf } from "../analysis/inference/monte-carlo.js";
import type { Finding, Subject } from "../analysis/measures/measure.js";
import type { SubjectColumns, SummaryRow } from "../analysis/rows.js";
import { LongRows } from "../kernel/rows.js";
import type { ResultFolder } from "../runner/folder.js";
import type { SimulatedCell } from "./cells.js";
import { scopeOf } from "./tables.js";

function subjectOf({ metric, stage, agent, round }: Subject, itsRound: number | null): SubjectColumns {
  return { metric, stage: stage ?? null, round: round ?? itsRound, agent: agent ?? null };
}

/** Part of a summary: one group of measures, or all; in one round, and its history. */
export interface SummaryPart {
  readonly group?: string;
  readonly round: number;
}

/** The rows that rest on the same sums: those of one group of measures in one round, or in its history. */
export interface Section {
  /** Per block. */
  readonly sums: readonly Float64Array[];
  rowsOf(sums: readonly Float64Array[]): SummaryRow[];
}

export function summarise(simulated: SimulatedCell, part?: SummaryPart): SummaryRow[] {
  return Array.from(sectionsOf(simulated, part), ({ sums, rowsOf }) => rowsOf(sums)).flat();
}

/** A summary in its order, a little at a time. */
export function* sectionsOf(simulated: SimulatedCell, part?: SummaryPart): Generator<Section> {
  const { cell, plan, tally, partition, blocks } = simulated;
  const failed = simulated.failed?.length ?? 0;
  const { rounds } = plan.scenario;
  const oracle = plan.isOracle ? { oracle: true as const } : {};
  for (const [group, measure] of tally.measures.entries()) {
    if (part?.group !== undefined && part.group !== tally.groups[group]) continue;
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
    for (let round = 0; round < rounds; round++) {
      if (part && part.round !== round) continue;
      yield {
        sums: blocks.map((block) => tally.sumsOf(group, block, round)),
        rowsOf: (sums) => rowsOf(findingsOf(measure, quantities, sums), rounds > 1 ? round : null),
      };
    }
    const { history } = measure;
    if (!history) continue;
    yield {
      sums: blocks.map((block) => tally.historyOf(group, block)),
      rowsOf: (sums) => rowsOf(findingsOf(history, history.quantities(), sums), null),
    };
  }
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
  const blanks = quantities.map((quantity) => ({
    ...cell.values,
    replicate: first,
    ...subjectOf(quantity, null),
    labels: quantity.labels,
    value: null,
    scope: scopeOf(quantity.agent),
  }));
  replicates.forEach((values, offset) => {
    folder.append("replicates", new LongRows(values.length, () => valueRows(blanks, first + offset, rounds, values)));
  });
}

interface ValueRow extends SubjectColumns {
  replicate: number;
  value: number | null;
}

function* valueRows(
  blanks: readonly ValueRow[],
  replicate: number,
  rounds: number,
  values: Float64Array,
): Generator<ValueRow> {
  for (let at = 0, round = 0; round < rounds; round++) {
    for (const blank of blanks) {
      const row = { ...blank };
      row.replicate = replicate;
      if (rounds > 1) row.round ??= round;
      if (Number.isFinite(values[at])) row.value = values[at];
      at++;
      yield row;
    }
  }
}
