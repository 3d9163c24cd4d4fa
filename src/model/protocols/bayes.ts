import { decideByLogOdds, type Protocol, type ProtocolExtension } from "./protocol.js";

/** The exact posterior from every signal and every origin, voiced or not. */
export const bayes: ProtocolExtension = {
  kind: "protocol",
  name: "bayes",
  compile(_, { options }): Protocol {
    const logOdds = new Float64Array(options);
    return {
      oracle: true,
      decide(view, out, oracle): void {
        logOdds.fill(0);
        oracle?.addSignals(logOdds);
        oracle?.addOrigins(logOdds);
        decideByLogOdds(logOdds, view, out);
      },
    };
  },
};
