import type { BuiltIn, Mechanism } from "../../engine/mechanism.js";
import { signalWeight } from "../../engine/phases/signals.js";
import type { Fields } from "../../scenario/fields.js";

const Purpose = { variant: 52, variantNoise: 53 };

const sections = ({ section, spread, flag }: Fields) => ({
  variants: section(
    {
      title: "random variants",
      description: "Random changes of prompt, temperature and order, drawn for each replicate",
    },
    {
      abilitySd: spread.meta({
        title: "spread of ability across variants",
        description: "The spread of a log-normal factor on each agent's ability",
      }),
      noise: spread.meta({
        title: "extra noise across variants",
        description: "The largest spread of extra noise in the signals, of which the agents do not know",
      }),
      shuffle: flag.meta({
        title: "shuffling of the agents' order",
        description: "Whether the agents enter in a random order",
      }),
    },
  ),
});

/** Each replicate is one variant of prompt, temperature and order of context. Its state is the spread of its noise. */
export const variants: BuiltIn<typeof sections, "variants"> = {
  kind: "mechanism",
  name: "variants",
  description: "Makes each replicate one variant of prompt, temperature and order",
  sections,
  sentence: () => "Each replicate draws its own variant of prompt, temperature and order.",
  traits: ({ variants }) => ({
    keepsStances: true,
    variesByReplicate: true,
    reordersAgents: variants?.shuffle,
    allowsPanel: true,
  }),
  compile(settings, { options }): Mechanism {
    return {
      init(state, key): void {
        const agents = state.order.length;
        const factor = (agent: number): number => Math.exp(settings.abilitySd * key.normal(Purpose.variant, agent, 0));
        const rank = (agent: number): number => key.uniform(Purpose.variant, agent, 1);
        state.strength = state.strength.map((strength, at) => strength * factor(at % agents));
        state.mechanisms.variants = settings.noise * key.uniform(Purpose.variant, 0, 2);
        if (settings.shuffle) state.order = state.order.toSorted((a, b) => rank(a) - rank(b));
      },
      attach(task): void {
        const { likelihoods, means, response } = task;
        const noise = new Float64Array(likelihoods.length);
        // The agents know nothing of this noise, so they weigh their signals as before.
        task.phases.drawn.push(() => {
          const spread = task.state.mechanisms.variants as number;
          if (spread === 0) return;
          response.fillNormals(Purpose.variantNoise, 0, noise);
          for (let at = 0; at < noise.length; at++) {
            likelihoods[at] += signalWeight(means[Math.floor(at / options)]) * spread * noise[at];
          }
        });
      },
    };
  },
};
