import { under } from "../../kernel/input-error.js";
import type { Draw } from "../../kernel/key.js";
import type { ClaimView, Gate, GateExtension } from "./gate.js";

class LinearGate implements Gate {
  constructor(
    private readonly columns: Int32Array,
    private readonly weights: Float64Array,
    private readonly noise: number,
  ) {}

  score(claim: ClaimView, draw: Draw): number {
    const { columns, weights, noise } = this;
    let score = noise > 0 ? noise * draw.normal(0) : 0;
    for (let k = 0; k < columns.length; k++) score += weights[k] * claim.feature(columns[k]);
    return score;
  }
}

/** Σ weight·feature + noise·N(0, 1). */
export const linear: GateExtension<{ weights: Record<string, number>; noise: number }> = {
  kind: "gate",
  name: "linear",
  description: "Scores a claim by its weighted features, plus noise",
  params: (z) => ({
    weights: z.record(z.string(), z.number()).default({}).meta({
      title: "weight of a feature",
      description: "For the rule `linear`: the weight of each feature in the score that the gate gives a claim",
    }),
    noise: z.number().min(0).default(0).meta({
      title: "noise in the score",
      description: "For the rule `linear`: the spread of noise in the score that the gate gives a claim",
    }),
  }),
  compile({ weights, noise }, context): Gate {
    const columns = Int32Array.from(Object.keys(weights), (name) =>
      under(["weights", name], () => context.column(name)),
    );
    return new LinearGate(columns, Float64Array.from(Object.values(weights)), noise);
  },
};
