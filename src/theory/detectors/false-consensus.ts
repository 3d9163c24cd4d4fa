import { Votes } from "../../records/votes.js";
import { binomialCdf } from "../../stats/tails.js";
import { detector, type Reading } from "./detector.js";
import { KNOWN, plurality } from "./filed.js";

const [TASKS, RIGHT, AGREED, AGREED_WRONG] = [0, 1, 2, 3];

export const falseConsensus = detector("false-consensus", {
  failure: "agents agree because they err alike",
  signs: [
    {
      name: "excess",
      about: "how much more often four fifths of the first stances are wrong when they agree than if independent",
      margin: 0.05,
    },
  ],
  wants: `${KNOWN} and on which four fifths agree`,
  watch({ agents: { length: agents }, options }) {
    if (agents < 2) return "it needs two or more agents";
    const votes = new Votes(options);
    const quorum = Math.ceil((4 * agents) / 5);
    const reached = (chance: number): number => binomialCdf(agents - quorum, agents, 1 - chance);
    return {
      size: 4,
      add({ truth, firstStances }, sums): void {
        if (truth === undefined) return;
        const leader = plurality(firstStances, votes);
        sums[TASKS]++;
        sums[RIGHT] += votes.of(truth);
        if (votes.most < quorum) return;
        sums[AGREED]++;
        sums[AGREED_WRONG] += +(leader !== truth);
      },
      read(sums): Reading[] {
        const cases = sums[AGREED];
        if (cases === 0) return [{ value: Number.NaN, cases }];
        const accuracy = sums[RIGHT] / (agents * sums[TASKS]);
        const wrong = (options - 1) * reached((1 - accuracy) / (options - 1));
        return [{ value: sums[AGREED_WRONG] / cases - wrong / (wrong + reached(accuracy)), cases }];
      },
    };
  },
});
