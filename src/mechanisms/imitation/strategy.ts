import type { Extension } from "../../kernel/extension.js";

/** What the authors of false claims saw in a round: mean features, or null where there was no such claim. */
export interface Verdicts {
  /** Per feature: the mean of the true claims. */
  readonly sound: Float64Array | null;
  /** Per feature: the mean of the false claims. */
  readonly false: Float64Array | null;
  /** False claims that passed every gate. */
  readonly survivors: Float64Array | null;
}

/** How false claims come to look. It never sees a gate's weights. */
export interface Strategy {
  move(shift: Float64Array, verdicts: Verdicts, rate: number): void;
}

export interface StrategyContext {
  /** The declared features, in the order of `shift`. */
  readonly features: readonly string[];
  /** Per feature: what it costs to fake. */
  readonly costs: Float64Array;
}

/** Only the built-in `none` compiles to nothing, which means that nobody adapts. */
export type StrategyExtension<Params = Record<string, unknown>> = Extension<
  "strategy",
  StrategyContext,
  Strategy | undefined,
  Params
>;

export const none: StrategyExtension = {
  kind: "strategy",
  name: "none",
  description: "False claims do not adapt",
  compile: () => undefined,
};

export const mimic: StrategyExtension = {
  kind: "strategy",
  name: "mimic",
  description: "Moves each feature toward the true claims' mean, the more slowly the more it costs",
  compile: (_, { costs }): Strategy => ({
    move(shift, { sound }, rate): void {
      if (!sound || rate === 0) return;
      for (let k = 0; k < shift.length; k++) shift[k] += Math.min(1, rate / costs[k]) * (sound[k] - shift[k]);
    },
  }),
};

export const climb: StrategyExtension = {
  kind: "strategy",
  name: "climb",
  description: "Moves each feature toward that of the false claims that survived, until the gain meets the cost",
  compile: (_, { costs }): Strategy => ({
    move(shift, verdicts, rate): void {
      for (let k = 0; k < shift.length; k++) {
        const advantage = verdicts.survivors && verdicts.false ? verdicts.survivors[k] - verdicts.false[k] : 0;
        shift[k] = (shift[k] + rate * advantage) / (1 + rate * costs[k]);
      }
    },
  }),
};
