import type { Poll } from "../analysis/logs/answer-log.js";
import { NO_ANSWER } from "../records/task-record.js";
import { average, sumOf } from "../stats/sums.js";
import { chiSquareCdf } from "../stats/tails.js";
import { dot } from "../stats/vectors.js";
import { rounded } from "./members.js";

/** The level of the test that wrong options differ. */
const LEVEL = 0.01;
/** A matrix is kept only if it moves this share of the wrong answers, since a smaller one hardly changes a vote. */
const LEAST_MOVED = 0.15;
/** Added to each count, so that no wrong option is impossible. */
const PRIOR_COUNT = 0.5;

/** The log's labels in the order in which a scenario numbers them, if every item has the same ones. */
export function sharedLabels(polls: readonly Poll[], names: readonly string[], options: number): number[] | undefined {
  const labels = new Set(polls.flatMap(({ truth, answers }) => [truth, ...answers]));
  labels.delete(NO_ANSWER);
  if (labels.size > options) return undefined;
  return [...labels].sort((a, b) => (names[a] < names[b] ? -1 : 1));
}

/** By truth, each wrong option's share of the wrong answers. Undefined unless the shares clearly differ. */
export function fitConfusion(polls: readonly Poll[], labels: readonly number[]): number[][] | undefined {
  const options = labels.length;
  if (options < 3) return undefined;
  // Wrong answers to one item go together, so the test counts each item once.
  const [answers, items] = [0, 1].map(() => labels.map(() => labels.map(() => 0)));
  for (const poll of polls) {
    const wrong = poll.answers.filter((answer) => answer !== poll.truth && answer !== NO_ANSWER);
    const truth = labels.indexOf(poll.truth);
    for (const answer of wrong) {
      answers[truth][labels.indexOf(answer)]++;
      items[truth][labels.indexOf(answer)] += 1 / wrong.length;
    }
  }
  const seen = items.filter((row) => sumOf(row) > 0);
  const pearson = sumOf(seen.map((row) => ((options - 1) * dot(row, row)) / sumOf(row) - sumOf(row)));
  if (seen.length === 0 || chiSquareCdf(pearson, seen.length * (options - 2)) < 1 - LEVEL) return undefined;
  const matrix = answers.map((row, truth) =>
    row.map((count, option) =>
      option === truth ? 0 : rounded((count + PRIOR_COUNT) / (sumOf(row) + PRIOR_COUNT * (options - 1))),
    ),
  );
  return average(matrix.map((row) => sumOf(surplusOf(row)))) >= LEAST_MOVED ? matrix : undefined;
}

/** How far each wrong option's share lies above an even one. */
function surplusOf(row: readonly number[]): number[] {
  return row.map((share) => Math.max(0, share / sumOf(row) - 1 / (row.length - 1)));
}

/**
 * `sameWrong` under a confusion, from what it would be without. Each agent's wrong answer is redirected on its own, so
 * two who erred alike may part, and two who did not may meet.
 */
export function agreementUnder(confusion: readonly (readonly number[])[] | undefined): (plain: number) => number {
  if (!confusion) return (plain) => plain;
  const even = 1 / (confusion.length - 1);
  const apart = average(confusion.map((row) => dot(row, row) / sumOf(row) ** 2));
  const alike = average(
    confusion.map((row, truth) => {
      const surplus = surplusOf(row);
      const meet = dot(surplus, surplus) / sumOf(surplus) ** 2 || 0;
      const kept = row.flatMap((share, option) => (option === truth ? [] : Math.min(1, share / sumOf(row) / even)));
      return average(kept.map((chance) => chance ** 2 + (1 - chance) ** 2 * meet));
    }),
  );
  return (plain) => apart + ((alike - apart) * (plain - even)) / (1 - even);
}
