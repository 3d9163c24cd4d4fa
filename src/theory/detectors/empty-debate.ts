import { wordsFor } from "../../kernel/bits.js";
import { detector } from "./detector.js";

const [TASKS, EMPTY] = [0, 1];

export const emptyDebate = detector("empty-debate", {
  failure: "the debate adds no evidence",
  signs: [{ name: "empty", about: "the share of exchanges from which a member learns of no new origin", margin: 0.5 }],
  wants: "a discussion",
  watch({ agents: { length: agents }, turns, readings }) {
    if (turns < 3) return "it needs a discussion";
    const words = wordsFor(readings);
    const row = agents * words;
    return {
      size: 2,
      add({ dossier: { origins } }, sums): void {
        let empty = 0;
        // The first messages are sent at turn 1, and read at turn 2.
        for (let judgement = 2 * agents; judgement < turns * agents; judgement++) {
          let fresh = 0;
          for (let at = judgement * words, end = at + words; at < end; at++) fresh |= origins[at] & ~origins[at - row];
          empty += +(fresh === 0);
        }
        sums[TASKS]++;
        sums[EMPTY] += empty / ((turns - 2) * agents);
      },
      read: (sums) => [{ value: sums[EMPTY] / sums[TASKS], cases: sums[TASKS] }],
    };
  },
});
