import { Votes } from "../../../records/votes.js";
import { offsets, POSITIVE, SHARE } from "../../measures/measure.js";
import { detector, share } from "./detector.js";
import { plurality } from "./filed.js";

const [TASKS, COST, SETTLED] = offsets();

export const runawayCost = detector("runaway-cost", {
  failure: "much is spent on turns that change nothing",
  signs: [
    {
      name: "spending",
      title: "cost per member",
      about: "a task's cost per member, which by default is the calls made to it",
      margin: 4,
      range: POSITIVE,
    },
    {
      name: "settled",
      title: "share settled by half time",
      about: "the share of tasks whose plurality at half time is the final one",
      margin: 0.95,
      range: SHARE,
    },
  ],
  wants: "a discussion",
  watch({ agents: { length: agents }, options, turns }) {
    if (turns < 3) return "it needs a discussion";
    const votes = new Votes(options);
    const half = (1 + Math.floor((turns - 2) / 2)) * agents;
    return {
      size: 3,
      add({ dossier, finalStances, cost }, sums): void {
        const early = plurality(dossier.stances.subarray(half, half + agents), votes);
        sums[TASKS]++;
        sums[COST] += cost / agents;
        sums[SETTLED] += +(early === plurality(finalStances, votes));
      },
      read: (sums) => [share(sums[COST], sums[TASKS]), share(sums[SETTLED], sums[TASKS])],
    };
  },
});
