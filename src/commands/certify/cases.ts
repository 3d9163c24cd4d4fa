import { ATTACKED, BASELINE, type Terms } from "../../analysis/theory/certificates/certificate.js";
import { CERTIFICATES } from "../../analysis/theory/certificates.js";
import type { Plans } from "../../experiment/plans.js";
import { InputError } from "../../kernel/input-error.js";
import { certify as settingsSchema } from "../../scenario/certify-schema.js";
import type { Cell, Design } from "../../scenario/design.js";
import { membersOf } from "../../scenario/members.js";
import type { Scenario } from "../../scenario/schema.js";
import { attackBudget } from "../check/attack-budget.js";
import { type Case, caseOf, type SimulatedCase } from "../check/cases.js";
import { worldOf } from "../check/world.js";
import { controlsOf } from "./arms.js";

/** In a smaller study a rare effect can be 0 in every replicate, and would fail with no error to show. */
export const LEAST = { replicates: 5, tasks: 20 };

function checkCertifiable(scenario: Scenario, plans: Plans): void {
  const { layout } = plans.plan(scenario);
  if (scenario.systems) throw new InputError("a certificate is of one system, not of a population", ["systems"]);
  if (layout.agents.length < 2) throw new InputError("certify needs two or more agents", ["agents"]);
  if (layout.readings === 2 * layout.twins)
    throw new InputError("certify follows claims, and no agent has readings", ["evidence", "readings"]);
  if (layout.gates.length === 0)
    throw new InputError("certify needs a gate to select claims: agenda, review or aggregation", ["gates"]);
  if (layout.oracle)
    throw new InputError("an oracle reads past the gates, so it cannot be certified", ["decision", "protocol"]);
  if (scenario.replicates < LEAST.replicates)
    throw new InputError(`certify needs ${LEAST.replicates} or more`, ["replicates"]);
  if (scenario.tasks.count < LEAST.tasks)
    throw new InputError(`certify needs ${LEAST.tasks} or more`, ["tasks", "count"]);
}

function checkAttack({ rounds, adaptation }: Scenario, given: boolean): void {
  const { strategy, rate, budget, observed, from } = adaptation;
  if (strategy !== "none" && rate * budget > 0 && observed !== 0 && from < rounds - 1) return;
  throw new InputError(
    "the attack never acts: it needs a strategy, a rate, a budget, verdicts to see, and a round after adaptation.from",
    given ? ["arms", ATTACKED] : ["adaptation"],
  );
}

function shareWithTools(scenario: Scenario): number {
  const members = membersOf(scenario);
  return members.filter(({ tool }) => tool > 0).length / members.length;
}

export interface Certification<Own = SimulatedCase> {
  readonly terms: Terms;
  /** One for each certificate, all in one world. */
  readonly cases: readonly Own[];
}

export function marginsOf({ certify }: Scenario): Terms["margins"] {
  return (certify ?? settingsSchema.parse({})).margins;
}

/** One case for each certificate. `attack` is the budget that is hashed with the margins. */
export function certificateCases(
  terms: Terms,
  { scenario, values }: Cell,
  plans: Plans,
  attack: Case["attack"],
): Case[] {
  return CERTIFICATES.map(({ kind, name }) => ({
    ...caseOf({ kind, name, params: terms }, scenario, plans),
    cell: values,
    attack,
  }));
}

/** The cell's certificates, each with the world of its control arms. Throws if the cell cannot be certified. */
export function certificationOf(design: Design, cell: Cell, plans: Plans): Certification {
  const { index, scenario } = cell;
  design.locating(index, () => checkCertifiable(scenario, plans));
  const { arms, variants } = controlsOf(design, cell);
  // The scenario's own arms and domains are among the controls already.
  const world = worldOf(design, { ...cell, scenario: { ...scenario, arms: undefined, domains: undefined } }, 1, arms);
  const resolved = Object.fromEntries(world.domains[0].strata[0].arms.map((arm) => [arm.name, arm.scenario]));
  design.locating(index, () => checkAttack(resolved[ATTACKED], scenario.arms?.[ATTACKED] !== undefined));
  const terms: Terms = {
    margins: marginsOf(scenario),
    variants,
    moreTools: shareWithTools(scenario) - shareWithTools(resolved[BASELINE]),
  };
  const cases = certificateCases(terms, cell, plans, attackBudget(resolved[ATTACKED]));
  return { terms, cases: cases.map((own) => ({ ...own, world })) };
}
