import { NO_ANSWER } from "../../records/task-record.js";
import { argmax } from "../argmax.js";
import type { Protocol, ProtocolExtension } from "./protocol.js";

/** The plurality of the reporters' stances. */
export const majority: ProtocolExtension = {
  kind: "protocol",
  name: "majority",
  compile: (): Protocol => ({
    decide({ reporters, stances, options, draw }, out): void {
      const votes = out.probabilities;
      for (let option = 0; option < options; option++) votes[option] = 0;
      let cast = 0;
      for (let k = 0; k < reporters.length; k++) {
        const stance = stances[reporters[k]];
        if (stance === NO_ANSWER) continue;
        votes[stance]++;
        cast++;
      }
      out.answer = cast > 0 ? argmax(votes, 0, options, draw, 0) : NO_ANSWER;
      const share = 1 / (cast + options / 2);
      for (let option = 0; option < options; option++) votes[option] = (votes[option] + 0.5) * share;
    },
  }),
};
