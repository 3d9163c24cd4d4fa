import { uniformStream } from "../../kernel/stream.js";
import type { Condition, Effect } from "./condition.js";
import { allowingUnseen } from "./effects.js";
import type { Domain } from "./observations.js";

export function resamplingStream(seed: number | string, study: number, domain: string): () => number {
  return uniformStream(seed, `resampling ${JSON.stringify([study, domain])}`);
}

/** A condition's effects in one domain, simulated or logged. `tasks` counts that domain's, once they have been observed. */
export function estimateIn(
  condition: Condition,
  domain: Domain,
  domains: readonly Domain[],
  tasks: () => number,
): Effect[] {
  const effects = condition.estimate(domain, domains);
  const count = tasks();
  return effects.map((effect, k) => (condition.clauses[k].correlation ? effect : allowingUnseen(effect, count)));
}
