import { covariation, pearson, variation } from "../measures/pair-statistics.js";
import { SameWrong } from "../measures/same-wrong.js";
import { SharedItems } from "../measures/shared-items.js";
import { countAgents } from "./agent-counts.js";
import type { Poll } from "./answer-log.js";

/** Two agents, over the items that both were asked. */
export interface Pair {
  readonly first: number;
  readonly second: number;
  readonly items: number;
  /** Of their right/wrong indicators; null if either never varies. */
  readonly correlation: number | null;
  /** What it adds to a pooled correlation: its unbiased covariance and its mean variance, each times its items. */
  readonly pooled?: { readonly covariation: number; readonly variation: number };
}

/** The `errors` measures of a panel in which not every agent need meet every item. */
export interface PairErrors {
  readonly pairs: readonly Pair[];
  /** Whether `errorCorrelation` pools the pairs. The mean of their correlations is biased when they share few items. */
  readonly pooled: boolean;
  readonly errorCorrelation: number | null;
  readonly sameWrong: number | null;
}

const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

/** The pairs' error correlation, and its weight beside that of other pairs. Both are 0 if no pair has a correlation. */
export function jointCorrelation(pairs: readonly Pair[]): { value: number; weight: number } {
  let [sum, weight] = [0, 0];
  for (const { correlation, pooled } of pairs) {
    sum += pooled?.covariation ?? correlation ?? 0;
    weight += pooled?.variation ?? Number(correlation !== null);
  }
  return { value: weight > 0 ? sum / weight : 0, weight };
}

/** The pairs are pooled if some agent skips an item, unless `pool` says otherwise. */
export function pairErrors(source: Iterable<Poll>, size: number, pool?: boolean): PairErrors {
  const polls = [...source];
  const counts = countAgents(polls, size);
  const pooled = pool ?? counts.some(({ asked }) => asked > 0 && asked < polls.length);
  // As in a complete panel, an agent that is always right or never right says nothing of the correlation.
  const varies = counts.map(({ right, asked }) => right > 0 && right < asked);
  const shared = new SharedItems(size);
  let lastLabel = 0;
  for (const { answers } of polls) for (const answer of answers) lastLabel = Math.max(lastLabel, answer);
  const sameWrong = new SameWrong(lastLabel + 1);
  const sums = new Float64Array(sameWrong.size);
  for (const { truth, agents, answers } of polls) {
    const record = { truth, firstAgents: agents, firstStances: answers };
    shared.add(record, 0);
    sameWrong.add(record, sums);
  }
  const pairs: Pair[] = [];
  shared.visit((first, second, [a, b, c, d]) => {
    const items = a + b + c + d;
    const pair = { first, second, items, correlation: orNull(pearson(a, b, c, d)) };
    if (pooled && items > 1 && varies[first] && varies[second]) {
      pairs.push({ ...pair, pooled: { covariation: covariation(a, b, c, d), variation: variation(a, b, c, d) } });
    } else pairs.push(pair);
  });
  pairs.sort((one, other) => one.first - other.first || one.second - other.second);
  return {
    pairs,
    pooled,
    errorCorrelation: pairs.some(({ correlation }) => correlation !== null) ? jointCorrelation(pairs).value : null,
    sameWrong: orNull(sameWrong.quantities()[0].value(sums)),
  };
}
