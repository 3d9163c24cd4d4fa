import jStat from "jstat";
import { type AnswerLog, type Poll, UNKNOWN } from "../analysis/logs/answer-log.js";
import { groupsOf } from "../kernel/groups.js";
import { NO_ANSWER } from "../records/task-record.js";
import { clamp } from "../stats/clamp.js";
import { logistic, logit } from "../stats/normal.js";
import { findRoot } from "../stats/root.js";
import { RunningMean } from "../stats/running-mean.js";
import { sumOf } from "../stats/sums.js";
import { asAccuracy, asShare, type FittedMember, placesOf } from "./members.js";

/** Two F tests look for a difference between domains, so each has half of the 5% level (Bonferroni). */
const LEVEL = 0.025;
export const MOST_DOMAINS = 100;

/** The variances of the true effects, in accuracy: of a domain on all agents, and on one agent beyond that. */
interface Variances {
  readonly common: number;
  readonly own: number;
}

/** A log's domains in order of appearance, and their shares of its items. */
export interface DomainList {
  readonly names: readonly string[];
  readonly shares: readonly number[];
  of(poll: Poll): number;
}

export function listDomains(log: AnswerLog, polls: readonly Poll[]): DomainList {
  const used = groupsOf(polls, ({ item }) => log.domain[item]);
  const places = new Map([...used.keys()].map((domain, place) => [domain, place]));
  return {
    names: [...used.keys()].map((domain) => nameOf(log, domain)),
    shares: [...used.values()].map(({ length }) => asShare(length / polls.length)),
    of: ({ item }) => places.get(log.domain[item]) ?? 0,
  };
}

export interface Domains extends DomainList {
  readonly variances: Variances;
  /** By the log's agent and then by domain, the share of the items that it was asked. */
  readonly coverage: readonly (readonly number[])[];
}

/**
 * One-way analysis of variance with random effects, pooled over rows of cells. `kept` scales its degrees of freedom.
 */
function analyse(
  rows: readonly (readonly RunningMean[])[],
  kept = 1,
): { noise: number; variance: number; differs: boolean } {
  let [between, within, betweenDegrees, withinDegrees, effectiveSize] = [0, 0, 0, 0, 0];
  for (const row of rows) {
    const cells = row.filter(({ count }) => count > 0);
    if (cells.length < 2) continue;
    const total = (of: (cell: RunningMean) => number): number => cells.reduce((sum, cell) => sum + of(cell), 0);
    const count = total((cell) => cell.count);
    const grand = total((cell) => cell.count * cell.mean) / count;
    between += total((cell) => cell.count * (cell.mean - grand) ** 2);
    within += total(({ squares }) => squares);
    betweenDegrees += cells.length - 1;
    withinDegrees += count - cells.length;
    effectiveSize += count - total((cell) => cell.count ** 2) / count;
  }
  if (withinDegrees === 0 || between < 1e-9) return { noise: 1, variance: 0, differs: false };
  const noise = Math.max(within / withinDegrees, 1e-12);
  const chance = jStat.ibeta(within / (within + between), (kept * withinDegrees) / 2, (kept * betweenDegrees) / 2);
  return { noise, variance: Math.max(0, (between - betweenDegrees * noise) / effectiveSize), differs: chance < LEVEL };
}

/**
 * Accuracy by domain, by empirical Bayes: an agent's own, plus the domain's effect on all agents, plus its effect on
 * this one, each shrunk by its noise. Agents share items, so the common effect has the item as its unit. Gives a
 * reason if the log shows no such differences. A refit keeps the `earlier` domains and variances.
 */
