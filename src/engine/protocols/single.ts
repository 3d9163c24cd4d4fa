import { NO_ANSWER } from "../../records/task-record.js";
import { softmax } from "../../stats/softmax.js";
import type { Protocol, ProtocolExtension } from "./protocol.js";

/** The first agent's stance, with the probabilities it states. */
export const single: ProtocolExtension = {
  kind: "protocol",
  name: "single",
  description: "The first agent's answer",
  compile: (): Protocol => ({
    reads: [0],
    decide({ stances, beliefs, options }, out): void {
      out.answer = stances[0];
      for (let option = 0; option < options; option++)
        out.logOdds[option] = out.answer === NO_ANSWER ? 0 : beliefs[option];
      softmax(out.logOdds, 0, out.probabilities);
    },
  }),
};
