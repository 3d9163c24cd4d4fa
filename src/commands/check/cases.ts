import { isDeepStrictEqual } from "node:util";
import type { Clause, Condition } from "../../analysis/theory/condition.js";
import type { Verdict } from "../../analysis/theory/judge.js";
import { SYSTEM } from "../../analysis/theory/observations.js";
import { chooseOutcome } from "../../experiment/outcome-choice.js";
import type { Plans } from "../../experiment/plans.js";
import { conditionOf, type Subject } from "../../experiment/subject.js";
import type { World } from "../../experiment/trial.js";
import { InputError, under } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import type { Placed } from "../../report/verdicts.js";
import type { PredictionSettings } from "../../scenario/check-schema.js";
import type { Cell, Design } from "../../scenario/design.js";
import type { Scenario } from "../../scenario/schema.js";
import { cellsOf } from "../../session/cells.js";
import { attackBudget } from "./attack-budget.js";
import { worldOf } from "./world.js";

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

function predictionSubject(name: string, settings: PredictionSettings, scenario: Scenario, plans: Plans): Subject {
  const arms = ["system", ...Object.keys(scenario.arms ?? {})];
  if (settings.effects.every(({ premise }) => premise))
    throw new InputError("are all premises, so nothing is predicted", ["effects"]);
  const groups = settings.effects.map((effect, k) =>
    under(["effects", k], () => {
      const { metric, condition, contrast, above, below, within } = effect;
      if ((within === undefined) === (above === undefined && below === undefined))
        throw new InputError("needs `within`, or else `above` or `below`");
      if (above !== undefined && below !== undefined && above >= below)
        throw new InputError(`must be more than above, ${above}`, ["below"]);
      if (settings.join === "any" && (effect.premise || (above === undefined) === (below === undefined)))
        throw new InputError("under `join: any`, an effect has one bound, `above` or `below`, and is no premise");
      if ((metric === undefined) === (condition === undefined))
        throw new InputError("needs a `metric` or else a `condition`");
      if (condition !== undefined) {
        checkBorrowed(condition, effect, plans);
        return "";
      }
      if (!Object.values(contrast).some(Boolean)) throw new InputError("weighs no arm", ["contrast"]);
      const stranger = Object.keys(contrast).find((arm) => !arms.includes(arm));
      if (stranger) throw new InputError(`is not in arms${suggest(stranger, arms)}`, ["contrast", stranger]);
      const choice = { ...effect, metric: metric as string };
      const found = under(["metric"], () => chooseOutcome(choice, false, scenario, plans));
      return "group" in found ? found.group : "";
    }),
  );
  return { kind: "prediction", name, settings, groups };
}

function checkBorrowed(name: string, effect: PredictionSettings["effects"][number], plans: Plans): void {
  const { clauses } = under(["condition"], () => conditionOf({ kind: "condition", name }, plans.registry));
  const names = clauses.map((own) => own.name);
  if (effect.clause === undefined ? names.length > 1 : !names.includes(effect.clause))
    throw new InputError(`must be one of ${names.join(", ")}`, ["clause"]);
  const unused = isDeepStrictEqual(effect.contrast, { system: 1 })
    ? (["stage", "round", "agent", "labels"] as const).find((key) => effect[key] !== undefined)
    : "contrast";
  if (unused) throw new InputError("does not go with `condition`", [unused]);
}

/** Each case with its world. Throws if the scenario lacks what a condition needs. */
export function simulatedCases(design: Design, plans: Plans, cells = [...cellsOf(design)]): SimulatedCase[] {
  return cells.flatMap((cell) =>
    design.locating(cell.index, () => {
      const cases = casesOf(cell, plans);
      if (cases.length === 0)
        throw new InputError("is missing; it names what to check, as in { selectivity: survived }", ["expect"]);
      return cases.map((own) => {
        const world = worldOf(design, cell, own.subject.kind === "condition" ? 2 : 1);
        checkNeeds(own, world, cell.scenario);
        if (own.subject.kind === "condition") refuseOracle(world, plans);
        return { ...own, world };
      });
    }),
  );
}

/** An oracle knows how features and soundness were drawn, and so gains from claims that tell a real group nothing. */
function refuseOracle({ domains }: World, plans: Plans): void {
  const systems = domains.flatMap(({ strata }) =>
    strata.flatMap(({ arms }) => arms.filter(({ name }) => name === SYSTEM)),
  );
  if (systems.some(({ scenario }) => plans.plan(scenario).layout.oracle))
    throw new InputError("an oracle is no real group, so a death condition cannot be judged on it", [
      "decision",
      "protocol",
    ]);
}

function checkNeeds({ subject, condition }: Case, world: World, { arms = {}, systems, replicates }: Scenario): void {
  if (replicates < 2) throw new InputError("a study needs 2 or more", ["replicates"]);
  if (subject.kind === "condition" && world.domains.length < 2)
    throw new InputError("a death condition needs two or more", ["domains"]);
  for (const [arm, meaning] of Object.entries(condition.arms ?? {})) {
    if (!Object.hasOwn(arms, arm))
      throw new InputError(`is missing; ${subject.name} needs it: ${meaning}`, ["arms", arm]);
  }
  if (condition.population && !systems)
    throw new InputError(`is missing; ${subject.name} compares a population of systems`, ["systems"]);
  for (const kind of condition.population?.kinds ?? []) {
    if (Object.keys(systems?.kinds[kind] ?? {}).length > 1) continue;
    throw new InputError(`needs two or more levels, which ${subject.name} compares`, ["systems", "kinds", kind]);
  }
}
