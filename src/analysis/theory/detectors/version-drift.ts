import { NO_ANSWER } from "../../../records/task-record.js";
import { offsets, SIGNED } from "../../measures/measure.js";
import { detector, type Reading, share } from "./detector.js";
import { KNOWN } from "./filed.js";
import { WorstMember } from "./worst-member.js";

const [SURPLUS, ANSWERS, EACH] = offsets();

export const versionDrift = detector("version-drift", {
  failure: "a member has changed, and its old reliability is still in use",
  signs: [
    {
      name: "stale",
      title: "overstatement of reliability",
      about: "the most by which a member's reliability on file exceeds its accuracy, in the later half of the rounds",
      margin: 0.1,
      range: SIGNED,
    },
  ],
  wants: `a learnt \`reliability\`, and in the later half of the rounds ${KNOWN}`,
  watch({ agents: { length: agents }, rounds }) {
    if (rounds < 2) return "it needs two or more rounds";
    const members = new WorstMember(agents, EACH);
    return {
      size: members.size,
      add({ truth, finalStances, dossier, standing: { reliability } }, sums): void {
        if (truth === undefined || 2 * dossier.round < rounds) return;
        for (let agent = 0; agent < agents; agent++) {
          if (Number.isNaN(reliability[agent]) || finalStances[agent] === NO_ANSWER) continue;
          const at = members.start(dossier, agent);
          sums[at + ANSWERS]++;
          sums[at + SURPLUS] += reliability[agent] - +(finalStances[agent] === truth);
        }
      },
      read(sums): Reading[] {
        const worst = members.sums(sums);
        return [share(worst[SURPLUS], worst[ANSWERS])];
      },
    };
  },
});
