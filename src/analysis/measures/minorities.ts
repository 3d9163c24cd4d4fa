import type { Terms } from "../../kernel/term.js";
import { type ItemRecord, TRUTH, type TurnRecord } from "../../records/item-record.js";
import { type Measure, mean, offsets, rate, SIGNED } from "./measure.js";

export const MINORITY_METRICS: Terms = {
  firstVoteAccuracy: {
    title: "first vote's accuracy",
    description: "The share of items that a plurality vote of the first answers gets right; a tie counts by its share",
  },
  discussionGain: {
    title: "accuracy gained by discussion",
    description: "The accuracy of a vote of the last answers less that of the first answers, among the same agents",
  },
  correctMinority: {
    title: "share with a right minority",
    description: "The share of items on which some agent is right at first, but is outvoted",
  },
  lostMinority: {
    title: "share of right minorities lost",
    description:
      "Of the items on which a right answer is outvoted at first, the share on which it also loses the last vote",
  },
  minorityGone: {
    title: "share of minorities talked round",
    description:
      "Of the items on which a right answer is outvoted at first, the share on which no agent holds it at the end",
  },
  minorityOverruled: {
    title: "share of minorities overruled",
    description:
      "Of the items on which a right answer is outvoted at first, the share on which it is still held at the end, and loses",
  },
};

const [ITEMS, FIRST_CREDIT, GAIN, MINORITIES, LOST, GONE, OVERRULED, SIZE] = offsets();
const reason = "the right answer was never in a minority at the first turn";

/** The last stances of the agents who were asked at the first turn. */
function lastStancesOf(first: TurnRecord, { agents, stances }: TurnRecord): TurnRecord["stances"] {
  if (agents.length === first.agents.length) return stances;
  const present = new Set(first.agents);
  return stances.filter((_, k) => present.has(agents[k]));
}

/** What discussion did to the vote, and to right answers that began in a minority. Agents who join later are no part of it. */
export const minorities: Measure<ItemRecord> = {
  size: SIZE,
  add({ first, last, votes }, sums): void {
    if (!first) return;
    votes.count(first.stances);
    const before = votes.credit(TRUTH);
    const outvoted = votes.of(TRUTH) > 0 && before === 0;
    votes.count(lastStancesOf(first, last));
    const after = votes.credit(TRUTH);
    sums[ITEMS]++;
    sums[FIRST_CREDIT] += before;
    sums[GAIN] += after - before;
    if (!outvoted) return;
    sums[MINORITIES]++;
    sums[LOST] += 1 - after;
    sums[votes.of(TRUTH) === 0 ? GONE : OVERRULED] += 1 - after;
  },
  quantities: () => [
    { metric: "firstVoteAccuracy", ...rate(FIRST_CREDIT, ITEMS) },
    { metric: "discussionGain", ...mean(GAIN, ITEMS, SIGNED), trials: (sums) => sums[ITEMS] },
    { metric: "correctMinority", ...rate(MINORITIES, ITEMS) },
    { metric: "lostMinority", reason, ...rate(LOST, MINORITIES) },
    { metric: "minorityGone", reason, ...rate(GONE, MINORITIES) },
    { metric: "minorityOverruled", reason, ...rate(OVERRULED, MINORITIES) },
  ],
};
