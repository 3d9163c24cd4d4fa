import { signalWeight } from "./phases/signals.js";
import type { Oracle } from "./protocols/protocol.js";
import type { Task } from "./task.js";

export class TaskOracle implements Oracle {
  private readonly weights: Float64Array;

  constructor(private readonly task: Task) {
    this.weights = new Float64Array(task.plan.agents.count);
  }

  /** With signal means m, option h has log-likelihood mᵀΣ⁻¹s[h], up to a constant. */
  addSignals(out: Float64Array): void {
    const { weights } = this;
    const { plan, means, likelihoods } = this.task;
    plan.noise.solve(means, weights);
    for (let at = 0, agent = 0; agent < means.length; agent++) {
      const weight = weights[agent] / signalWeight(means[agent]);
      for (let option = 0; option < out.length; option++) out[option] += weight * likelihoods[at++];
    }
  }

  addOrigins(out: Float64Array): void {
    const { origin, option, weight } = this.task.record.claims;
    for (let row = 0; row < origin.length; row++) if (origin[row] === row) out[option[row]] += weight[row];
  }
}
