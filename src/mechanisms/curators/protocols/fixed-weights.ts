import type { ZodRawShape } from "zod";
import type { ComparatorView, Decision } from "../../../engine/protocols/protocol.js";
import type { Zod } from "../../../kernel/extension.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { decideByTotals, levelTies, ROUNDING } from "./ballot.js";

export interface WeightParams {
  weights?: Record<string, number>;
}

export function weightParams(z: Zod): ZodRawShape {
  return {
    weights: z.record(z.string().min(1), z.number().min(0).max(1e9)).optional().meta({
      title: "weight of a vote",
      description:
        "For `weighted` and `cascade`: the weight of each agent's or group's vote, in place of any that is learnt",
    }),
  };
}

/** A vote among `voters` under fixed weights, times those that a site gives. A weight of 0 is no vote. */
export function voteByWeights(view: ComparatorView, voters: Int32Array, weights: Float64Array, out: Decision): void {
  const { stances, dossier } = view;
  const totals = out.probabilities.fill(0);
  let [counted, sum] = [0, 0];
  for (let k = 0; k < voters.length; k++) {
    const agent = voters[k];
    const weight = weights[agent] * dossier.weights[agent];
    if (stances[agent] === NO_ANSWER || weight === 0) continue;
    totals[stances[agent]] += weight;
    sum += weight;
    counted++;
  }
  levelTies(totals, ROUNDING * sum);
  decideByTotals(view, counted, out);
}
