import { pearson } from "../measures/pair-statistics.js";
import { addWrongPairs, SAME_WRONG_SIZE, sameWrong } from "../measures/same-wrong.js";
import { SharedItems } from "../measures/shared-items.js";
import type { Poll } from "./answer-log.js";

/** Two agents, over the items that both were asked. */
export interface Pair {
  readonly first: number;
  readonly second: number;
  readonly items: number;
  /** Of their right/wrong indicators; null if either never varies. */
  readonly correlation: number | null;
}

/** The `errors` measures of a panel in which not every agent need meet every item. */
export interface PairErrors {
  readonly pairs: readonly Pair[];
  readonly errorCorrelation: number | null;
  readonly sameWrong: number | null;
}

const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

export function pairErrors(polls: Iterable<Poll>, size: number): PairErrors {
  const shared = new SharedItems(size);
  const sums = new Float64Array(SAME_WRONG_SIZE);
  let votes = new Int32Array(0);
  for (const { truth, agents, answers } of polls) {
    shared.add(agents, answers, truth, 0);
    for (const answer of answers) {
      if (answer >= votes.length) votes = new Int32Array(2 * answer + 1);
      if (answer >= 0) votes[answer] = 0;
    }
    addWrongPairs(answers, truth, votes, sums);
  }
  const pairs: Pair[] = [];
  shared.visit((first, second, [a, b, c, d]) => {
    pairs.push({ first, second, items: a + b + c + d, correlation: orNull(pearson(a, b, c, d)) });
  });
  pairs.sort((one, other) => one.first - other.first || one.second - other.second);
  const defined = pairs.flatMap(({ correlation }) => correlation ?? []);
  return {
    pairs,
    errorCorrelation: orNull(defined.reduce((sum, value) => sum + value, 0) / defined.length),
    sameWrong: orNull(sameWrong.value(sums)),
  };
}
