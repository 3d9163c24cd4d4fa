import type { Terms } from "../../kernel/term.js";
import { type Finding, POSITIVE, type Quantity, SHARE, SIGNED } from "./measure.js";
import type { PairStatistic } from "./pair-counts.js";

export const POOLED_PAIR_METRICS: Terms = {
  pooledErrorCorrelation: {
    title: "pooled error correlation",
    description: "The correlation of first errors with all pairs of agents pooled, for pairs that share few items",
  },
  pooledEffectiveAgents: {
    title: "pooled effective agents",
    description: "How many independent agents the group is worth, by the pooled error correlation",
  },
  pooledYuleQ: {
    title: "pooled association of errors",
    description: "Yule's Q between first errors with all pairs of agents pooled (Mantel–Haenszel): from −1 to 1",
  },
};

export const PAIR_METRICS: Terms = {
  errorCorrelation: {
    title: "pairwise error correlation",
    description: "The correlation between two agents' being wrong in their first answers, averaged over pairs",
  },
  effectiveAgents: {
    title: "effective number of agents",
    description: "How many independent agents the group is worth: N/(1 + (N − 1) × the error correlation)",
  },
  disagreement: {
    title: "pairwise disagreement",
    description: "The share of tasks on which just one of two agents is right at first, averaged over pairs",
  },
  doubleFault: {
    title: "double-fault rate",
    description: "The share of tasks on which two agents are both wrong at first, averaged over pairs",
  },
  yuleQ: {
    title: "association of errors (Q)",
    description: "Yule's Q between two agents' first errors, averaged over pairs: from −1 to 1, and 0 if independent",
  },
};

export const pearson: PairStatistic = (a, b, c, d) =>
  (a * d - b * c) / Math.sqrt((a + b) * (c + d) * (a + c) * (b + d));
const disagreement: PairStatistic = (a, b, c, d) => (b + c) / (a + b + c + d);
const doubleFault: PairStatistic = (a, b, c, d) => d / (a + b + c + d);

/** Yule's Q less its first-order bias (by the delta method), which a mean over many pairs would not average away. */
const yule: PairStatistic = (a, b, c, d) => {
  const total = a * d + b * c;
  return (a * d - b * c) / total + (2 * a * b * c * d * (a + d - b - c)) / (total * total * total);
};

/** Unbiased estimates of a pair's covariance, its mean variance and the divisor of its Q, each times its items. */
export const covariation: PairStatistic = (a, b, c, d) => (a * d - b * c) / (a + b + c + d - 1);
export const variation: PairStatistic = (a, b, c, d) =>
  ((a + b) * (c + d) + (a + c) * (b + d)) / (2 * (a + b + c + d - 1));
const crossProducts: PairStatistic = (a, b, c, d) => (a * d + b * c) / (a + b + c + d - 1);

/**
 * The bias left in a pair's own statistics grows with the square of Σ 1/(expected count) over its four cells, until
 * cells are mostly empty. It is undefined for the same pairs as they are.
 */
const thinness: PairStatistic = (a, b, c, d) => {
  const margins = (a + b) * (c + d) * (a + c) * (b + d);
  const items = a + b + c + d;
  const reciprocals = Math.min(3, (items * items * items) / margins);
  return margins > 0 ? reciprocals * reciprocals : Number.NaN;
};

export const PAIR_STATISTICS = [
  pearson,
  yule,
  disagreement,
  doubleFault,
  covariation,
  variation,
  crossProducts,
  thinness,
];

/** An error below this is 0 but for rounding. */
export const ROUNDING = 1e-9;

/** Up to this, the bias of a mean over pairs is a small part of its error (scripts/audit-coverage.js). */
const MOST_THINNESS = 40;

/** Pairs of agents, however they were counted. */
export interface Pairs {
  /** The mean of a statistic over the pairs for which it is defined. */
  mean(sums: Float64Array, statistic: PairStatistic): number;
  /** Its sum over those pairs. */
  total(sums: Float64Array, statistic: PairStatistic): number;
  tasks(sums: Float64Array): number;
  /** The tasks that a pair shares, summed over the pairs. */
  shared(sums: Float64Array): number;
}

