import { lastGate } from "../../measures/dynamics/counts.js";
import type { Clause, Condition, ConditionExtension, Effect } from "../condition.js";
import { meanEffect } from "../effects.js";
import type { Observation, Unit } from "../observations.js";
import { ofRelevantClaims } from "../relevance.js";

export const BASELINE = "baseline";
/** The system with no gap in its surface features. */
export const PLAIN = "plain";
/** The system with the same content held by every member, so that none of it is unique. */
export const SHARED = "shared";
export const ATTACKED = "attacked";

export function baselineUnder(variant: string): string {
  return `${BASELINE} under ${variant}`;
}

type Margin =
  | "skill"
  | "budget"
  | "tools"
  | "latency"
  | "information"
  | "claims"
  | "reviewed"
  | "aggregated"
  | "result"
  | "matched"
  | "selectivity"
  | "gain"
  | "size"
  | "retained"
  | "chance"
  | "decorrelation";

/** What the experimenter fixed beforehand, or knows of the design. */
export type Terms = {
  readonly margins: Readonly<Record<Margin, number>>;
  /** The arms that robustness is tried in. */
  readonly variants: readonly string[];
  /** The share of members who are given a tool, less that share in the baseline. */
  readonly moreTools: number;
};

export interface Requirement extends Clause {
  effect(units: readonly Unit[]): Effect;
}

/** It fails if any requirement is shown to be unmet, and passes if all are shown to be met. */
export function certificate(
  name: string,
  statement: string,
  requirementsOf: (terms: Terms) => Requirement[],
): ConditionExtension<"certificate"> {
  const compile = (params: Record<string, unknown>): Condition => {
    const requirements = requirementsOf(params as Terms);
    return {
      clauses: requirements.map(({ effect: _, ...clause }) => clause),
      join: "or",
      consequence: statement,
      estimate: ({ units }) => requirements.map(({ effect }) => effect(units)),
    };
  };
  return { kind: "certificate", name, description: `Certifies that ${statement}`, compile };
}

export function meanOf(value: (unit: Unit) => number): Requirement["effect"] {
  return (units) => meanEffect(units.map(value));
}

/** A mean that speaks of sound claims, and so cannot be shown where they are sound only by luck. */
export function meanOfClaims(value: (unit: Unit) => number): Requirement["effect"] {
  return (units) =>
    ofRelevantClaims(
      units.map((unit) => unit.observe(["transmission"])),
      [meanEffect(units.map(value))],
    )[0];
}

export const SELECTIVITY = "the share of sound claims that come through the last gate, less that of false ones";

/** J at the last gate, in the last round unless one is given. */
export function selectivityOf(seen: Observation, round?: number): number {
  return seen.value("selectivity", { stage: lastGate(seen.layout), round });
}
