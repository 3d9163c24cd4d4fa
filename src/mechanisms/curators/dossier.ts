import type { MechanismExtension } from "../../engine/mechanism.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { softmax } from "../../stats/softmax.js";

const NONE: readonly number[] = [];

/** Files every turn's stances, confidences and origins, and opens the ruling. */
export const dossier: MechanismExtension = {
  kind: "mechanism",
  name: "dossier",
  description: "Files every turn's answers, confidences and sources",
  used: (_, needs) => needs.has("dossier"),
  traits: () => ({ allowsPanel: true }),
  compile: (_, { options, deadline, network, scenario, slots }) => ({
    attach({ record, holdings, beliefs, discussion, phases }): void {
      const { dossier: own, ruling } = record.curation;
      const stated = new Float64Array(options);
      own.quality.forEach((_, agent) => {
        const row = slots.firstRow[agent];
        own.quality[agent] = slots.firstRow[agent + 1] > row ? slots.reliability[row] : 1 / options;
      });
      // Agent by option: the weight of the origins met by the turn before, and by the last one filed.
      const [before, latest] = [holdings.distinct.slice(), holdings.distinct.slice()];
      let filed = 0;
      const isGrounded = (turn: number, agent: number, stance: number): boolean => {
        const gain = (option: number): number => latest[agent * options + option] - before[agent * options + option];
        const beats = (option: number): boolean => gain(stance) > gain(option) + 1e-9;
        const last = turn > 0 ? own.stances[(turn - 1) * own.quality.length + agent] : NO_ANSWER;
        return last === NO_ANSWER ? stated.every((_, option) => option === stance || beats(option)) : beats(last);
      };
      const file = (turn: number, stances: Int32Array, held: Float64Array): void => {
        own.stances.set(stances, turn * stances.length);
        own.origins.set(holdings.met, turn * holdings.met.length);
        if (turn === 0) before.fill(0);
        else if (turn !== filed) before.set(latest);
        latest.set(holdings.distinct);
        filed = turn;
        for (let agent = 0; agent < stances.length; agent++) {
          own.grounded[turn * stances.length + agent] = +(
            stances[agent] !== NO_ANSWER && isGrounded(turn, agent, stances[agent])
          );
          if (stances[agent] !== NO_ANSWER) softmax(held, agent * options, stated);
          own.confidences[turn * stances.length + agent] = stances[agent] === NO_ANSWER ? 0 : stated[stances[agent]];
        }
      };
      phases.formed.push(() => {
        own.prestige.set(discussion.prestige);
        // Where no message is sent, there are no turns to change anything.
        for (let turn = 0; turn < (network.edges > 0 ? 1 : deadline); turn++) {
          file(turn, record.firstStances, record.firstBeliefs);
        }
      });
      phases.revised.push(() => file(discussion.turn, record.finalStances, beliefs));
      phases.deciding.push(() => {
        file(deadline, record.finalStances, beliefs);
        ruling.protocol = scenario.decision.protocol;
        ruling.status = "accepted";
        ruling.kept = NONE;
        ruling.dissenter = -1;
        own.cost = record.cost;
      });
    },
  }),
};
