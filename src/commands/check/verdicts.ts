import type { Effect } from "../../analysis/theory/condition.js";
import { type Evidence, type Judge, ruleOnClauses, VERDICTS, type Verdict } from "../../analysis/theory/judge.js";
import { lacksPremise } from "../../analysis/theory/prediction.js";
import { faultInRates } from "../../analysis/theory/rates.js";
import { InputError } from "../../kernel/input-error.js";
import type { Placed } from "../../report/verdicts.js";
import { sha256 } from "../../runner/code-hash.js";
import { finiteOrNull } from "../../stats/finite.js";
import { type Case, claimsExistence, WORDS } from "./cases.js";

export interface About extends Placed {
  /** The name of the prediction or death condition. */
  condition: string;
}

export interface VerdictRow extends About {
  /** The verdict of the one study, or the commonest verdict of many. */
  verdict: string;
  expected: string | null;
  studies: number;
  /** The share of the studies that gave each verdict. */
  rates: Record<string, number>;
  passed: boolean;
  /** Why it did not pass. */
  reason: string | null;
  join: "and" | "or";
  /** Set for a prediction that claims only `worlds: some`. */
  existence?: boolean;
  /** What follows if a condition triggers; a prediction's statement. */
  consequence: string;
  /** SHA-256 of the margins, α, the domains' names and any attack's budget. */
  marginsHash: string;
  /** Set if an experiment's logs were judged, and nothing was simulated. */
  source?: "logs";
  /** The part of the theory that a condition tests, if it says. */
  claim?: string;
}

export interface ClauseRow extends About {
  /** Counted from 0. */
  study: number;
  clause: string;
  about: string;
  domain: string;
  estimate: number | null;
  se: number | null;
  /** The degrees of freedom; null if the estimate is taken to be normal. */
  degrees: number | null;
  /** One-sided bounds, at the levels that the verdict uses. */
  lower: number | null;
  upper: number | null;
  margin: number;
  finding: string;
  state: string;
  /** Why there is no estimate, or why the finding is open although a bound is past the margin. */
  reason?: string;
  /** From logs: the systems and tasks that were left out. */
  note?: string;
  /** The clause's label, if it has one. */
  title?: string;
}

export type CheckLists = { verdicts: VerdictRow[]; clauses: ClauseRow[] };

/** One study's effects, indexed by domain and then by clause. */
export type StudyEffects = readonly { readonly domain: string; readonly effects: readonly Effect[] }[];

const WHY_UNKNOWN = "it was not reported, or too few systems or replicates have what it is computed from";

function evidenceOf({ subject, condition, clauses, alpha }: Case, study: StudyEffects): Evidence {
  return {
    condition: subject.name,
    join: condition.join,
    alpha,
    replications: subject.kind === "condition" ? 2 : 1,
    clauses: clauses.map((clause, k) => ({
      ...clause,
      domains: study.map(({ domain, effects }) => ({ domain, ...effects[k] })),
    })),
  };
}

/** Whether the effects are there in one study's world, whatever is claimed about other worlds. */
export function findingIn(own: Case, study: StudyEffects, judge: Judge): Verdict {
  const evidence = evidenceOf(own, study);
  const found = judge(evidence);
  if (!VERDICTS.includes(found)) throw new InputError(`the judge must answer ${VERDICTS.join(", ")}, not ${found}`);
  return found === "triggered" && lacksPremise(evidence) ? "inconclusive" : found;
}

export function verdictOf({ subject }: Case, found: Verdict): Verdict {
  return found === "triggered" && claimsExistence(subject) ? "inconclusive" : found;
}

/** Judges each study of one case. `cases` is how many share the suite's risk of failing by luck. */
export function judgeCase(own: Case, studies: readonly StudyEffects[], judge: Judge, cases: number): CheckLists {
  const { scenario, cell, subject, condition, clauses, alpha, expected } = own;
  const words = WORDS[subject.kind];
  const about = { scenario, cell, condition: subject.name };
  const evidence = studies.map((study) => evidenceOf(own, study));
  const verdicts = studies.map((study) => verdictOf(own, findingIn(own, study, judge)));
  const rate = (verdict: Verdict): number => verdicts.filter((given) => given === verdict).length / verdicts.length;
  const reason = (expected && faultInRates(verdicts, expected, alpha, cases)) ?? null;
  const rule = {
    alpha,
    margins: clauses.map(({ name, margin }) => [name, margin]),
    domains: studies[0].map(({ domain }) => domain),
    attack: own.attack,
  };
  return {
    verdicts: [
      {
        ...about,
        verdict: words[VERDICTS.toSorted((a, b) => rate(b) - rate(a))[0]],
        expected: expected ? words[expected] : null,
        studies: studies.length,
        rates: Object.fromEntries(VERDICTS.map((verdict) => [words[verdict], rate(verdict)])),
        passed: reason === null,
        reason,
        join: condition.join,
        ...(claimsExistence(subject) && { existence: true }),
        consequence: condition.consequence,
        marginsHash: sha256(JSON.stringify(rule)),
        ...(condition.claim && { claim: condition.claim }),
      },
    ],
    clauses: evidence.flatMap((given, study) => clauseRows(given).map((row) => ({ ...about, study, ...row }))),
  };
}

function clauseRows(evidence: Evidence): Omit<ClauseRow, keyof About | "study">[] {
  return ruleOnClauses(evidence).flatMap(({ state, domains }, k) => {
    const { name, title, about, margin, domains: effects } = evidence.clauses[k];
    return domains.map(({ lower, upper, finding, reason }, at) => {
      const { domain, estimate, se, degrees, note } = effects[at];
      const numbers = {
        estimate: finiteOrNull(estimate),
        se: finiteOrNull(se),
        degrees: finiteOrNull(degrees),
        lower: finiteOrNull(lower),
        upper: finiteOrNull(upper),
        ...(reason && { reason }),
        ...(Number.isNaN(estimate) && { reason: effects[at].reason ?? WHY_UNKNOWN }),
        ...(note && { note }),
      };
      return { clause: name, about, domain, ...numbers, margin, finding, state, ...(title && { title }) };
    });
  });
}
