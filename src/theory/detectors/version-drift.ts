import { NO_ANSWER } from "../../records/task-record.js";
import { detector, type Reading, share, worst } from "./detector.js";
import { KNOWN } from "./filed.js";

const [ANSWERS, SURPLUS, EACH] = [0, 1, 2];

export const versionDrift = detector("version-drift", {
  failure: "a member has changed, and its old reliability is still in use",
  signs: [
    {
      name: "stale",
      about: "the most by which a member's reliability on file exceeds its accuracy, in the later half of the rounds",
      margin: 0.1,
    },
  ],
  wants: `a learnt \`reliability\`, and in the later half of the rounds ${KNOWN}`,
  watch({ agents: { length: agents }, rounds }) {
    if (rounds < 2) return "it needs two or more rounds";
    return {
      size: EACH * agents,
      add({ truth, finalStances, dossier, standing: { reliability } }, sums): void {
        if (truth === undefined || 2 * dossier.round < rounds) return;
        for (let agent = 0; agent < agents; agent++) {
          if (Number.isNaN(reliability[agent]) || finalStances[agent] === NO_ANSWER) continue;
          sums[EACH * agent + ANSWERS]++;
          sums[EACH * agent + SURPLUS] += reliability[agent] - +(finalStances[agent] === truth);
        }
      },
      read(sums): Reading[] {
        const of = (agent: number): Reading => share(sums[EACH * agent + SURPLUS], sums[EACH * agent + ANSWERS]);
        return [of(worst(agents, (agent) => of(agent).value))];
      },
    };
  },
});
