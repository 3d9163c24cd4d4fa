import { decideByLogOdds, type Protocol, type ProtocolExtension } from "../../../engine/protocols/protocol.js";
import { InputError } from "../../../kernel/input-error.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { equal, reliabilities, tally, vote } from "./ballot.js";
import { perAgent } from "./by-name.js";
import { voteByWeights, type WeightParams, weightParams } from "./fixed-weights.js";

/** Reliability is kept away from 0 and 1, where the weight would be infinite. */
const DOUBT = 1e-3;

/** The optimal weight of an independent voter whose errors spread evenly. It is negative below chance. */
function logOddsWeight(reliability: number, options: number): number {
  const right = Math.min(1 - DOUBT, Math.max(DOUBT, reliability));
  return Math.log(((options - 1) * right) / (1 - right));
}

/** Votes weighted by the log-odds of reliability, which is learnt in play or else taken from a benchmark. */
const byReliability: Protocol = {
  needs: ["dossier"],
  decide(view, out): void {
    const reliability = reliabilities(view);
    const weightOf = (agent: number): number =>
      view.dossier.weights[agent] * logOddsWeight(reliability?.(agent) ?? 0, view.options);
    // If every reliability is at chance, all the weights are 0, so the plain vote is used.
    if (!reliability || view.reporters.every((agent) => Math.abs(weightOf(agent)) < 1e-9)) {
      vote(view, equal, out);
      return;
    }
    const voters = tally(view, weightOf, out.logOdds);
    decideByLogOdds(view, out);
    if (voters === 0) out.answer = NO_ANSWER;
  },
};

export const weighted: ProtocolExtension<WeightParams> = {
  kind: "protocol",
  name: "weighted",
  description: "Votes under given weights, or by the log-odds of reliability, learnt in play or else from a benchmark",
  params: weightParams,
  compile({ weights: given }, context): Protocol {
    if (!given) return byReliability;
    const weights = Float64Array.from(perAgent(given, context, "weights"));
    if (!weights.some(Boolean)) throw new InputError("are all 0, so no vote would count", ["weights"]);
    return { decide: (view, out) => voteByWeights(view, view.reporters, weights, out) };
  },
};
