import { signalWeight } from "../phases/signals.js";
import type { Process } from "../process.js";
import { Purpose } from "../purpose.js";
import { rowsInOrder } from "../slots.js";

/** Applies the replicate's variant: its order of entry, and its noise, of which the agents know nothing. */
export const variantEffects: Process = {
  attach(task): void {
    const { plan, likelihoods, means, response } = task;
    const noise = new Float64Array(likelihoods.length);
    let order = plan.agents.listed;
    task.phases.drawn.push(() => {
      if (order !== task.state.order) task.entryOrder.set(rowsInOrder(plan.slots, task.state.order));
      order = task.state.order;
      if (task.state.noise === 0) return;
      response.fillNormals(Purpose.variantNoise, 0, noise);
      for (let at = 0; at < noise.length; at++) {
        likelihoods[at] += signalWeight(means[Math.floor(at / plan.options)]) * task.state.noise * noise[at];
      }
    });
  },
};
