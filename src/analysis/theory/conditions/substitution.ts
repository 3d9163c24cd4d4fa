import { deathCondition } from "../condition.js";
import { heldOutGain, type Profile } from "../held-out.js";
import type { Unit } from "../observations.js";
import { ability, framework, SILENT_ARM, selectorQuality, throughput, utility, WHOLE } from "../predictors.js";
import { ofRelevantClaims } from "../relevance.js";

function profileOf(unit: Unit): Profile {
  const seen = unit.observe(WHOLE);
  // Ensemble theory speaks of diversity only beside the members' own error.
  const diversity = [ability(seen), seen.value("ambiguity"), seen.value("surfaceDiversity")];
  const elaboration = throughput(seen, "agenda");
  const compression = elaboration - throughput(seen, "aggregation");
  return {
    rivals: [...diversity, elaboration, selectorQuality(unit), compression],
    theory: framework(seen),
    outcomes: [utility(unit)],
  };
}

export const substitution = deathCondition("substitution", {
  claim: "the theory's measures predict performance better than those of neighbouring theories",
  clauses: [
    {
      name: "gain",
      title: "gain in prediction over other theories",
      about:
        "the share of the variance in performance that is predicted beyond diversity, elaboration, selector quality and compression",
      margin: 0.1,
    },
  ],
  replayed: ["soundDivergence", "realisableValue", "efficacy"],
  join: "and",
  consequence: "downgrade the whole theory to a restatement of its neighbours",
  arms: SILENT_ARM,
  population: {},
  estimate: ({ units }) =>
    ofRelevantClaims(
      units.map((unit) => unit.observe(WHOLE)),
      [heldOutGain(units.map(profileOf))],
    ),
});
