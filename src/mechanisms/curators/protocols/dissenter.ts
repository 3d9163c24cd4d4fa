import type { ComparatorView, Decision, Protocol, ProtocolExtension } from "../../../engine/protocols/protocol.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { blankDecision } from "./blank.js";

/** Keeps the likeliest other option beside the answer, and returns it. */
export function keepRival({ answer, probabilities, curation }: Decision): number {
  let rival = answer === 0 ? 1 : 0;
  for (let option = 0; option < probabilities.length; option++) {
    if (option !== answer && probabilities[option] > probabilities[rival]) rival = option;
  }
  curation.ruling.kept = [answer, rival];
  return rival;
}

/** Weighs the evidence, has the least convinced reporter put the case for the runner-up, and asks for a human. */
export const dissenter: ProtocolExtension = {
  kind: "protocol",
  name: "dissenter",
  description: "Weighs the evidence, has the case for the runner-up put, and asks for a human",
  compile(_, context): Protocol {
    const evidence = context.protocolNamed("evidence");
    function decide(view: ComparatorView, out: Decision): void {
      evidence.decide(view, out);
      const { ruling } = out.curation;
      ruling.status = "escalated";
      if (out.answer === NO_ANSWER) return;
      const { beliefs, options, stances } = view;
      const rival = keepRival(out);
      const doubt = (agent: number): number => beliefs[agent * options + rival] - beliefs[agent * options + out.answer];
      ruling.dissenter = view.reporters.reduce(
        (best, agent) => (stances[agent] !== NO_ANSWER && (best < 0 || doubt(agent) > doubt(best)) ? agent : best),
        -1,
      );
    }
    return {
      readsClaims: true,
      needs: ["dossier"],
      calls: 1,
      callersOn(view): number[] {
        // Who puts the case follows from the decision, whose draws are the same each time that it is made.
        const trial = blankDecision("", context.options);
        decide(view, trial);
        return [trial.curation.ruling.dissenter];
      },
      decide,
    };
  },
};
