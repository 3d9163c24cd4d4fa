import type { Protocol, ProtocolExtension } from "../../../engine/protocols/protocol.js";
import { equal, reliabilities, vote } from "./ballot.js";

/** Votes weighted by reliability × confidence, as stated or as recalibrated on past outcomes. */
export const confidence: ProtocolExtension<{ recalibrated?: boolean }> = {
  kind: "protocol",
  name: "confidence",
  description: "Votes weighted by reliability × confidence",
  params: (z) => ({
    recalibrated: z.boolean().optional().meta({
      title: "use of recalibrated confidence",
      description: "For `confidence`: whether votes are weighed by recalibrated confidence; false if left out",
    }),
  }),
  compile: ({ recalibrated = false }): Protocol => ({
    needs: ["dossier"],
    decide(view, out): void {
      const { confidences } = view.dossier;
      const reported = confidences.length - view.stances.length;
      const reliability = reliabilities(view) ?? equal;
      const confidenceOf = (agent: number): number => {
        const learnt = view.standing.recalibrated[agent];
        return recalibrated && !Number.isNaN(learnt) ? learnt : confidences[reported + agent];
      };
      vote(view, (agent) => reliability(agent) * confidenceOf(agent), out);
    },
  }),
};
