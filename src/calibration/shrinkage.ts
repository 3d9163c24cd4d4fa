import type { AgentCounts } from "../analysis/logs/agent-counts.js";
import { logistic, logit } from "../stats/normal.js";
import { findRoot } from "../stats/root.js";
import { oddsOf } from "../stats/softmax.js";
import { sumOf } from "../stats/sums.js";
import { dot } from "../stats/vectors.js";

interface Shrunk {
  readonly accuracy: number;
  /** Its posterior standard deviation, apart from what all agents share. */
  readonly doubt: number;
  /** The weight of the agent's own record against the panel's mean, from 0 to 1. */
  readonly ownWeight: number;
}

/** The number of values of the population's spread that are averaged over. */
const GRID = 64;

/**
 * Each agent's posterior mean accuracy, if agents are drawn from one population (a normal hierarchical model). The best
 * of several is partly lucky, and the more so the fewer items it answered. The population's spread is averaged over,
 * under a prior that is flat in its square root, since a few agents say little about it.
 *
 * `shared` is the part of an answer's variance that all agents have in common, by meeting the same items. It moves
 * them together, and so is no luck of one against another.
 */
export function shrinkAccuracies(counts: readonly AgentCounts[], shared: number): Shrunk[] {
  const answered = counts.map((count) => count.answered);
  const right = sumOf(counts.map((count) => count.right));
  const shares = counts.map((count) => count.right / count.answered);
  // Half an answer each way keeps the variance above 0.
  const pooled = (right + 0.5) / (sumOf(answered) + 1);
  const variance = pooled * (1 - pooled);

  const nodes = Array.from({ length: GRID }, (_, node) => {
    const between = variance * ((node + 0.5) / GRID) ** 4;
    const noises = answered.map((count) => ((variance - between) * (1 - shared)) / count);
    const precisions = noises.map((noise) => 1 / (noise + between));
    const mean = dot(precisions, shares) / sumOf(precisions);
    const deviance = sumOf(precisions.map((own, k) => own * (shares[k] - mean) ** 2 - Math.log(own)));
    const weights = precisions.map((own) => own * between);
    return { mean, weights, noises, logLikelihood: -(deviance + Math.log(sumOf(precisions))) / 2 };
  });
  const { odds, sum } = oddsOf(nodes.map(({ logLikelihood }) => logLikelihood));
  const expected = (of: (node: (typeof nodes)[number]) => number): number => dot(odds, nodes.map(of)) / sum;
  const logits = shares.map((share, k) => logit(expected(({ mean, weights }) => mean + weights[k] * (share - mean))));

  // Where the busiest agents are unlike the rest, shrinking would change the share of all answers that are right.
  const excess = (shift: number): number => sumOf(logits.map((own, k) => answered[k] * logistic(own + shift))) - right;
  const shift = findRoot(excess, -2, 2, 1e-9);
  return logits.map((own, k) => ({
    accuracy: logistic(own + shift),
    doubt: Math.sqrt(expected(({ weights, noises }) => weights[k] * noises[k])),
    ownWeight: expected(({ weights }) => weights[k]),
  }));
}
