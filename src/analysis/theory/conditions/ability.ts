import { deathCondition, type Effect } from "../condition.js";
import { matchedEffect, requireEqualBudget, type Tier, type Tiers } from "../controls.js";
import { meanEffect } from "../effects.js";
import { type Observation, SYSTEM, type Unit } from "../observations.js";

function observe(unit: Unit, arm: string): Observation {
  return unit.observe(["accuracy", "errors", ...(arm === SYSTEM ? ["evidence"] : [])], arm);
}

/** The plug-in D_R, from its entropy. Every arm has as many tasks, so most of its bias cancels in a contrast. */
function diversity(seen: Observation): number {
  return Math.expm1(seen.value("residualDiversity")) / (seen.layout.agents.length - 1);
}

export const ability = deathCondition("ability", {
  claim: "independent members give a group something that abler members alone would not",
  clauses: [
    {
      name: "divergence",
      title: "extra sound claims",
      about:
        "the sound claims in a task that only one member makes, and that the same agents would not make if all read the same evidence",
      margin: 0.1,
    },
    {
      name: "diversity",
      title: "extra diversity of errors",
      about: "how much less alike the members' errors are than in a control group of equal ability and budget",
      margin: 0.1,
    },
    {
      name: "utility",
      title: "loss saved",
      about: "the loss saved against a control group of equal ability and budget",
      margin: 0.05,
    },
  ],
  replayed: ["soundDivergence"],
  join: "and",
  consequence: "independence is reduced to ability",
  arms: {
    weaker:
      "a control of one family and one pack, with the system's tools and budget, and members a little less accurate",
    abler: "the same control, with members a little more accurate than the system's",
  },
  estimate({ units }): Effect[] {
    for (const control of ["weaker", "abler"]) requireEqualBudget(units, observe, control);
    const matched = (outcome: (seen: Observation) => number): Effect =>
      matchedEffect(
        units.map((unit): Tiers => {
          const tier = (arm: string): Tier => {
            const seen = observe(unit, arm);
            return { ability: seen.value("memberAccuracy"), outcome: outcome(seen) };
          };
          return [tier(SYSTEM), tier("weaker"), tier("abler")];
        }),
      );
    return [
      // The baseline of B⁺ is the same agents on the same tasks, so it is matched already.
      meanEffect(units.map((unit) => observe(unit, SYSTEM).value("soundDivergence"))),
      matched(diversity),
      matched((seen) => -seen.value("loss")),
    ];
  },
});
