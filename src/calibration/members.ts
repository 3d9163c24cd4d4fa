import type { AgentCounts } from "../analysis/logs/agent-counts.js";
import { type AnswerLog, UNKNOWN } from "../analysis/logs/answer-log.js";
import { clamp } from "../stats/clamp.js";
import { shrinkAccuracies } from "./shrinkage.js";

export interface FittedMember extends Readonly<AgentCounts> {
  /** Its index in the log. */
  readonly agent: number;
  readonly name: string;
  readonly family?: string;
  /** Shrunk toward the panel's mean, and the weight that its own record has in that. */
  readonly accuracy: number;
  readonly ownWeight: number;
  readonly abstain: number;
  readonly overconfidence?: number;
  readonly conformity?: number;
  /** Its accuracy in each of the world's domains, if they were fitted. */
  readonly byDomain?: readonly number[];
}

const PLACES = 1e4;

/** A parameter as the scenario file holds it. */
export function rounded(value: number): number {
  return Math.round(value * PLACES) / PLACES;
}

/** A share of the items as the scenario file holds it. Significant digits keep a small one above 0. */
export function asShare(share: number): number {
  return Number(share.toPrecision(4));
}

export function asAccuracy(share: number): number {
  return clamp(rounded(share), 1 / PLACES, 1 - 1 / PLACES);
}

export function abstentionOf({ answered, asked }: AgentCounts): number {
  return Math.min(rounded(1 - answered / asked), 1 - 1 / PLACES);
}

/** An agent is ranked by an accuracy this many standard deviations below its own, so a short lucky record does not lead. */
const CAUTION = 2;

/** The agents that gave an answer, best first. `shared` is the part of an answer's variance that all have in common. */
export function fitMembers(log: AnswerLog, counts: readonly AgentCounts[], shared: number): FittedMember[] {
  const answering = [...counts.keys()].filter((agent) => counts[agent].answered > 0);
  const shrunk = shrinkAccuracies(
    answering.map((agent) => counts[agent]),
    shared,
  );
  const ranked = answering.map((agent, k) => {
    const { accuracy, doubt, ownWeight } = shrunk[k];
    const member = {
      agent,
      name: log.agents[agent],
      ...(log.family[agent] === UNKNOWN ? {} : { family: log.families[log.family[agent]] }),
      ...counts[agent],
      accuracy: asAccuracy(accuracy),
      ownWeight: rounded(ownWeight),
      abstain: abstentionOf(counts[agent]),
    };
    return { member, score: (accuracy - CAUTION * doubt) * (1 - member.abstain) };
  });
  return ranked
    .sort((a, b) => b.score - a.score || (a.member.name < b.member.name ? -1 : 1))
    .map(({ member }) => member);
}

/** Each member's position, by its index in the log. */
export function placesOf(members: readonly { readonly agent: number }[]): Map<number, number> {
  return new Map(members.map(({ agent }, place) => [agent, place]));
}
