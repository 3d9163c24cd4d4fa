import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { listed, quoted } from "../analysis/logs/place.js";
import { InputError, wholeBetween } from "../kernel/input-error.js";
import { NO_ANSWER } from "../records/task-record.js";
import { LIMITS } from "../scenario/limits.js";
import { misses, momentMatcher } from "./match-moments.js";
import type { Panel } from "./panel-moments.js";

/** The numbers of options that the log's labels allow. */
interface OptionRange {
  /** The most labels that one item shows. */
  readonly fewest: number;
  readonly most: number;
  /** What is assumed by taking `most`. */
  readonly note?: string;
}

function labelsOf({ truth, answers }: Poll): Set<number> {
  const labels = new Set(answers).add(truth);
  labels.delete(NO_ANSWER);
  return labels;
}

function checkDeclared(log: AnswerLog, polls: readonly Poll[], options: number): void {
  wholeBetween("options", options, 2, LIMITS.options);
  const crowded = polls.find((poll) => Math.min(labelsOf(poll).size, LIMITS.options) > options);
  if (!crowded) return;
  const labels = [...labelsOf(crowded)].map((label) => log.labels[label]);
  throw new InputError(
    `item ${quoted(log.items[crowded.item])} has ${labels.length} labels (${listed(labels)}), more than ${options} options. ` +
      "Raise --options, or pass --abstention for a label that is no option",
  );
}

/** As declared, or else up to the number of labels in use. Open-ended answers go up to the most allowed. */
export function optionRange(log: AnswerLog, polls: readonly Poll[], declared?: number): OptionRange {
  if (declared !== undefined) {
    checkDeclared(log, polls, declared);
    return { fewest: declared, most: declared };
  }
  const labels = new Set(polls.flatMap((poll) => [...labelsOf(poll)]));
  const fewest = Math.min(
    polls.reduce((most, poll) => Math.max(most, labelsOf(poll).size), 2),
    LIMITS.options,
  );
  if (labels.size > LIMITS.options) {
    const note =
      `With ${labels.size} different labels, answers are taken as open-ended and given ${LIMITS.options} options, the most allowed. ` +
      "If each item has a few options of its own, pass --options.";
    return { fewest, most: LIMITS.options, note };
  }
  const truths = new Set(polls.map(({ truth }) => truth));
  const strays = [...labels].filter((label) => !truths.has(label)).map((label) => log.labels[label]);
  if (strays.length === 0) return { fewest, most: labels.size };
  const note =
    `The ${labels.size} options are the labels in use, including ${strays.length} never true (${listed(strays)}). ` +
    "If that miscounts them, pass --options or --abstention.";
  return { fewest, most: labels.size, note };
}

/**
 * Takes every label as an option of every item, unless wrong answers coincide more often than so many options allow.
 * Then items have labels of their own, and their number is fitted too.
 */
export function matchOptions(
  panel: Panel,
  polls: readonly Poll[],
  range: OptionRange,
  sameWrong: number | null,
): { options: number; note?: string } {
  const widest = { options: range.most, note: range.note };
  if (sameWrong === null || range.fewest === range.most) return widest;
  // With two options all wrong answers are the same one, which says nothing.
  const reached = (options: number, target: number | null): number =>
    momentMatcher(panel, options, options > 2 ? target : null)(0).fitted.sameWrong;
  const atMost = reached(range.most, sameWrong);
  if (sameWrong <= ceilingByChance(atMost, polls) || !misses(sameWrong, atMost)) return widest;

  // If there were enough agents to show more labels on an item and none ever did, that count is tried first.
  const counted =
    polls.some(({ answers }) => answers.length > range.fewest) && !misses(sameWrong, reached(range.fewest, sameWrong));
  // Otherwise, bisect for the most options that can still give `sameWrong`. It is highest with no difficulty spread.
  let [low, high] = [range.fewest, range.most];
  while (!counted && high - low > 1) {
    const options = (low + high) >> 1;
    const highest = reached(options, null);
    [low, high] = highest >= sameWrong || !misses(sameWrong, highest) ? [options, high] : [low, options];
  }
  const note =
    `Wrong answers coincide too often for ${range.most} options, and no item shows more than ${range.fewest} labels, ` +
    `so the number of options is fitted: ${low}. If you know it, pass --options.`;
  return { options: low, note };
}

/** Three standard errors above a true `sameWrong`, counting the wrong pairs on one item as a single trial. */
function ceilingByChance(sameWrong: number, polls: readonly Poll[]): number {
  const trials = polls.filter(
    ({ answers, truth }) => answers.filter((answer) => answer !== truth && answer !== NO_ANSWER).length > 1,
  ).length;
  return sameWrong + 3 * Math.sqrt((sameWrong * (1 - sameWrong)) / trials);
}
