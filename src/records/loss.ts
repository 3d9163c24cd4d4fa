import type { TaskRecord } from "./task-record.js";

/** Σ (p − y)² over the options: from 0 to 2. */
export function brierScore(probabilities: Float64Array, truth: number): number {
  let score = 1 - 2 * probabilities[truth];
  for (let option = 0; option < probabilities.length; option++) score += probabilities[option] * probabilities[option];
  return score;
}

function logLoss({ probabilities, logOdds, truth, answer }: TaskRecord): number {
  if (probabilities[truth] > 1e-300 || !(logOdds[answer] > logOdds[truth])) return -Math.log(probabilities[truth]);
  return logOdds[answer] - logOdds[truth] - Math.log(probabilities[answer]);
}

export const LOSSES = {
  "zero-one": (record: TaskRecord): number => +(record.answer !== record.truth),
  brier: (record: TaskRecord): number => brierScore(record.probabilities, record.truth),
  log: logLoss,
};
