import { deathCondition } from "../condition.js";
import { meanEffect } from "../effects.js";
import { heldOutGain, type Profile } from "../held-out.js";
import type { Unit } from "../observations.js";
import { ability, throughput, utility } from "../predictors.js";
import { ofRelevantClaims } from "../relevance.js";

const MEASURES = ["accuracy", "errors", "transmission"];

function profileOf(unit: Unit): Profile {
  const seen = unit.observe(MEASURES);
  const confidence = [seen.value("consensus"), ability(seen)];
  const novelty = [seen.value("ambiguity"), throughput(seen, "aggregation")];
  return { rivals: [...confidence, ...novelty], theory: [seen.value("selectivity")], outcomes: [utility(unit)] };
}

export const selectivity = deathCondition("selectivity", {
  claim: "gates pass sound claims more often than false ones, and that difference predicts performance",
  clauses: [
    {
      name: "separation",
      title: "selectivity",
      about: "the share of sound claims that reach the decision less that of false ones, on average over systems",
      margin: 0.1,
    },
    {
      name: "prediction",
      title: "gain in prediction from selectivity",
      about: "the share of the variance in performance that selectivity predicts beyond confidence and novelty",
      margin: 0.1,
    },
  ],
  join: "or",
  consequence: "delete the concept of selectivity",
  population: {},
  estimate({ units }) {
    const profiles = units.map(profileOf);
    return ofRelevantClaims(
      units.map((unit) => unit.observe(MEASURES)),
      [meanEffect(profiles.map(({ theory }) => theory[0])), heldOutGain(profiles)],
    );
  },
});
