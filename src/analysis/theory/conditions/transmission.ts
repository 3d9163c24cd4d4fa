import { type Clause, deathCondition } from "../condition.js";
import { isShownAbove, reliabilityEffect } from "../effects.js";
import { heldOutGain } from "../held-out.js";
import { type Observation, SYSTEM } from "../observations.js";
import { ability, FRESH, survival } from "../predictors.js";
import { ofRelevantClaims } from "../relevance.js";

const OUTCOMES: Record<string, (fresh: Observation) => number> = {
  utility: (fresh) => -fresh.value("loss"),
  // The net share of the members' first errors that the decision corrects.
  recovery: (fresh) => 1 - (1 - fresh.value("accuracy")) / (1 - fresh.value("memberAccuracy")),
  // A correct minority claim survives if the decision goes its way. Being kept in the record is τ, the predictor.
  minority: (fresh) => fresh.value("minorityUpheld"),
};
const OUTCOME_TITLES: Record<string, string> = {
  utility: "performance",
  recovery: "corrected errors",
  minority: "wins of a right minority",
};
const PAIRS = Object.keys(OUTCOMES).flatMap((outcome) => [
  {
    outcome,
    metric: "survival",
    meaning: "the share of unique sound claims that reach the decision",
    predictor: survival,
  },
  {
    outcome,
    metric: "efficacy",
    meaning: "the loss that one member's claims save",
    predictor: (seen: Observation) => seen.value("efficacy"),
  },
]);

export const transmission = deathCondition("transmission", {
  claim: "what becomes of one member's sound claims predicts how well the group does",
  clauses: PAIRS.map(
    ({ outcome, metric, meaning }): Clause => ({
      name: `${outcome}-by-${metric}`,
      title: `gain in predicting ${OUTCOME_TITLES[outcome]} from claims' ${metric}`,
      about: `the share of its variance on fresh tasks that is predicted, beyond ability and head count, by ${meaning}`,
      margin: 0.1,
      deadOn: "any-two",
    }),
  ),
  replayed: ["efficacy"],
  join: "and",
  consequence: "transmission loses its central place",
  population: {},
  estimate({ units }) {
    const seen = units.map((unit) => unit.observe(["errors", "transmission", "fidelity"]));
    const fresh = units.map((unit) => unit.observe(["accuracy", "transmission"], SYSTEM, FRESH));
    // Systems that differ in τ are a fair test even if their outcomes are all alike, as they are on noise.
    const retest = reliabilityEffect(
      seen.map((own, k) => [survival(own), survival(fresh[k])]),
      0,
    );
    const differ = isShownAbove(retest, 0, 0.05);
    const gains = PAIRS.map(({ outcome, predictor }) =>
      heldOutGain(
        // Abler members, and more of them, leave a claim less to add, and more claims make τ less noisy. Without these
        // rivals η and τ would predict as their stand-ins.
        seen.map((own, k) => ({
          rivals: [ability(own), own.layout.agents.length],
          theory: [predictor(own)],
          outcomes: [OUTCOMES[outcome](fresh[k])],
        })),
        undefined,
        differ,
      ),
    );
    return ofRelevantClaims(seen, gains);
  },
});
