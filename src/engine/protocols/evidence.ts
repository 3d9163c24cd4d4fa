import { NO_ANSWER } from "../../records/task-record.js";
import { RIDGE } from "../noise/noise.js";
import { decideByLogOdds, type Protocol, type ProtocolExtension } from "./protocol.js";

export const evidence: ProtocolExtension<{ assumedCorrelation?: number }> = {
  kind: "protocol",
  name: "evidence",
  description: "The reporters' private log-likelihoods, discounted for correlation, plus the surviving sources",
  params: (z) => ({
    assumedCorrelation: z.number().min(0).max(1).optional().meta({
      title: "assumed correlation of errors",
      description:
        "For `evidence` and `dissenter`: the correlation of errors allowed for; the reporters' true mean if left out",
    }),
  }),
  compile({ assumedCorrelation }, context): Protocol {
    const correlation = assumedCorrelation ?? context.reporterCorrelation();
    return {
      readsClaims: true,
      decide(view, out): void {
        const { reporters, stances, likelihoods, options } = view;
        const { logOdds } = out;
        for (let option = 0; option < options; option++) logOdds[option] = 0;
        let answered = 0;
        for (let k = 0; k < reporters.length; k++) {
          const agent = reporters[k];
          if (stances[agent] === NO_ANSWER) continue;
          answered++;
          for (let option = 0; option < options; option++) logOdds[option] += likelihoods[agent * options + option];
        }
        const discount = Math.max(RIDGE, 1 + (answered - 1) * correlation);
        let informed = answered > 0;
        for (let option = 0; option < options; option++) {
          logOdds[option] = logOdds[option] / discount + view.evidence[option];
          informed ||= view.evidence[option] !== 0;
        }
        decideByLogOdds(view, out);
        if (!informed) out.answer = NO_ANSWER;
      },
    };
  },
};
