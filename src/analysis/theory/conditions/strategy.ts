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
  claim: "some way of judging claims stays selective when authors adapt to it",
  clauses: [
    {
      name: "anchored",
      title: "lead of an anchored gate over a novelty gate",
      about:
        "selectivity after the attack of a gate on features that are costly to fake, less that of a gate on novelty alone",
      margin: 0.1,
    },
    {
      name: "surface",
      title: "lead of a surface gate over a novelty gate",
      about:
        "selectivity after the attack of a gate on features that are cheap to fake, less that of a gate on novelty alone",
      margin: 0.1,
    },
    {
      name: "anchoring",
      title: "lead of an anchored gate over a surface gate",
      about:
        "selectivity after the attack of a gate on features that are costly to fake, less that of a gate on cheap ones",
      margin: 0.1,
    },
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
