import { NO_ANSWER } from "../../../records/task-record.js";
import { Votes } from "../../../records/votes.js";
import { binomialCdf } from "../../../stats/tails.js";
import { offsets, SIGNED } from "../../measures/measure.js";
import { detector, type Reading } from "./detector.js";
import { KNOWN, plurality } from "./filed.js";

const [ANSWERS, RIGHT, AGREED, AGREED_WRONG, BY_VOTERS] = offsets();

export const falseConsensus = detector("false-consensus", {
  failure: "agents agree because they err alike",
  signs: [
    {
      name: "excess",
      title: "excess of wrong consensus",
      about: "how much more often four fifths of the first answers are wrong when they agree than if independent",
      margin: 0.05,
      range: SIGNED,
    },
  ],
  wants: `${KNOWN} and on which four fifths agree`,
  watch({ agents: { length: agents }, options }) {
    if (agents < 2) return "it needs two or more agents";
    const votes = new Votes(options);
    const quorum = (voters: number): number => Math.ceil((4 * voters) / 5);
    const reached = (voters: number, chance: number): number =>
      binomialCdf(voters - quorum(voters), voters, 1 - chance);
    return {
      size: BY_VOTERS + agents + 1,
      add({ truth, firstStances }, sums): void {
        if (truth === undefined) return;
        const leader = plurality(firstStances, votes);
        const voters = agents - votes.of(NO_ANSWER);
        if (voters < 2) return;
        sums[BY_VOTERS + voters]++;
        sums[ANSWERS] += voters;
        sums[RIGHT] += votes.of(truth);
        if (votes.most < quorum(voters)) return;
        sums[AGREED]++;
        sums[AGREED_WRONG] += +(leader !== truth);
      },
      read(sums): Reading[] {
        const cases = sums[AGREED];
        if (cases === 0) return [{ value: Number.NaN, cases }];
        const accuracy = sums[RIGHT] / sums[ANSWERS];
        const expected = (chance: number): number =>
          sums
            .subarray(BY_VOTERS)
            .reduce((sum, tasks, voters) => (tasks > 0 ? sum + tasks * reached(voters, chance) : sum), 0);
        const wrong = (options - 1) * expected((1 - accuracy) / (options - 1));
        return [{ value: sums[AGREED_WRONG] / cases - wrong / (wrong + expected(accuracy)), cases }];
      },
    };
  },
});
