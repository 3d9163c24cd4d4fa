import { NO_ANSWER } from "../../../records/task-record.js";
import { Votes } from "../../../records/votes.js";
import { offsets, SHARE } from "../../measures/measure.js";
import { detector, share } from "./detector.js";
import { KNOWN, plurality } from "./filed.js";

const [DISSENTERS, YIELDED] = offsets();

export const dissentCollapse = detector("dissent-collapse", {
  failure: "a right minority is talked round by a wrong majority",
  signs: [
    {
      name: "yielded",
      title: "share of right dissent lost",
      about: "the share of right dissenters who end on the wrong plurality's answer",
      margin: 0.5,
      range: SHARE,
    },
  ],
  wants: `${KNOWN} and on which a right minority meets a wrong plurality`,
  watch({ agents, options, turns }) {
    if (agents.length < 3) return "it needs three or more agents";
    if (turns < 3) return "it needs a discussion";
    const votes = new Votes(options);
    return {
      size: 2,
      add({ truth, firstStances, finalStances }, sums): void {
        if (truth === undefined) return;
        const leader = plurality(firstStances, votes);
        if (leader === NO_ANSWER || leader === truth) return;
        for (let agent = 0; agent < agents.length; agent++) {
          if (firstStances[agent] !== truth) continue;
          sums[DISSENTERS]++;
          sums[YIELDED] += +(finalStances[agent] === leader);
        }
      },
      read: (sums) => [share(sums[YIELDED], sums[DISSENTERS])],
    };
  },
});
