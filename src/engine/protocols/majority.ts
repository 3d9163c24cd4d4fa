import type { Draw } from "../../kernel/key.js";
import { NO_ANSWER } from "../../records/task-record.js";
import type { Votes } from "../../records/votes.js";
import type { Protocol, ProtocolExtension } from "./protocol.js";

/** The option with the most votes. Ties break evenly. */
export function plurality(votes: Votes, draw: Draw): number {
  if (votes.most === 0) return NO_ANSWER;
  return votes.leader(votes.leaders > 1 ? (draw.uniform(0) * votes.leaders) | 0 : 0);
}

export const majority: ProtocolExtension = {
  kind: "protocol",
  name: "majority",
  description: "The plurality of the reporters' answers",
  compile: (): Protocol => ({
    decide({ reporters, votes, options, draw }, out): void {
      out.answer = plurality(votes, draw);
      const { probabilities } = out;
      const share = 1 / (reporters.length - votes.of(NO_ANSWER) + options / 2);
      for (let option = 0; option < options; option++) probabilities[option] = (votes.of(option) + 0.5) * share;
    },
  }),
};
