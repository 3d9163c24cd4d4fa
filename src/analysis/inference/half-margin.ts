import { findRecoveries } from "../../stats/falling-curve.js";
import { average } from "../../stats/sums.js";
import { ANY, type Estimate, NO_ESTIMATE, type Quantity } from "../measures/measure.js";
import { estimateAll } from "./monte-carlo.js";

/**
 * J − J₀/2 at `time`, which is above 0 just when the half-life is longer than `time`. Unlike the half-life it is never
 * censored, and noise does not bias it. If J was lower just before an earlier recovery, it is the margin there.
 */
export function halfMargin(
  blocks: readonly Float64Array[],
  selectivity: (sums: Float64Array, round: number) => number,
  time: number,
): Estimate {
  const [whole, part] = [Math.floor(time), time % 1];
  const atTime = (sums: Float64Array): number =>
    (1 - part) * selectivity(sums, whole) + (part > 0 ? part * selectivity(sums, whole + 1) : 0);
  const levels = [
    ...Array.from({ length: Math.ceil(time) }, (_, round) => (sums: Float64Array) => selectivity(sums, round)),
    atTime,
  ];
  const margin = { metric: "margin", range: ANY, reason: "a round lacks true or false unique claims" };
  const estimate = (values: Quantity["value"][]): Estimate[] =>
    estimateAll(
      values.map((value) => ({ ...margin, value })),
      blocks,
    );

  const found = estimate(levels);
  const [start] = found;
  if (!(start.lower !== null && start.lower > 0)) {
    const reason = start.reason ?? "round-0 selectivity is not above 0 by its interval";
    return { ...NO_ESTIMATE, reason };
  }
  // The minimum over all rounds would be biased low by noise, so only rounds before a significant recovery compete.
  // A single round's variance is too noisy for that search, so every round gets the mean variance, kept above 0.
  const series = Float64Array.from(found, ({ estimate }) => estimate ?? Number.NaN);
  const squares = found.flatMap(({ se }) => (se === null ? [] : [se ** 2]));
  const variance = Math.max(Number.EPSILON, average(squares));
  let at = levels.length - 1;
  const variances = series.map(() => variance);
  for (const recovery of findRecoveries(series, variances)) {
    const before = series.subarray(0, recovery).findLastIndex(Number.isFinite);
    if (series[before] < series[at]) at = before;
  }
  const lowest = levels[at];
  return estimate([(sums) => lowest(sums) - selectivity(sums, 0) / 2])[0];
}
