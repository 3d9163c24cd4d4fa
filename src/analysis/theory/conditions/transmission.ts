import { type Clause, deathCondition } from "../condition.js";
import { heldOutGain } from "../held-out.js";
import { type Observation, SYSTEM } from "../observations.js";
import { ability, FRESH } from "../predictors.js";

const OUTCOMES: Record<string, (fresh: Observation) => number> = {
  utility: (fresh) => -fresh.value("loss"),
  // The net share of the members' first errors that the decision corrects.
  recovery: (fresh) => 1 - (1 - fresh.value("accuracy")) / (1 - fresh.value("memberAccuracy")),
  minority: (fresh) => fresh.value("survival"),
};
const PAIRS = Object.keys(OUTCOMES).flatMap((outcome) => [
  { outcome, metric: "survival", symbol: "τ" },
  { outcome, metric: "efficacy", symbol: "η" },
]);

export const transmission = deathCondition("transmission", {
  clauses: PAIRS.map(
    ({ outcome, metric, symbol }): Clause => ({
      name: `${outcome}-by-${metric}`,
      about: `the share that ${symbol} predicts on held-out tasks, beyond ability`,
      margin: 0.1,
      deadOn: "any-two",
    }),
  ),
  replayed: ["efficacy"],
  join: "and",
  consequence: "transmission loses its central place",
  population: {},
  estimate: ({ units }) =>
    PAIRS.map(({ outcome, metric }) =>
      heldOutGain(
        units.map((unit) => {
          const seen = unit.observe(["errors", "transmission", "fidelity"]);
          const fresh = unit.observe(["accuracy", "transmission"], SYSTEM, FRESH);
          // Abler members leave a claim less to add, so without this rival η would predict as a stand-in for ability.
          return { rivals: [ability(seen)], theory: [seen.value(metric)], outcomes: [OUTCOMES[outcome](fresh)] };
        }),
      ),
    ),
});
