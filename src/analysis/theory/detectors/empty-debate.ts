import { wordsFor } from "../../../kernel/bits.js";
import { offsets, SHARE } from "../../measures/measure.js";
import { detector } from "./detector.js";

const [TASKS, EXCHANGES, EMPTY] = offsets();

export const emptyDebate = detector("empty-debate", {
  failure: "the debate adds no evidence",
  signs: [
    {
      name: "empty",
      title: "share of empty exchanges",
      about: "the share of exchanges from which a member learns of no new source",
      margin: 0.5,
      range: SHARE,
    },
  ],
  wants: "a discussion in which messages arrive",
  watch({ agents: { length: agents }, turns, readings }) {
    if (turns < 3) return "it needs a discussion";
    if (readings === 0) return "it needs readings (see `evidence`)";
    const words = wordsFor(readings);
    const row = agents * words;
    return {
      size: 3,
      add({ dossier: { origins }, messages }, sums): void {
        if (messages === 0) return;
        let fruitful = 0;
        // The first messages are sent at turn 1, and read at turn 2.
        for (let judgement = 2 * agents; judgement < turns * agents; judgement++) {
          let fresh = 0;
          for (let at = judgement * words, end = at + words; at < end; at++) fresh |= origins[at] & ~origins[at - row];
          fruitful += +(fresh !== 0);
        }
        // A turn in which a member hears nothing is no exchange, so there are no more exchanges than messages.
        const exchanges = Math.max(fruitful, Math.min(messages, (turns - 2) * agents));
        sums[TASKS]++;
        sums[EXCHANGES] += exchanges;
        sums[EMPTY] += exchanges - fruitful;
      },
      read: (sums) => [{ value: sums[EMPTY] / sums[EXCHANGES], cases: sums[TASKS] }],
    };
  },
});
