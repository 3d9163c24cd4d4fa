import { STAGES, type Stage } from "../../../records/task-record.js";
import { agreementOverChance, type Naming, naming } from "../agreement.js";
import { deathCondition, type Effect } from "../condition.js";
import { barring, isShownAbove, meanEffect } from "../effects.js";
import { SYSTEM, type Unit } from "../observations.js";
import { ofRelevantClaims } from "../relevance.js";

function gatesOf(unit: Unit): Stage[] {
  return unit.observe(["transmission"]).layout.gates.map((gate) => STAGES[gate]);
}

/** How much more often a gate passes sound claims once they are relabelled. */
function rise(unit: Unit, stage: Stage): number {
  const rate = (arm: string): number => unit.observe(["transmission"], arm).value("soundPassRate", { stage });
  return rate("relabelled") - rate(SYSTEM);
}

/** The gate that relabelling names, and the one that restoration names on fresh tasks. */
function diagnoses(unit: Unit): (Naming | undefined)[] {
  const stages = gatesOf(unit);
  // With one gate there is nothing to choose, and so no test.
  if (stages.length < 2) return [undefined, undefined];
  const restored = unit.observe(["fidelity"], SYSTEM, 1);
  return [
    naming(stages.map((stage) => rise(unit, stage))),
    // `stageLoss` would always blame the last of equal gates, since a claim restored there faces no later gate.
    naming(stages.map((stage) => restored.value("gateLoss", { stage }))),
  ];
}

/** Relabelling cannot find a gate that ignores the label, so beside such a gate disagreement shows nothing. */
function agreement(units: readonly Unit[]): Effect {
  const effect = agreementOverChance(units.map(diagnoses));
  const deaf = [...new Set(units.flatMap(gatesOf))].find((stage) => {
    const rises = units.filter((unit) => gatesOf(unit).includes(stage)).map((unit) => rise(unit, stage));
    return !isShownAbove(meanEffect(rises), 0, 0.01);
  });
  return deaf ? barring(effect, "absent", `relabelling is not shown to move the ${deaf} gate`) : effect;
}

export const localisation = deathCondition("localisation", {
  claim: "two separate diagnoses blame the same gate for losing sound claims",
  clauses: [
    {
      name: "agreement",
      title: "agreement of the two diagnoses",
      about:
        "how much more often than chance the same gate is named by raising the author's prestige and by opening each gate on fresh tasks",
      margin: 0.2,
    },
  ],
  replayed: ["gateLoss"],
  join: "and",
  consequence: "withdraw the attribution of losses to stages",
  arms: { relabelled: "the same claims, from a channel of higher prestige" },
  estimate: ({ units }) =>
    ofRelevantClaims(
      units.map((unit) => unit.observe(["transmission"])),
      [agreement(units)],
    ),
});
