import { uniformStream } from "../../kernel/stream.js";
import { countAgents } from "../../logs/agent-counts.js";
import type { AnswerLog, Poll } from "../../logs/answer-log.js";
import { pairErrors } from "../../logs/pair-errors.js";
import { fitDomains } from "./domains.js";
import type { Fit, World } from "./fit.js";
import { momentMatcher } from "./match-moments.js";
import { fitMatrix } from "./matrix.js";
import { fitMembers } from "./members.js";
import { arrangePanel } from "./panel-moments.js";
import { byFamily } from "./structure.js";

export interface Refit extends World {
  readonly sample: readonly Poll[];
}

/**
 * The fit repeated on resamples of the items, with its options, its structure and its order of agents. A resample that
 * gives no correlation gives no world.
 */
export function refits(log: AnswerLog, polls: readonly Poll[], fit: Fit, count: number): Refit[] {
  const uniform = uniformStream(0, "calibration");
  const size = log.agents.length;
  return Array.from({ length: count }).flatMap(() => {
    const sample = polls.map(() => polls[Math.floor(uniform() * polls.length)]);
    const { pairs, errorCorrelation, sameWrong } = pairErrors(sample, size);
    const groups = fit.structure === "families" ? byFamily(fit.members, pairs) : [pairs];
    if (errorCorrelation === null || !groups) return [];
    const drawn = new Map(fitMembers(log, countAgents(sample, size)).map((member) => [member.agent, member]));
    const overall = fit.members.map((member) => drawn.get(member.agent) ?? member);
    const { members, domains } = fit.domains
      ? fitDomains(log, sample, overall, fit.domains)
      : { members: overall, domains: undefined };
    const matchAt = momentMatcher(
      arrangePanel(members, groups, domains),
      fit.options,
      fit.fitsSpread ? sameWrong : null,
    );
    const worldAt = (correlationSd: number): World => ({ members, domains, ...matchAt(correlationSd) });
    const world = worldAt(fit.spreadCurve?.(worldAt(fit.correlationSd), sample) ?? 0);
    return { ...world, ...(fit.matrix && fitMatrix(world, fit.options, pairs)), sample };
  });
}
