import { decideByLogOdds, type Protocol, type ProtocolExtension } from "./protocol.js";

/** The exact posterior from every signal and every origin, voiced or not. */
export const bayes: ProtocolExtension = {
  kind: "protocol",
  name: "bayes",
  compile: (): Protocol => ({
    oracle: true,
    decide(view, out, oracle): void {
      out.logOdds.fill(0);
      oracle?.addSignals(out.logOdds);
      oracle?.addOrigins(out.logOdds);
      decideByLogOdds(view, out);
    },
  }),
};
