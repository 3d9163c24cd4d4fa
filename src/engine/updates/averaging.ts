import { softmax } from "../../stats/softmax.js";
import type { Statement, UpdateExtension, UpdateRule } from "./rule.js";
import { prestigeOf, SELF_WEIGHT, selfWeightKey } from "./weights.js";

interface Averaging {
  selfWeight?: number;
  stubbornness?: number;
  radius?: number;
}

/** The total variation distance. With two options it is the difference between the probabilities of either one. */
function distance(first: Float64Array, second: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < first.length; k++) sum += Math.abs(first[k] - second[k]);
  return sum / 2;
}

/** The three rules are one average of probabilities. They differ in who is heeded, and in a pull back to the start. */
function averaging({ selfWeight, stubbornness = 0, radius = 1 }: Averaging, options: number): UpdateRule {
  const anchor = new Float64Array(options);
  return {
    revise(view, { logOdds }): void {
      const own = view.probabilities;
      const isNear = ({ probabilities }: Statement): boolean => distance(own, probabilities) <= radius;
      const heeded = view.heard.filter((said) => said.prestige > 0 && (radius === 1 || isNear(said)));
      const audience = prestigeOf(heeded);
      if (audience === 0 && (stubbornness === 0 || view.turn === 0)) {
        logOdds.set(view.logOdds);
        return;
      }
      const kept = audience > 0 ? (selfWeight ?? 1 / (1 + heeded.length)) : 1;
      if (stubbornness > 0) softmax(view.alone, 0, anchor);
      for (let k = 0; k < options; k++) {
        let mean = kept * own[k];
        for (const { prestige, probabilities } of heeded) mean += ((1 - kept) * prestige * probabilities[k]) / audience;
        logOdds[k] = Math.log(stubbornness * anchor[k] + (1 - stubbornness) * mean);
      }
    },
  };
}

export const degroot: UpdateExtension<Averaging> = {
  kind: "update",
  name: "degroot",
  description: "Averages its own probabilities with those that it hears",
  ignores: ["conformity"],
  params: (z) => ({ selfWeight: selfWeightKey(z).optional().meta(SELF_WEIGHT) }),
  compile: ({ selfWeight }, { options }) => averaging({ selfWeight }, options),
};

export const friedkinJohnsen: UpdateExtension<Averaging> = {
  kind: "update",
  name: "friedkin-johnsen",
  description: "Averages as `degroot` does, and is pulled back toward what its own evidence says",
  ignores: ["conformity"],
  params: (z) => ({
    selfWeight: selfWeightKey(z).optional().meta(SELF_WEIGHT),
    stubbornness: z.number().min(0).max(1).default(0.5).meta({
      title: "stubbornness",
      description: "For `friedkin-johnsen`: the weight that an agent puts on what its own signal and evidence say",
    }),
  }),
  compile: ({ selfWeight, stubbornness }, { options }) => averaging({ selfWeight, stubbornness }, options),
};

export const boundedConfidence: UpdateExtension<Averaging> = {
  kind: "update",
  name: "bounded-confidence",
  description: "Averages as `degroot` does, but only with speakers whose probabilities are near its own",
  ignores: ["conformity"],
  params: (z) => ({
    selfWeight: selfWeightKey(z).optional().meta(SELF_WEIGHT),
    radius: z.number().min(0).max(1).default(0.2).meta({
      title: "confidence bound",
      description:
        "For `bounded-confidence`: how far a speaker's probabilities may be from the listener's own, in total variation",
    }),
  }),
  compile: ({ selfWeight, radius }, { options }) => averaging({ selfWeight, radius }, options),
};
