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
      let held = false;
      for (let row = 0; row < voiced.length; row++) {
        if (!voiced[row]) continue;
        if (unique[row] && isReading(claims, row)) {
          sums[UNIQUE]++;
          sums[NET] += netOfChance(record, row, layout);
        }
        if (!sound[row]) continue;
        if (unique[row]) {
          held = true;
          sums[UNIQUE_SOUND]++;
          sums[UNIQUE_READ] += +(read[row] !== 0);
        } else {
          sums[SHARED]++;
          sums[SHARED_REVIEWED] += +(passed[row] > REVIEW);
          sums[SHARED_READ] += +(read[row] !== 0);
        }
      }
      if (!held) return;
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
        // Over the tasks with a unique sound claim, on which the first answers' vote was wrong or tied.
        { metric: "minorityUpheld", ...rate(UPHELD, OUTVOTED) },
      ].map((quantity): Quantity => ({ ...quantity, hidden: true })),
  };
}
