import { NO_ANSWER } from "../../records/task-record.js";
import { argmax } from "../argmax.js";
import type { UpdateExtension, UpdateRule } from "./rule.js";
import { logOddsKey, prestigeOf, SELF_WEIGHT, selfWeightKey, TRUTH } from "./weights.js";

/** The log-odds of taking an option, given whether the agent holds it and the share of those heard who do. */
type Appeal = (held: number, share: number) => number;

/** A rule that hears stances alone and draws its own. It keeps its answer until it has heard somebody. */
function drawing(appeal: Appeal, truth: number): UpdateRule {
  return {
    revise(view, out, draw): void {
      const audience = prestigeOf(view.heard);
      if (audience === 0) {
        out.logOdds.set(view.logOdds);
        out.stance = view.stance;
        return;
      }
      // An agent who hears others before its first answer holds what it would have said alone.
      const held = view.stance === NO_ANSWER ? argmax(view.logOdds, draw) : view.stance;
      const { logOdds } = out;
      for (const { stance, prestige } of view.heard) logOdds[stance] += prestige;
      for (let k = 0; k < logOdds.length; k++) logOdds[k] = appeal(Number(k === held), logOdds[k] / audience);
      out.truthWeight = truth;
      out.noise = 1;
    },
  };
}

export type ChoiceWeights = { stay: number; share: number; present?: number; truth: number };

/** An option's log-odds under `choice`, before the weight on the truth. */
export function choiceAppeal(weights: ChoiceWeights, held: number, share: number): number {
  return weights.stay * held + weights.share * share + (held + share > 0 ? (weights.present ?? 0) : 0);
}

export const choice: UpdateExtension<ChoiceWeights> = {
  kind: "update",
  name: "choice",
  description: "Draws its answer by a logit, with weights on staying, on the share of others and on the true answer",
  ignores: ["conformity"],
  params: (z) => ({
    stay: logOddsKey(z).default(2).meta({
      title: "pull of an agent's own answer",
      description: "For `choice`: the log-odds added to the answer that the agent already holds",
    }),
    share: logOddsKey(z).default(2).meta({
      title: "pull of the majority",
      description: "For `choice`: the log-odds added to an answer that all the speakers heard hold",
    }),
    present: logOddsKey(z).optional().meta({
      title: "pull of any answer on the table",
      description: "For `choice`: the log-odds added to any answer that the agent or a speaker holds; 0 if left out",
    }),
    truth: logOddsKey(z).default(0).meta(TRUTH),
  }),
  compile: (weights) => drawing((held, share) => choiceAppeal(weights, held, share), weights.truth),
};

export const voter: UpdateExtension<{ selfWeight?: number; truth: number }> = {
  kind: "update",
  name: "voter",
  description: "Takes the answer of one speaker, drawn at random",
  ignores: ["conformity"],
  params: (z) => ({
    selfWeight: selfWeightKey(z).optional().meta(SELF_WEIGHT),
    truth: logOddsKey(z).default(0).meta(TRUTH),
  }),
  compile: ({ selfWeight = 0, truth }) =>
    drawing((held, share) => Math.log(selfWeight * held + (1 - selfWeight) * share), truth),
};
