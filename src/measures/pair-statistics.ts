import { type Finding, POSITIVE, type Quantity, SHARE, SIGNED } from "./measure.js";
import type { PairStatistic } from "./pair-counts.js";

export const pearson: PairStatistic = (a, b, c, d) =>
  (a * d - b * c) / Math.sqrt((a + b) * (c + d) * (a + c) * (b + d));
const yule: PairStatistic = (a, b, c, d) => (a * d - b * c) / (a * d + b * c);
const disagreement: PairStatistic = (a, b, c, d) => (b + c) / (a + b + c + d);
const doubleFault: PairStatistic = (a, b, c, d) => d / (a + b + c + d);

/** A pair's unbiased covariance, and the mean of its two variances, each times its items. */
const covariation: PairStatistic = (a, b, c, d) => (a * d - b * c) / (a + b + c + d - 1);
const variation: PairStatistic = (a, b, c, d) => ((a + b) * (c + d) + (a + c) * (b + d)) / (2 * (a + b + c + d - 1));

export const PAIR_STATISTICS = [pearson, yule, disagreement, doubleFault, covariation, variation];

/** An error below this is 0 but for rounding. */
export const ROUNDING = 1e-9;

function effectiveAgents(agents: number, correlation: number): number {
  return agents / Math.max(0, 1 + (agents - 1) * correlation);
}

/** Where all tasks came out alike the error is 0. The correlation's interval allows for that, so it is carried over. */
export function boundedByCorrelation(effective: Finding, { lower, upper }: Finding, agents: number): Finding {
  if (effective.se === null || effective.se > ROUNDING || lower === null || upper === null) return effective;
  const [least, most] = [effectiveAgents(agents, upper), effectiveAgents(agents, lower)];
  if (Number.isFinite(most)) return { ...effective, lower: least, upper: most };
  return {
    ...effective,
    lower: null,
    upper: null,
    reason: "the correlation's interval leaves it without an upper bound",
  };
}

/** Pairs of agents, however they were counted. */
export interface Pairs {
  /** The mean of a statistic over the pairs for which it is defined. */
  mean(sums: Float64Array, statistic: PairStatistic): number;
  tasks(sums: Float64Array): number;
}

/** The means over pairs, for a panel in which `agents` answer a task. */
export function pairQuantities(pairs: Pairs, agents: number): Quantity[] {
  const reason =
    agents <= 1 ? "there is only one agent" : "no two agents were each right on some tasks and wrong on others";
  const overPairs = (statistic: PairStatistic): Pick<Quantity, "value" | "trials" | "reason"> => ({
    reason,
    value: (sums) => pairs.mean(sums, statistic),
    trials: (sums) => pairs.tasks(sums),
  });
  return [
    { metric: "errorCorrelation", manyTasks: true, range: SIGNED, ...overPairs(pearson) },
    {
      metric: "effectiveAgents",
      manyTasks: true,
      range: [1, POSITIVE[1]],
      reason: "the agents have no errorCorrelation, or one so far below 0 that their errors cancel",
      value: (sums) => effectiveAgents(agents, pairs.mean(sums, pearson)),
    },
    { metric: "disagreement", range: SHARE, ...overPairs(disagreement) },
    { metric: "doubleFault", range: SHARE, ...overPairs(doubleFault) },
    { metric: "yuleQ", manyTasks: true, range: SIGNED, ...overPairs(yule) },
  ];
}

/** Pools the pairs before it divides, and so stays sound when each shares only a few items. */
export function pooledQuantities(pairs: Pairs, agents: number): Quantity[] {
  const [correlation, effective] = pairQuantities(pairs, agents);
  const value = (sums: Float64Array): number => pairs.mean(sums, covariation) / pairs.mean(sums, variation);
  return [
    { ...correlation, metric: "pooledErrorCorrelation", value },
    { ...effective, metric: "pooledEffectiveAgents", value: (sums) => effectiveAgents(agents, value(sums)) },
  ];
}
