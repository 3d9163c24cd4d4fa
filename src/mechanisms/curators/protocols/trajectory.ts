import type { Protocol, ProtocolExtension } from "../../../engine/protocols/protocol.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { decideByTotals } from "./ballot.js";

/** Scores every turn's stance by how the agent came to it: alone, on new evidence, or by yielding. */
export const trajectory: ProtocolExtension<{ earlyCredit?: number; correctionCredit?: number }> = {
  kind: "protocol",
  name: "trajectory",
  description: "Scores every turn's answer by how the agent came to it",
  params: (z) => ({
    earlyCredit: z.number().min(0).max(1e9).optional().meta({
      title: "credit for an early answer",
      description:
        "For `trajectory`: extra credit for a first answer that the agent's evidence favours; 0.5 if left out",
    }),
    correctionCredit: z.number().min(0).max(1e9).optional().meta({
      title: "credit for a correction",
      description: "For `trajectory`: extra credit for a change of answer made on new sources; 1 if left out",
    }),
  }),
  compile({ earlyCredit = 0.5, correctionCredit = 1 }, { agents, options }): Protocol {
    /** Per option: what one agent's holding it is worth a turn. */
    const earned = new Float64Array(options);
    return {
      needs: ["dossier"],
      decide(view, out): void {
        const { stances, grounded, weights } = view.dossier;
        out.probabilities.fill(0);
        let voters = 0;
        for (const agent of view.reporters) {
          earned.fill(0);
          let last = NO_ANSWER;
          for (let at = agent; at < stances.length; at += agents.length) {
            const stance = stances[at];
            if (stance === NO_ANSWER) continue;
            if (last === NO_ANSWER) earned[stance] = 1 + earlyCredit * grounded[at];
            else if (stance !== last && grounded[at]) earned[stance] = 1 + correctionCredit;
            out.probabilities[stance] += weights[agent] * earned[stance];
            last = stance;
          }
          voters += +(last !== NO_ANSWER);
        }
        decideByTotals(view, voters, out);
      },
    };
  },
};
