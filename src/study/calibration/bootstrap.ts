import { uniformStream } from "../../kernel/stream.js";
import { countAgents } from "../../logs/agent-counts.js";
import type { AnswerLog, Poll } from "../../logs/answer-log.js";
import { pairErrors } from "../../logs/pair-errors.js";
import type { Fit, World } from "./fit.js";
import { matchMoments } from "./match-moments.js";
import { fitMembers } from "./members.js";
import { arrangePanel } from "./panel-moments.js";

/**
 * The fit repeated on resamples of the items, with its options and its order of agents. A resample that gives no
 * correlation gives no world.
 */
export function refits(log: AnswerLog, polls: readonly Poll[], fit: Fit, count: number): World[] {
  const uniform = uniformStream(0, "calibration");
  const size = log.agents.length;
  return Array.from({ length: count }).flatMap(() => {
    const sample = polls.map(() => polls[Math.floor(uniform() * polls.length)]);
    const { pairs, errorCorrelation, sameWrong } = pairErrors(sample, size);
    if (errorCorrelation === null) return [];
    const drawn = new Map(fitMembers(log, countAgents(sample, size)).map((member) => [member.agent, member]));
    const members = fit.members.map((member) => drawn.get(member.agent) ?? member);
    const panel = arrangePanel(members, pairs);
    return { members, ...matchMoments(panel, fit.options, errorCorrelation, fit.fitsSpread ? sameWrong : null) };
  });
}
