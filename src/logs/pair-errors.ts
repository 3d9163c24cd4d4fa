import { NO_ANSWER } from "../records/task-record.js";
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

export function pairErrors(polls: Iterable<Poll>, size: number): PairErrors {
  // Per pair, the two-by-two table of who was right.
  const tables = new Int32Array(4 * size * size);
  let bothWrong = 0;
  let sameWrong = 0;
  for (const { truth, agents, answers } of polls) {
    for (let a = 0; a < agents.length; a++) {
      const answer = answers[a];
      for (let b = a + 1; b < agents.length; b++) {
        const outcome = (answer === truth ? 2 : 0) + (answers[b] === truth ? 1 : 0);
        tables[4 * (agents[a] * size + agents[b]) + outcome]++;
        if (outcome > 0 || answer === NO_ANSWER || answers[b] === NO_ANSWER) continue;
        bothWrong++;
        if (answer === answers[b]) sameWrong++;
      }
    }
  }
  const pairs: Pair[] = [];
  for (let first = 0; first < size; first++) {
    for (let second = first + 1; second < size; second++) {
      const start = 4 * (first * size + second);
      const [neither, onlySecond, onlyFirst, both] = tables.subarray(start, start + 4);
      const items = neither + onlySecond + onlyFirst + both;
      const margins = (both + onlyFirst) * (neither + onlySecond) * (both + onlySecond) * (neither + onlyFirst);
      const correlation = margins > 0 ? (both * neither - onlyFirst * onlySecond) / Math.sqrt(margins) : null;
      if (items > 0) pairs.push({ first, second, items, correlation });
    }
  }
  const defined = pairs.flatMap(({ correlation }) => correlation ?? []);
  return {
    pairs,
    errorCorrelation: defined.length > 0 ? defined.reduce((sum, value) => sum + value) / defined.length : null,
    sameWrong: bothWrong > 0 ? sameWrong / bothWrong : null,
  };
}
