import { countBits } from "../../kernel/bits.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { complete } from "./fixed.js";
import { checkDegree } from "./sparse.js";
import type { Appeal, Topology, TopologyExtension } from "./topology.js";

const APPEALS = {
  disagreement: ({ stances }, speaker, listener) =>
    +(stances[speaker] !== NO_ANSWER && stances[speaker] !== stances[listener]),
  // The Jaccard distance between the origins that they have met.
  sources({ origins, words }, speaker, listener): number {
    let apart = 0;
    let either = 0;
    for (let word = 0; word < words; word++) {
      apart += countBits(origins[speaker * words + word] ^ origins[listener * words + word]);
      either += countBits(origins[speaker * words + word] | origins[listener * words + word]);
    }
    return apart / Math.max(1, either);
  },
  reliability: ({ standing: { reliability }, options }, speaker) =>
    Number.isNaN(reliability[speaker]) ? 1 / options : reliability[speaker],
} satisfies Record<string, Appeal>;

export const dynamic: TopologyExtension<{ by: keyof typeof APPEALS; degree: number }> = {
  kind: "topology",
  name: "dynamic",
  description: "At each turn, each agent hears the `degree` others who rank highest for it",
  params: (z) => ({
    by: z.enum(["disagreement", "sources", "reliability"]).default("disagreement").meta({
      title: "rule for choosing whom to hear",
      description: "For a `dynamic` network: how an agent chooses whom to hear",
    }),
    degree: z.int().min(1).default(2).meta({
      title: "number of neighbours",
      description:
        "For a `sparse` network: the mean number of neighbours. For a `dynamic` one: how many each agent hears",
    }),
  }),
  compile({ by, degree }, context): Topology {
    checkDegree(degree, context.agents);
    return {
      ...complete.compile({}, context),
      rewiring: { degree, appeal: APPEALS[by], learnt: by === "reliability" },
    };
  },
};
