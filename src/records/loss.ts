import type { TaskRecord } from "./task-record.js";

/** Σ (p − y)² over the options: from 0 to 2. */
export function brierScore(probabilities: Float64Array, truth: number): number {
  let score = 1 - 2 * probabilities[truth];
  for (let option = 0; option < probabilities.length; option++) score += probabilities[option] * probabilities[option];
  return Math.max(0, score);
}

export const LOSSES = {
  "zero-one": (record: TaskRecord): number => (record.answer === record.truth ? 0 : 1),
  brier: (record: TaskRecord): number => brierScore(record.probabilities, record.truth),
  log: (record: TaskRecord): number => -Math.log(record.probabilities[record.truth]),
};

export type LossName = keyof typeof LOSSES;
