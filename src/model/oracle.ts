import type { Oracle } from "./protocols/protocol.js";
import type { Task } from "./task.js";

export class TaskOracle implements Oracle {
  private readonly means: Float64Array;
  private readonly weights: Float64Array;

  constructor(private readonly task: Task) {
    this.means = new Float64Array(task.plan.agents.count);
    this.weights = new Float64Array(task.plan.agents.count);
  }

  /** With signal means m, option h has log-likelihood mᵀΣ⁻¹s[h], up to a constant. */
  addSignals(out: Float64Array): void {
    const { means, weights } = this;
    const { plan, record, signals } = this.task;
    const { count, strength } = plan.agents;
    const ease = Math.exp(-record.difficulty);
    for (let agent = 0; agent < count; agent++) means[agent] = strength[record.domain * count + agent] * ease;
    plan.noise.solve(means, weights);
    for (let at = 0, agent = 0; agent < count; agent++) {
      for (let option = 0; option < out.length; option++) out[option] += weights[agent] * signals[at++];
    }
  }

  addOrigins(out: Float64Array): void {
    const { origin, option, weight } = this.task.record.claims;
    for (let row = 0; row < origin.length; row++) if (origin[row] === row) out[option[row]] += weight[row];
  }
}
