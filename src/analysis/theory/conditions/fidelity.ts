import { STAGES } from "../../../records/task-record.js";
import { deathCondition } from "../condition.js";
import { reliabilityEffect } from "../effects.js";
import { heldOutGain, type Profile } from "../held-out.js";
import { type Observation, SYSTEM, type Unit } from "../observations.js";
import { FRESH } from "../predictors.js";
import { ofRelevantClaims } from "../relevance.js";

const MEASURES = ["accuracy", "transmission", "fidelity"];
/** The smallest difference in the gap that is worth telling, on the scale of the loss. */
const RESOLUTION = 0.05;

function gapOf(seen: Observation): number {
  return seen.value("realisableValue") - seen.value("efficacy");
}

/** A diagnosis is good if it foretells what leaving out each gate will save on fresh tasks. */
function profileOf(unit: Unit): Profile {
  const [seen, fresh] = [unit.observe(MEASURES), unit.observe(MEASURES, SYSTEM, FRESH)];
  const oracleGap = seen.value("loss") - unit.observe(["accuracy"], "oracle").value("loss");
  return {
    rivals: [oracleGap],
    theory: [gapOf(seen), ...STAGES.map((stage) => seen.value("gateLoss", { stage }))],
    outcomes: STAGES.map((stage, k) =>
      fresh.layout.gates.includes(k) ? fresh.value("repairGain", { labels: { repair: `no ${stage} gate` } }) : 0,
    ),
  };
}

export const fidelity = deathCondition("fidelity", {
  claim:
    "the value that a group loses between a claim and its decision can be measured, and shows which gate to repair",
  clauses: [
    {
      name: "reliability",
      title: "repeatability of the value lost",
      about: "how well two runs agree on the gap between what a member's claims could save and what they do save",
      margin: 0.5,
      correlation: true,
    },
    {
      name: "diagnosis",
      title: "gain in predicting repairs",
      about:
        "the share of the variance in what removing each gate saves that is predicted beyond the group's distance from an ideal decision",
      margin: 0.1,
    },
  ],
  replayed: ["realisableValue", "efficacy", "gateLoss", "repairGain"],
  join: "or",
  consequence: "delete the layer of causal fidelity",
  arms: { oracle: "the system under an oracle protocol, such as bayes" },
  population: {},
  estimate: ({ units }) =>
    ofRelevantClaims(
      units.map((unit) => unit.observe(MEASURES)),
      [
        reliabilityEffect(
          units.map((unit) => [gapOf(unit.observe(MEASURES)), gapOf(unit.observe(MEASURES, SYSTEM, FRESH))]),
          RESOLUTION,
        ),
        heldOutGain(units.map(profileOf)),
      ],
    ),
});