/** Whether the pairs' tables hold too little for a mean over them. More pairs shrink its error and leave its bias. */
export function tooThin(pairs: Pairs, sums: Float64Array): boolean {
  return pairs.mean(sums, thinness) * Math.sqrt(pairs.shared(sums)) > MOST_THINNESS;
}

function overPairs(pairs: Pairs, agents: number, statistic: PairStatistic): Omit<Quantity, "metric" | "range"> {
  return {
    reason: agents <= 1 ? "there is only one agent" : "no two agents were each right on some tasks and wrong on others",
    value: (sums) => pairs.mean(sums, statistic),
    trials: (sums) => pairs.tasks(sums),
    // The few tasks on which most agents err carry much of every pair's statistic.
    heavyTailed: true,
  };
}

/** Only tasks that could have told agreement from disagreement count as trials of a ratio with this divisor. */
function trialsOf(pairs: Pairs, divisor: PairStatistic): Quantity["trials"] {
  return (sums) => Math.min(pairs.tasks(sums), pairs.total(sums, divisor));
}

export function errorCorrelation(pairs: Pairs, agents: number): Quantity {
  return {
    metric: "errorCorrelation",
    manyTasks: true,
    range: SIGNED,
    // N agents cannot all be opposed to each other: this is the range of an intraclass correlation.
    usualRange: [-1 / Math.max(1, agents - 1), 1],
    ...overPairs(pairs, agents, pearson),
    // If the sample holds no joint error, the jackknife misses most of the error. This is the error under independence.
    leastError: (sums, estimate) => (1 - estimate * estimate) / Math.sqrt(pairs.shared(sums)),
  };
}

function agentsWorth(agents: number, correlation: number): number {
  return agents / Math.max(0, 1 + (agents - 1) * correlation);
}

export function effectiveAgents(metric: string, correlation: Quantity, agents: number): Quantity {
  return {
    metric,
    manyTasks: true,
    range: [1, POSITIVE[1]],
    reason: "the agents have no errorCorrelation, or one so far below 0 that their errors cancel",
    value: (sums) => agentsWorth(agents, correlation.value(sums)),
  };
}

/** The count of effective agents is far from linear in the correlation, so its bounds are transformed from the correlation's. */
export function boundedByCorrelation(effective: Finding, { lower, upper }: Finding, agents: number): Finding {
  if (effective.estimate === null || lower === null || upper === null) return effective;
  const [least, most] = [agentsWorth(agents, upper), agentsWorth(agents, lower)];
  if (Number.isFinite(most)) return { ...effective, lower: least, upper: most };
  const reason = "the correlation's interval leaves it without an upper bound";
  return { ...effective, lower: null, upper: null, reason };
}

/** The other means over pairs, for a panel in which `agents` answer a task. */
export function pairQuantities(pairs: Pairs, agents: number): Quantity[] {
  return [
    { metric: "disagreement", range: SHARE, ...overPairs(pairs, agents, disagreement) },
    { metric: "doubleFault", range: SHARE, ...overPairs(pairs, agents, doubleFault) },
    {
      metric: "yuleQ",
      manyTasks: true,
      range: SIGNED,
      ...overPairs(pairs, agents, yule),
      trials: trialsOf(pairs, crossProducts),
      refusal: (sums) =>
        tooThin(pairs, sums) ? "pairs of agents share too few tasks, or too few errors, for a Q of each" : undefined,
    },
  ];
}

/** These pool the pairs before they divide, and so stay sound when each shares only a few items. Q is Mantel and Haenszel's. */
export function pooledQuantities(pairs: Pairs, agents: number): { correlation: Quantity; yuleQ: Quantity } {
  const over = (divisor: PairStatistic): Pick<Quantity, "value" | "trials"> => ({
    value: (sums) => pairs.total(sums, covariation) / pairs.total(sums, divisor),
    trials: trialsOf(pairs, divisor),
  });
  return {
    correlation: { ...errorCorrelation(pairs, agents), metric: "pooledErrorCorrelation", ...over(variation) },
    yuleQ: { metric: "pooledYuleQ", range: SIGNED, ...overPairs(pairs, agents, yule), ...over(crossProducts) },
  };
}
