import { STAGES } from "../../../records/task-record.js";
import { agreementOverChance, type Naming, naming } from "../agreement.js";
import { deathCondition } from "../condition.js";
import { SYSTEM, type Unit } from "../observations.js";

/** The gate that relabelling names, and the one that restoration names on fresh tasks. */
function diagnoses(unit: Unit): (Naming | undefined)[] {
  const [asRun, relabelled] = [SYSTEM, "relabelled"].map((arm) => unit.observe(["transmission"], arm));
  const stages = asRun.layout.gates.map((gate) => STAGES[gate]);
  // With one gate there is nothing to choose, and so no test.
  if (stages.length < 2) return [undefined, undefined];
  const restored = unit.observe(["fidelity"], SYSTEM, 1);
  return [
    naming(
      stages.map((stage) => relabelled.value("soundPassRate", { stage }) - asRun.value("soundPassRate", { stage })),
    ),
    // `stageLoss` would always blame the last of equal gates, since a claim restored there faces no later gate.
    naming(stages.map((stage) => restored.value("gateLoss", { stage }))),
  ];
}

export const localisation = deathCondition("localisation", {
  clauses: [
    {
      name: "agreement",
      about: "how far above chance relabelling and restoration on fresh tasks name the same gate",
      margin: 0.2,
    },
  ],
  replayed: ["gateLoss"],
  join: "and",
  consequence: "withdraw the attribution of losses to stages",
  arms: { relabelled: "the same claims, from a channel of higher prestige" },
  estimate: ({ units }) => [agreementOverChance(units.map(diagnoses))],
});
