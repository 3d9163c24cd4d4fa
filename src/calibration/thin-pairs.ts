import type { Poll } from "../analysis/logs/answer-log.js";
import { jointCorrelation, type PairErrors } from "../analysis/logs/pair-errors.js";
import { sumOf } from "../stats/sums.js";
import type { FittedMember } from "./members.js";

/** A log is thin if the pooled correlation can use less than this share of its pairs of answers. */
const USABLE = 0.8;

/** The pooled correlation centres each pair on its own items, and so can use no pair that shares only one. */
export function isThin({ pairs, pooled }: PairErrors): boolean {
  const usable = sumOf(pairs.map((pair) => (pair.pooled ? pair.items : 0)));
  return pooled && usable < USABLE * sumOf(pairs.map(({ items }) => items));
}

/**
 * The same pairs, with each answer centred on its agent's shrunk accuracy instead, so that every pair of answers counts.
 * An answer has pulled that accuracy toward itself, and its residual is scaled up to undo this.
 */
export function byResiduals(errors: PairErrors, polls: readonly Poll[], members: readonly FittedMember[]): PairErrors {
  const size = Math.max(...members.map(({ agent }) => agent)) + 1;
  const memberOf = new Map(members.map((member) => [member.agent, member]));
  const products = new Map<number, { covariation: number; variation: number }>();
  const keyOf = (a: number, b: number): number => Math.min(a, b) * size + Math.max(a, b);
  for (const { agents, answers, truth } of polls) {
    const asked = [...agents].flatMap((agent, k) => {
      const member = memberOf.get(agent);
      if (!member) return [];
      const chance = member.accuracy * (1 - member.abstain);
      const residual = (Number(answers[k] === truth) - chance) / (1 - member.ownWeight / Math.max(2, member.asked));
      return { agent, residual, variance: chance * (1 - chance) };
    });
    for (const [k, a] of asked.entries()) {
      for (const b of asked.slice(0, k)) {
        const sums = products.get(keyOf(a.agent, b.agent)) ?? { covariation: 0, variation: 0 };
        products.set(keyOf(a.agent, b.agent), sums);
        sums.covariation += a.residual * b.residual;
        sums.variation += (a.variance + b.variance) / 2;
      }
    }
  }
  const pairs = errors.pairs
    .filter(({ first, second }) => memberOf.has(first) && memberOf.has(second))
    .map((pair) => ({ ...pair, pooled: products.get(keyOf(pair.first, pair.second)) }));
  return { ...errors, pairs, errorCorrelation: pairs.length > 0 ? jointCorrelation(pairs).value : null };
}
