import { NO_ANSWER } from "../records/task-record.js";
import type { AnswerLog, Poll } from "./answer-log.js";
import { plainNumber } from "./notation.js";
import { faultAt, type Place, quoted } from "./place.js";

/** Fewer slips than this show no habit. */
const FEWEST_SLIPS = 3;
const SHARE_OF_WRONG = 0.2;

/** A label without its case, and without the way in which a number is written. */
function meaningOf(label: string): string | number {
  const value = plainNumber(/^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(label) ? label.replaceAll(",", "") : label);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : label.toLowerCase();
}

interface Tally {
  right: number;
  wrong: number;
  slips: number;
  first?: { answer: string; truth: string; place: Place };
}

/** Counts the answers that are wrong by spelling alone. It goes by agent, since each may have been exported its own way. */
export class Slips {
  private readonly tallies = new Map<number, Tally>();

  add(agent: number, answer: string, truth: string, place: Place): void {
    const tally = this.tallies.get(agent) ?? { right: 0, wrong: 0, slips: 0 };
    this.tallies.set(agent, tally);
    tally[answer === truth ? "right" : "wrong"]++;
    if (answer === truth || meaningOf(answer) !== meaningOf(truth)) return;
    tally.slips++;
    tally.first ??= { answer, truth, place };
  }

  check(agents: readonly string[]): void {
    for (const [agent, { right, wrong, slips, first }] of this.tallies) {
      if (!first || slips < FEWEST_SLIPS || (slips < SHARE_OF_WRONG * wrong && slips <= right)) continue;
      throw faultAt(
        first.place,
        `the answer ${quoted(first.answer)} differs from the truth ${quoted(first.truth)} only in case or number format, ` +
          `as do ${slips} of the ${wrong} wrong answers of ${quoted(agents[agent])}. ` +
          "Write answers and truths alike, or pass --labels-as-written to count these as wrong",
      );
    }
  }
}

/** An answer that differs from its truth only in case or in how a number is written is usually an export's doing. */
export function* spellingNotes(log: AnswerLog, polls: Iterable<Pick<Poll, "truth" | "answers">>): Generator<string> {
  const meanings = log.labels.map(meaningOf);
  let [slips, example] = [0, ""];
  for (const { truth, answers } of polls) {
    for (const answer of answers) {
      if (answer === NO_ANSWER || answer === truth || meanings[answer] !== meanings[truth]) continue;
      if (slips++ === 0) example = `${quoted(log.labels[answer])} for ${quoted(log.labels[truth])}`;
    }
  }
  if (slips > 0) yield `Labels are text, so answers such as ${example} count as wrong (${slips} in all).`;
}
