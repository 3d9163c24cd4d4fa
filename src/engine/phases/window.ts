import { Exclusion, STAGES } from "../../records/task-record.js";
import type { Buffers } from "../buffers.js";
import { Purpose } from "../purpose.js";

/**
 * Cuts what the comparator reads down to its window: the `handed` claims first, then the best of the first `count`
 * of `task.candidates`, by the last score that each was given.
 */
export function fitWindow(
  { plan, record, response, candidates }: Buffers,
  count: number,
  handed: readonly number[],
): void {
  const { scores, read, exclusion } = record.claims;
  const others: number[] = [];
  for (let k = 0; k < count; k++) if (!handed.includes(candidates[k])) others.push(candidates[k]);
  const room = Math.max(0, plan.window - handed.length);
  if (others.length > room) {
    const tie = (claim: number): number => response.uniform(Purpose.window, plan.slots.address[claim], 0);
    others.sort((a, b) => lastScore(scores, b) - lastScore(scores, a) || tie(a) - tie(b));
    for (const claim of others.slice(room)) {
      read[claim] = 0;
      exclusion[claim] = Exclusion.window;
    }
  }
  for (const claim of handed) read[claim] = 1;
  record.budgetAdded = handed.length + Math.min(room, others.length) > Math.min(plan.window, count);
}

function lastScore(scores: Float64Array, claim: number): number {
  for (let at = (claim + 1) * STAGES.length - 1; at >= claim * STAGES.length; at--) {
    if (!Number.isNaN(scores[at])) return scores[at];
  }
  return 0;
}
