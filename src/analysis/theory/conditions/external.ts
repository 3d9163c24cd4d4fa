import { deathCondition } from "../condition.js";
import { heldOutGain, type Profile } from "../held-out.js";
import type { Unit } from "../observations.js";
import { ability, framework, SILENT_ARM, selectorQuality, utility, WHOLE } from "../predictors.js";
import { ofRelevantClaims } from "../relevance.js";

function profileOf(unit: Unit, fold: string): Profile {
  const seen = unit.observe(WHOLE);
  return {
    rivals: [seen.layout.agents.length, seen.value("disagreement"), ability(seen), selectorQuality(unit)],
    theory: framework(seen),
    outcomes: [utility(unit)],
    fold,
  };
}

export const external = deathCondition("external", {
  claim:
    "the theory's measures predict performance in model families, domains and protocols that they were not fitted to",
  clauses: ["family", "domain", "protocol"].map((name) => ({
    name,
    title: `gain in prediction for a new ${name}`,
    about: `the share of the variance in performance, in a held-out ${name}, that the theory predicts beyond head count, disagreement, ability and the quality of the decision rule`,
    margin: 0.1,
  })),
  replayed: ["soundDivergence", "realisableValue", "efficacy"],
  join: "and",
  consequence: "downgrade the whole theory",
  arms: SILENT_ARM,
  population: { kinds: ["family", "protocol"] },
  estimate(domain, domains) {
    const [family, protocol] = ["family", "protocol"].map((kind) =>
      heldOutGain(domain.units.map((unit) => profileOf(unit, unit.kinds[kind]))),
    );
    const everywhere = domains.flatMap(({ name, units }) => units.map((unit) => profileOf(unit, name)));
    return ofRelevantClaims(
      domain.units.map((unit) => unit.observe(WHOLE)),
      [family, heldOutGain(everywhere, domain.name), protocol],
    );
  },
});
