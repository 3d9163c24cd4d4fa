import type { Clause, Condition } from "../../analysis/theory/condition.js";
import type { Verdict } from "../../analysis/theory/judge.js";
import type { Plans } from "../../experiment/plans.js";
import { conditionOf, type Subject } from "../../experiment/subject.js";
import type { World } from "../../experiment/trial.js";
import { InputError, under } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import type { Placed } from "../../report/verdicts.js";
import type { Cell } from "../../scenario/design.js";
import type { Scenario } from "../../scenario/schema.js";
import { attackBudget } from "./attack-budget.js";
import { predictionSubject } from "./prediction-subject.js";

/** Every kind of subject is judged by the same rule, and has its own words for the three verdicts. */
export const WORDS = {
  condition: { triggered: "triggered", survived: "survived", inconclusive: "inconclusive" },
  prediction: { triggered: "contradicted", survived: "supported", inconclusive: "inconclusive" },
  certificate: { triggered: "fail", survived: "pass", inconclusive: "inconclusive" },
  diagnosis: { triggered: "clear", survived: "detected", inconclusive: "inconclusive" },
} as const;

/** One thing to judge, under the rule that a scenario fixes for it. */
export interface Case extends Placed {
  readonly subject: Subject;
  readonly condition: Condition;
  /** With the scenario's margins. */
  readonly clauses: readonly Clause[];
  readonly alpha: number;
  /** The budget of the attack, if there is one. It is hashed with the margins. */
  readonly attack?: object;
  readonly expected: Verdict | undefined;
}

export interface SimulatedCase extends Case {
  readonly world: World;
}

/** Whether it says only that something can happen, which one world can support but not contradict. */
export function claimsExistence(subject: Subject): boolean {
  return subject.kind === "prediction" && subject.settings.worlds === "some";
}

/** What a cell's `expect` and `predictions` name. */
export function casesOf({ scenario, values }: Cell, plans: Plans): Case[] {
  const { expect = {}, predictions = {}, margins = {} } = scenario;
  const conditions = plans.registry.all("condition").map(({ name }) => name);
  const names = [...new Set([...Object.keys(expect), ...Object.keys(predictions)])];
  for (const name of Object.keys(margins)) {
    if (!conditions.includes(name) && !plans.registry.all("detector").some((own) => own.name === name))
      throw new InputError(`is no death condition${suggest(name, conditions)}`, ["margins", name]);
  }
  return names.map((name) => {
    const predicted = Object.hasOwn(predictions, name);
    if (!predicted && !conditions.includes(name)) {
      throw new InputError(
        `is no death condition or prediction${suggest(name, [...conditions, ...Object.keys(predictions)])}`,
        ["expect", name],
      );
    }
    const subject: Subject = predicted
      ? under(["predictions", name], () => predictionSubject(name, predictions[name], scenario, plans))
      : { kind: "condition", name };
    const words = Object.entries(WORDS[subject.kind]);
    const expected = words.find(([, word]) => word === expect[name])?.[0] as Verdict | undefined;
    if (Object.hasOwn(expect, name) && !expected) {
      throw new InputError(`must be one of ${words.map(([, word]) => word).join(", ")}`, ["expect", name]);
    }
    if (expected === "triggered" && claimsExistence(subject))
      throw new InputError("cannot be contradicted, since it claims only `worlds: some`", ["expect", name]);
    return { ...caseOf(subject, scenario, plans), cell: values, expected };
  });
}

/** As `casesOf`, where nothing but the scenario can name them. */
export function requiredCases(cell: Cell, plans: Plans): Case[] {
  const cases = casesOf(cell, plans);
  if (cases.length > 0) return cases;
  throw new InputError("is missing; it names what to check, as in { selectivity: survived }", ["expect"]);
}

export function declaredDomains({ domains }: Scenario): string[] | undefined {
  return Array.isArray(domains) ? domains : domains && Object.keys(domains);
}

export function caseOf(subject: Subject, scenario: Scenario, plans: Plans): Case {
  const { name, margins, alpha = 0.05 } = scenario;
  const condition = conditionOf(subject, plans.registry);
  const clauses = withMargins(condition.clauses, subject.name, subject.kind === "condition" ? margins : undefined);
  return {
    scenario: name,
    cell: {},
    subject,
    condition,
    clauses,
    alpha,
    attack: attackBudget(scenario),
    expected: undefined,
  };
}

/** The clauses, with the margins that a scenario gives under that name. */
export function withMargins(clauses: readonly Clause[], name: string, margins: Scenario["margins"]): Clause[] {
  const given = margins?.[name] ?? {};
  const names = clauses.map((clause) => clause.name);
  const unknown = typeof given === "number" ? undefined : Object.keys(given).find((clause) => !names.includes(clause));
  if (unknown)
    throw new InputError(`is no clause of this condition${suggest(unknown, names)}`, ["margins", name, unknown]);
  return clauses.map((clause) => ({
    ...clause,
    margin: typeof given === "number" ? given : (given[clause.name] ?? clause.margin),
  }));
}