export function fitDomains(
  log: AnswerLog,
  polls: readonly Poll[],
  members: readonly FittedMember[],
  earlier?: Domains,
): { members: readonly FittedMember[]; domains?: Domains; note?: string } {
  const { names, of } = earlier ?? listDomains(log, polls);
  if (names.length < 2) return { members };
  const without = (cause: string): { members: readonly FittedMember[]; note: string } => ({
    members,
    note: `Accuracy is not fitted by domain: ${cause}.`,
  });
  if (names.length > MOST_DOMAINS)
    return without(`the log has ${names.length} domains, and the limit is ${MOST_DOMAINS}`);

  const memberOf = placesOf(members);
  // A domain changes an accuracy near 0 or 1 less than one near a half, so each agent has a loading on the domain.
  const loads = members.map(({ accuracy }) => 4 * accuracy * (1 - accuracy));
  const common = names.map(() => new RunningMean());
  const own = members.map(() => names.map(() => new RunningMean()));
  const asked = log.agents.map(() => names.map(() => 0));
  const items = names.map(() => 0);
  for (const poll of polls) {
    const domain = of(poll);
    items[domain]++;
    const residuals: [index: number, residual: number][] = [];
    poll.agents.forEach((agent, k) => {
      asked[agent][domain]++;
      const index = memberOf.get(agent);
      if (index === undefined || poll.answers[k] === NO_ANSWER) return;
      residuals.push([index, Number(poll.answers[k] === poll.truth) - members[index].right / members[index].answered]);
    });
    if (residuals.length === 0) continue;
    const ease =
      residuals.reduce((sum, [, value]) => sum + value, 0) / residuals.reduce((sum, [index]) => sum + loads[index], 0);
    common[domain].add(ease);
    for (const [index, value] of residuals) own[index][domain].add(value - loads[index] * ease);
  }
  // Estimating an item's ease uses up one degree of freedom of its answers.
  const answered = members.reduce((sum, member) => sum + member.answered, 0);
  const [ofAll, ofOne] = [analyse([common]), analyse(own, Math.max(0.5, 1 - polls.length / answered))];
  if (!earlier && !ofAll.differs && !ofOne.differs) {
    const apart = own.every((cells) => cells.filter(({ count }) => count > 0).length < 2);
    return without(
      apart
        ? "no agent answered in two domains, so each has its own domain's accuracy"
        : "the domains differ no more than chance allows",
    );
  }

  const variances = earlier?.variances ?? { common: ofAll.variance, own: ofOne.variance };
  const shrunk = ({ count, mean }: RunningMean, variance: number, noise: number): number =>
    (mean * count * variance) / (count * variance + noise);
  const fitted = members.map((member, index) => {
    const edge = Math.min(member.accuracy, 1 - member.accuracy, 0.5 / (member.answered / names.length + 1));
    const logits = own[index].map((cell, domain) => {
      const effect =
        loads[index] * shrunk(common[domain], variances.common, ofAll.noise) + shrunk(cell, variances.own, ofOne.noise);
      return logit(clamp(member.accuracy + effect, edge, 1 - edge));
    });
    // The logits are shifted together so that, over the items that it answered, the agent keeps its overall accuracy.
    const counts = own[index].map(({ count }) => count);
    const excess = (shift: number): number =>
      sumOf(counts.map((count, domain) => count * (logistic(logits[domain] + shift) - member.accuracy)));
    const shift = sumOf(counts) > 0 ? findRoot(excess, -5, 5, 1e-6) : 0;
    return { ...member, byDomain: logits.map((value) => asAccuracy(logistic(value + shift))) };
  });
  const shares = items.map((count) => asShare(count / polls.length));
  const coverage = asked.map((counts) => counts.map((count, domain) => count / Math.max(items[domain], 1)));
  return { members: fitted, domains: { names, shares, variances, coverage, of } };
}

/** A scenario's keys cannot be empty or `__proto__`. */
function nameOf({ domains }: AnswerLog, domain: number): string {
  if (domain !== UNKNOWN && domains[domain] !== "__proto__") return domains[domain];
  let name = domain === UNKNOWN ? "(none)" : "(__proto__)";
  while (domains.includes(name)) name = `(${name})`;
  return name;
}
