import { studentQuantile } from "../../stats/interval.js";
import type { Clause, Condition, Effect } from "./condition.js";

export const VERDICTS = ["triggered", "survived", "inconclusive"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface ClauseEvidence extends Clause {
  readonly domains: readonly (Effect & { readonly domain: string })[];
}

/** All that a judge is told: estimates, and the rule that was fixed before them. */
export interface Evidence {
  readonly condition: string;
  readonly join: Condition["join"];
  readonly alpha: number;
  /** How many domains a finding must hold in, at the least: 2 for a death condition. */
  readonly replications: number;
  readonly clauses: readonly ClauseEvidence[];
}

export type Judge = (evidence: Evidence) => Verdict;

interface DomainRuling {
  /** One-sided bounds, at the levels that the verdict uses. NaN if there is no estimate. */
  readonly lower: number;
  readonly upper: number;
  readonly finding: "absent" | "present" | "open";
  /** Why it is open although a bound is past the margin. */
  readonly reason?: string;
}

interface ClauseRuling {
  readonly state: "dead" | "alive" | "open";
  readonly domains: readonly DomainRuling[];
}

function bound({ estimate, se, degrees }: Effect, quantile: number, correlation = false): number {
  const reach = degrees > 0 ? se * studentQuantile(quantile, degrees) : Number.NaN;
  return correlation && se > 0 ? Math.tanh(Math.atanh(estimate) + reach / (1 - estimate ** 2)) : estimate + reach;
}

/**
 * A partial conjunction test: to show at level α that an effect holds in r of D domains, r of them must each be
 * significant at α/(D − r + 1). Where any one clause can settle the verdict, α is also divided among the clauses.
 */
export function ruleOnClauses({ join, alpha, replications, clauses }: Evidence): ClauseRuling[] {
  const [deadAlpha, aliveAlpha] = join === "and" ? [alpha, alpha / clauses.length] : [alpha / clauses.length, alpha];
  return clauses.map(({ domains, margin, deadOn, aliveOn, correlation }) => {
    const count = domains.length;
    const toDie = Math.max(replications, deadOn ? { "any-two": 2, one: 1 }[deadOn] : count);
    const toLive = aliveOn === "one" ? 1 : Math.max(replications, aliveOn === "all" ? count : Math.min(2, count));
    const level = (share: number, needed: number): number => share / Math.max(1, count - needed + 1);
    const rulings = domains.map((effect): DomainRuling => {
      const lower = bound(effect, level(aliveAlpha, toLive), correlation);
      const upper = bound(effect, 1 - level(deadAlpha, toDie), correlation);
      const finding = upper < margin ? "absent" : lower > margin ? "present" : "open";
      const reason = finding === "open" ? undefined : effect.barred?.[finding];
      return reason ? { lower, upper, finding: "open", reason } : { lower, upper, finding };
    });
    const found = (finding: DomainRuling["finding"]): number =>
      rulings.filter((ruling) => ruling.finding === finding).length;
    return {
      state: found("absent") >= toDie ? "dead" : found("present") >= toLive ? "alive" : "open",
      domains: rulings,
    };
  });
}

/**
 * The built-in rule for a verdict: whatever is not shown either way is inconclusive.
 *
 * @example
 * const stricter: Judge = (evidence) => judge({ ...evidence, alpha: evidence.alpha / 2 });
 */
export const judge: Judge = (evidence) => {
  const states = ruleOnClauses(evidence).map(({ state }) => state);
  const all = (state: ClauseRuling["state"]): boolean => states.every((own) => own === state);
  if (evidence.join === "and")
    return all("dead") ? "triggered" : states.includes("alive") ? "survived" : "inconclusive";
  return states.includes("dead") ? "triggered" : all("alive") ? "survived" : "inconclusive";
};
