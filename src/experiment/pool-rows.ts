import type { Pool } from "../analysis/inference/power/pool.js";
import { addRow, emptyRowSums, type RowSums } from "../analysis/inference/power/row-sums.js";
import type { Plans } from "./plans.js";
import type { Experiment } from "./studies.js";
import { playedRows } from "./study-rows.js";

/** Where a row's numbers stand in its sums: every outcome, each contrast's square, and last each arm's control variate. */
export function columnsOf({ arms, hypotheses }: Experiment): {
  outcome(k: number, arm: number): number;
  square(k: number): number;
  readonly count: number;
} {
  const outcomes = hypotheses.length * arms.length;
  return {
    outcome: (k, arm) => k * arms.length + arm,
    square: (k) => outcomes + k,
    count: outcomes + hypotheses.length + arms.length,
  };
}

/** The rows of the studies from `first` up to `end`, each of `size` rows. Those before `keptUntil` are returned as a pool. */
export interface RowsJob {
  readonly experiment: Experiment;
  readonly first: number;
  readonly end: number;
  readonly size: number;
  readonly keptUntil: number;
}

/** Rows of this many outcomes of 0 or 1 are told apart by one whole number. */
const MOST_BITS = 30;

export function simulateRows(job: RowsJob, plans: Plans): { sums: RowSums; cost: number; pool?: Pool } {
  const { experiment, first, end, size, keptUntil } = job;
  const { hypotheses, arms } = experiment;
  const source = playedRows(experiment, plans);
  const values = new Float64Array(columnsOf(experiment).count);
  const width = hypotheses.length * arms.length;
  const isCoded = width <= MOST_BITS && hypotheses.every(({ design }) => design.binary);
  const sums = emptyRowSums(values.length);
  const kept = new Map<number | string, { row: number[]; count: number }>();
  let cost = 0;
  for (let study = first; study < end; study++) {
    source.open(study);
    for (let index = 0; index < size; index++) {
      const row = source.draw(index);
      let code = 0;
      for (let k = 0, at = 0; k < hypotheses.length; k++) {
        const { weights } = hypotheses[k].design;
        let contrast = 0;
        for (let arm = 0; arm < weights.length; arm++, at++) {
          values[at] = row.outcomes[k][arm];
          contrast += weights[arm] * values[at];
          code = 2 * code + values[at];
        }
        values[width + k] = contrast * contrast;
      }
      for (let arm = 0; arm < arms.length; arm++) values[width + hypotheses.length + arm] = source.players[arm].control;
      addRow(sums, values);
      cost += row.cost;
      if (study >= keptUntil) continue;
      const id = isCoded && code >= 0 ? code | 0 : values.subarray(0, width).join();
      const known = kept.get(id);
      if (known) known.count++;
      else kept.set(id, { row: [...values.subarray(0, width)], count: 1 });
    }
  }
  const entries = [...kept.values()];
  const pool = {
    rows: entries.map(({ row }) => row),
    weights: entries.map(({ count }) => count),
    cost: cost / sums.count,
  };
  return { sums, cost, ...(entries.length > 0 && { pool }) };
}
