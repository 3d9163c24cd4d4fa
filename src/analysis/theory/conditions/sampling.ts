import { deathCondition, type Effect } from "../condition.js";
import { requireEqualBudget } from "../controls.js";
import { meanEffect } from "../effects.js";
import { type Observation, SYSTEM, type Unit } from "../observations.js";

function observe(unit: Unit, arm: string): Observation {
  return unit.observe(["accuracy", ...(arm === SYSTEM ? ["evidence"] : [])], arm);
}

/** The members' first errors that the decision puts right, less the right answers that it spoils. */
function correction(unit: Unit, arm: string): number {
  const seen = observe(unit, arm);
  return seen.value("accuracy") - seen.value("memberAccuracy");
}

function harm(unit: Unit, arm: string, perturbed: string): number {
  return observe(unit, perturbed).value("loss") - observe(unit, arm).value("loss");
}

export const sampling = deathCondition("sampling", {
  claim: "a group does more than asking one model several times would",
  clauses: [
    {
      name: "divergence",
      title: "extra sound claims",
      about: "the sound claims in a task that only one member makes, and that one model asked several times would not",
      margin: 0.1,
    },
    {
      name: "correction",
      title: "extra errors corrected",
      about: "how far the decision's accuracy is above its members', less the same for one model asked several times",
      margin: 0.05,
    },
    {
      name: "robustness",
      title: "extra robustness",
      about: "the loss that a disturbance adds to one model asked several times, less what it adds to the group",
      margin: 0.05,
    },
  ],
  replayed: ["soundDivergence"],
  join: "and",
  consequence: "the group is reduced to a way of sampling",
  arms: {
    resampled: "self-consistency at the system's budget: one family, one pack and no discussion",
    perturbed: "the system under a perturbation, as in { variants.noise: 2 }",
    "resampled-perturbed": "self-consistency under the same perturbation",
  },
  estimate({ units }): Effect[] {
    requireEqualBudget(units, observe, "resampled");
    requireEqualBudget(units, observe, "resampled-perturbed", "perturbed");
    const gains = [
      // B⁺ makes its own replay of the self-consistency baseline, so it needs no control arm.
      (unit: Unit): number => observe(unit, SYSTEM).value("soundDivergence"),
      (unit: Unit): number => correction(unit, SYSTEM) - correction(unit, "resampled"),
      (unit: Unit): number => harm(unit, "resampled", "resampled-perturbed") - harm(unit, SYSTEM, "perturbed"),
    ];
    return gains.map((gain) => meanEffect(units.map(gain)));
  },
});
