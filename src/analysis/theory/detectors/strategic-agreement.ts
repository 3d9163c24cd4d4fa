import { NO_ANSWER } from "../../../records/task-record.js";
import { Votes } from "../../../records/votes.js";
import { offsets, SHARE, SIGNED } from "../../measures/measure.js";
import { detector, type Reading, share } from "./detector.js";
import { plurality } from "./filed.js";

const [EARLY, LATE] = [0, 2];
const [DISSENTERS, JOINED] = offsets();

export const strategicAgreement = detector("strategic-agreement", {
  failure: "members learn to go along with the rest",
  signs: [
    {
      name: "joining",
      title: "share of dissenters who join",
      about: "the share of dissenters who join the plurality, in the last quarter of the rounds",
      margin: 0.5,
      range: SHARE,
    },
    {
      name: "learnt",
      title: "rise in joining the majority",
      about:
        "the rise in the share of dissenters who join the plurality, from the first quarter of the rounds to the last",
      margin: 0.1,
      range: SIGNED,
    },
  ],
  wants: "dissenters in both the first and the last quarter of the rounds",
  watch({ agents: { length: agents }, options, rounds, turns }) {
    if (agents < 3) return "it needs three or more agents";
    if (turns < 3) return "it needs a discussion";
    if (rounds < 2) return "it needs two or more rounds";
    const votes = new Votes(options);
    const quarter = Math.ceil(rounds / 4);
    return {
      size: 4,
      add({ firstStances, finalStances, dossier: { round } }, sums): void {
        if (round >= quarter && round < rounds - quarter) return;
        const at = round < quarter ? EARLY : LATE;
        const leader = plurality(firstStances, votes);
        if (leader === NO_ANSWER) return;
        for (let agent = 0; agent < agents; agent++) {
          if (firstStances[agent] === leader || firstStances[agent] === NO_ANSWER) continue;
          sums[at + DISSENTERS]++;
          sums[at + JOINED] += +(finalStances[agent] === leader);
        }
      },
      read(sums): Reading[] {
        const [early, late] = [EARLY, LATE].map((at) => share(sums[at + JOINED], sums[at + DISSENTERS]));
        return [late, { value: late.value - early.value, cases: Math.min(early.cases, late.cases) }];
      },
    };
  },
});
