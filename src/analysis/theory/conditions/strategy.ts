import { InputError } from "../../../kernel/input-error.js";
import { lastGate } from "../../measures/dynamics/counts.js";
import { deathCondition, type Effect } from "../condition.js";
import { meanEffect } from "../effects.js";
import { SYSTEM, type Unit } from "../observations.js";
import { ofRelevantClaims } from "../relevance.js";

/** J at the last gate, in the last round of the attack. */
function attacked(unit: Unit, arm: string): number {
  const seen = unit.observe(["transmission"], arm);
  if (seen.layout.rounds < 2)
    throw new InputError("strategy needs 2 or more rounds, since no attack acts in round 0", ["rounds"]);
  return seen.value("selectivity", { stage: lastGate(seen.layout) });
}

/** The scenario itself has the anchored gate. "For every criterion" is a clause for each. */
export const strategy = deathCondition("strategy", {
  clauses: [
    { name: "anchored", about: "J after attack, of the anchored gate over a novelty gate", margin: 0.1 },
    { name: "surface", about: "J after attack, of the surface gate over a novelty gate", margin: 0.1 },
    { name: "anchoring", about: "J after attack, of the anchored gate over the surface gate", margin: 0.1 },
  ],
  join: "and",
  consequence: "delete strategic robustness: selectivity holds only where nobody adapts",
  arms: {
    surface: "a gate on surface features in place of the scenario's anchored one, under the same attack",
    novelty: "a gate on novelty alone, under the same attack",
  },
  estimate({ units }): Effect[] {
    const over = (arm: string, rival: string): Effect =>
      meanEffect(units.map((unit) => attacked(unit, arm) - attacked(unit, rival)));
    return ofRelevantClaims(
      units.map((unit) => unit.observe(["transmission"])),
      [over(SYSTEM, "novelty"), over("surface", "novelty"), over(SYSTEM, "surface")],
    );
  },
});
