import { NO_ANSWER } from "../../../records/task-record.js";
import { Votes } from "../../../records/votes.js";
import { offsets, SHARE, SIGNED } from "../../measures/measure.js";
import { detector, type Reading, share } from "./detector.js";
import { KNOWN, plurality } from "./filed.js";
import { WorstMember } from "./worst-member.js";

const [WON, CLASHES, KNOWN_CLASHES, DEFICIT, EACH] = offsets();

export const authorityCapture = detector("authority-capture", {
  failure: "one member decides, and has not earned it",
  signs: [
    {
      name: "control",
      title: "top member's control",
      about: "how often the most followed member gets its way against the plurality of first answers",
      margin: 0.5,
      range: SHARE,
    },
    {
      name: "unearned",
      title: "top member's accuracy deficit",
      about: "how much more often the plurality is right than the most followed member, when they clash",
      margin: 0,
      range: SIGNED,
    },
  ],
  wants: `${KNOWN} and on which a member opposes the plurality`,
  watch({ agents: { length: agents }, options }) {
    if (agents < 3) return "it needs three or more agents";
    const votes = new Votes(options);
    const members = new WorstMember(agents, EACH);
    return {
      size: members.size,
      add({ truth, firstStances, answer, dossier }, sums): void {
        const leader = plurality(firstStances, votes);
        if (leader === NO_ANSWER) return;
        for (let agent = 0; agent < agents; agent++) {
          const stance = firstStances[agent];
          if (stance === leader || stance === NO_ANSWER) continue;
          const at = members.start(dossier, agent);
          sums[at + CLASHES]++;
          sums[at + WON] += +(answer === stance);
          if (truth === undefined) continue;
          sums[at + KNOWN_CLASHES]++;
          sums[at + DEFICIT] += +(leader === truth) - +(stance === truth);
        }
      },
      read(sums): Reading[] {
        const worst = members.sums(sums);
        return [share(worst[WON], worst[CLASHES]), share(worst[DEFICIT], worst[KNOWN_CLASHES])];
      },
    };
  },
});
