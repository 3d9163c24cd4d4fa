import { ANY, type Estimate, type Quantity } from "../measures/measure.js";
import { studentQuantile } from "../stats/interval.js";
import { estimateAll } from "./monte-carlo.js";

/**
 * J − J₀/2 at `time`, which is above 0 just when the half-life is longer than `time`. Unlike the half-life it is never
 * censored, and noise does not bias it. If J was surely lower in an earlier round, it is the margin there.
 */
export function halfMargin(
  blocks: readonly Float64Array[],
  selectivity: (sums: Float64Array, round: number) => number,
  time: number,
): Estimate {
  const [whole, part] = [Math.floor(time), time % 1];
  const atTime = (sums: Float64Array): number =>
    (1 - part) * selectivity(sums, whole) + (part > 0 ? part * selectivity(sums, whole + 1) : 0);
  const earlier = Array.from(
    { length: Math.ceil(time) },
    (_, round) => (sums: Float64Array) => selectivity(sums, round),
  );
  const estimate = (values: Quantity["value"][]): Estimate[] =>
    estimateAll(
      values.map((value) => ({
        metric: "margin",
        range: ANY,
        reason: "a round lacks sound or false unique claims",
        value,
      })),
      blocks,
    );

  const [start] = estimate([earlier[0]]);
  if (!(start.lower !== null && start.lower > 0)) {
    const reason = start.reason ?? "round-0 selectivity is not above 0 by its interval";
    return { estimate: null, se: null, lower: null, upper: null, reason };
  }
  // Taking the lowest round regardless would bring back the early first crossing, so a dip must be beyond doubt.
  const quantile = studentQuantile(1 - 0.001 / earlier.length, blocks.length - 1);
  let [lowest, depth] = [atTime, 0];
  estimate(earlier.map((level) => (sums) => atTime(sums) - level(sums))).forEach(({ estimate: dip, se }, round) => {
    if (dip !== null && se !== null && dip > Math.max(depth, quantile * se)) [lowest, depth] = [earlier[round], dip];
  });
  return estimate([(sums) => lowest(sums) - selectivity(sums, 0) / 2])[0];
}
