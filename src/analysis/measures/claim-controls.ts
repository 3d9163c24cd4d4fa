import type { Layout } from "../../records/layout.js";
import { REVIEW } from "../../records/task-record.js";
import { Votes } from "../../records/votes.js";
import { ANY, type Measure, mean, offsets, type Quantity, rate } from "./measure.js";
import { isReading, netOfChance } from "./packs.js";

const [UNIQUE, NET, UNIQUE_SOUND, UNIQUE_READ, SHARED, SHARED_REVIEWED, SHARED_READ, OUTVOTED, UPHELD, SIZE] =
  offsets();

/** What the judges of the theory hold transmission against. A run reports none of it. */
export function claimControls(layout: Layout): Measure {
  const first = new Votes(layout.options);
  return {
    size: SIZE,
    add(record, sums): void {
      const { claims, truth } = record;
      const { voiced, unique, sound, passed, read } = claims;
      // Arithmetic in place of branches, since the processor cannot predict which claims are sound, or were read.
      let uniqueSound = 0;
      let uniqueRead = 0;
      for (let row = 0; row < voiced.length; row++) {
        if (!voiced[row]) continue;
        const isSound = sound[row];
        const wasRead = isSound & +(read[row] !== 0);
        if (unique[row]) {
          uniqueSound += isSound;
          uniqueRead += wasRead;
          if (!isReading(claims, row)) continue;
          sums[UNIQUE]++;
          sums[NET] += netOfChance(record, row, layout);
        } else {
          sums[SHARED] += isSound;
          sums[SHARED_REVIEWED] += isSound & +(passed[row] > REVIEW);
          sums[SHARED_READ] += wasRead;
        }
      }
      if (uniqueSound === 0) return;
      sums[UNIQUE_SOUND] += uniqueSound;
      sums[UNIQUE_READ] += uniqueRead;
      first.count(record.firstStances);
      if (first.credit(truth) === 1) return;
      sums[OUTVOTED]++;
      sums[UPHELD] += +(record.answer === truth);
    },
    quantities: () =>
      [
        // 0 if the unique claims are guesses, and 1 if all are sound.
        { metric: "claimRelevance", ...mean(NET, UNIQUE, ANY) },
        // Unlike τ under a vote, this does not ask who won.
        { metric: "uniqueRead", ...rate(UNIQUE_READ, UNIQUE_SOUND) },
        // These two count each statement of a sound origin that several members hold.
        { metric: "sharedReviewed", ...rate(SHARED_REVIEWED, SHARED) },
        { metric: "sharedRead", ...rate(SHARED_READ, SHARED) },
        // Over the tasks with a unique true claim, on which the first answers' vote was wrong or tied.
        { metric: "minorityUpheld", ...rate(UPHELD, OUTVOTED) },
      ].map((quantity): Quantity => ({ ...quantity, hidden: true })),
  };
}
