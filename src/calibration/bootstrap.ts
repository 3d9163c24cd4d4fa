import { type AgentCounts, countAgents } from "../analysis/logs/agent-counts.js";
import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { pairErrors } from "../analysis/logs/pair-errors.js";
import { studentQuantile } from "../stats/interval.js";
import { sumOf } from "../stats/sums.js";
import { dot } from "../stats/vectors.js";
import { fitDomains } from "./domains.js";
import type { FittedWorld, PanelFit } from "./fit.js";
import { momentMatcher } from "./match-moments.js";
import { fitMatrix } from "./matrix.js";
import { abstentionOf, asAccuracy, type FittedMember, rounded } from "./members.js";
import { arrangePanel } from "./panel-moments.js";
import { byFamily } from "./structure.js";
import { byResiduals } from "./thin-pairs.js";

/**
 * The fit repeated on a resample of the items, with its options, its structure and its order of agents. Undefined if
 * the resample gives no correlation. `edges` gives the uniform numbers with which shares of 0 or 1 are redrawn.
 */
export function refit(
  log: AnswerLog,
  sample: readonly Poll[],
  fit: PanelFit,
  edges: () => number,
): FittedWorld | undefined {
  const size = log.agents.length;
  const { confusion } = fit;
  const errors = pairErrors(sample, size, fit.pooled);
  const { pairs, errorCorrelation, sameWrong } = fit.thin ? byResiduals(errors, sample, fit.members) : errors;
  const groups = fit.structure === "families" ? byFamily(fit.members, pairs) : [pairs];
  if (errorCorrelation === null || !groups) return undefined;
  const counts = countAgents(sample, size);
  const overall = movedMembers(fit.members, counts);
  const inDomains = (members: readonly FittedMember[]): Pick<FittedWorld, "members" | "domains"> =>
    fit.domains ? fitDomains(log, sample, members, fit.domains) : { members };
  const { members, domains } = inDomains(overall);
  const panel = arrangePanel(members, groups, domains);
  const matchAt = momentMatcher(panel, fit.options, fit.fitsSpread ? sameWrong : null, confusion);
  const worldAt = (correlationSd: number): FittedWorld => ({ members, domains, confusion, ...matchAt(correlationSd) });
  const world = worldAt(fit.spreadCurve?.(worldAt(fit.correlationSd), sample) ?? 0);
  // Shares of 0 or 1 are redrawn only now, since the moments above must be matched at the resample's own shares.
  const redrawn = inDomains(overall.map((member, k) => ({ ...member, ...edgeDraws(fit.members[k], edges) })));
  return { ...world, ...(fit.matrix && fitMatrix(world, fit.options, pairs)), members: redrawn.members };
}

/**
 * The members as a resample moves them. What it does to all of them counts in full. What it does to one against the
 * others is scaled to that agent's posterior spread, which shrinking has narrowed.
 */
function movedMembers(members: readonly FittedMember[], counts: readonly AgentCounts[]): FittedMember[] {
  const met = members.filter(({ agent }) => counts[agent].answered > 0);
  const moveOf = ({ agent, right, answered }: FittedMember): number =>
    counts[agent].right / counts[agent].answered - right / answered;
  const weights = met.map(({ agent }) => counts[agent].answered);
  const common = dot(weights, met.map(moveOf)) / sumOf(weights);
  return members.map((member) => {
    const own = counts[member.agent];
    if (own.answered === 0) return member;
    const accuracy = asAccuracy(member.accuracy + common + Math.sqrt(member.ownWeight) * (moveOf(member) - common));
    return { ...member, ...own, accuracy, abstain: abstentionOf(own) };
  });
}

/**
 * Draws the chance of an event that never happened in so many trials, from its posterior Beta(½, trials + ½). That is
 * the distribution of t² / (t² + d), for Student's t with d = 2 × trials + 1 degrees of freedom.
 */
function unseenChance(trials: number, uniform: number): number {
  const degrees = 2 * trials + 1;
  const square = studentQuantile((1 + uniform) / 2, degrees) ** 2;
  return square / (square + degrees);
}

/** A count of none or all is the same in every resample, so its share is drawn from Jeffreys' posterior instead. */
export function edgeDraws(
  member: FittedMember,
  uniform: () => number,
): Partial<Pick<FittedMember, "accuracy" | "abstain">> {
  const { right, answered, asked, accuracy } = member;
  const unseen = (): number => unseenChance(answered, uniform());
  // The draw keeps its shape, and is scaled so that its mean is the shrunk accuracy.
  const scaled = (chance: number): number => Math.min(0.5, unseen() * chance * 2 * (answered + 1));
  return {
    ...(right === 0 && accuracy < 0.25 && { accuracy: asAccuracy(scaled(accuracy)) }),
    ...(right === answered && accuracy > 0.75 && { accuracy: asAccuracy(1 - scaled(1 - accuracy)) }),
    ...(answered === asked && { abstain: Math.min(rounded(unseen()), asAccuracy(1)) }),
  };
}
