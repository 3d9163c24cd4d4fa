import { NO_ANSWER } from "../../../records/task-record.js";
import { Votes } from "../../../records/votes.js";
import { offsets, POSITIVE } from "../../measures/measure.js";
import { detector, type Reading } from "./detector.js";
import { KNOWN, plurality } from "./filed.js";

const [WRONG, RIGHT] = [0, 2];
const [TASKS, UPHELD] = offsets();

export const circularJudge = detector("circular-judge", {
  failure: "the judge only confirms what it is told",
  signs: [
    {
      name: "echo",
      title: "judge's echo of the majority",
      about: "how often the judge upholds a wrong majority, over how often it upholds a right one",
      margin: 0.9,
      range: POSITIVE,
    },
  ],
  wants: `${KNOWN} and on which a judge or jury rules on a wrong majority of the other agents`,
  watch({ agents, options }) {
    const votes = new Votes(options);
    const judged = new Int32Array(agents.length);
    return {
      size: 4,
      add({ truth, protocol, judges, finalStances, answer }, sums): void {
        if (truth === undefined || (protocol !== "judge" && protocol !== "jury")) return;
        // A judge who is counted in the majority would seem to echo it merely by keeping its own view.
        judged.set(finalStances);
        for (const judge of judges) judged[judge] = NO_ANSWER;
        const leader = plurality(judged, votes);
        if (leader === NO_ANSWER || 2 * votes.most <= agents.length - judges.length) return;
        const at = leader === truth ? RIGHT : WRONG;
        sums[at + TASKS]++;
        sums[at + UPHELD] += +(answer === leader);
      },
      read(sums): Reading[] {
        const upheld = (at: number): number => sums[at + UPHELD] / sums[at + TASKS];
        return [{ value: upheld(WRONG) / upheld(RIGHT), cases: sums[WRONG + TASKS] }];
      },
    };
  },
});
