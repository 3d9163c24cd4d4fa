import type { Terms } from "../../kernel/term.js";
import { STAGES } from "../../records/task-record.js";
import { lastGate } from "./dynamics/counts.js";
import type { Measure, MeasureExtension } from "./measure.js";
import { addClaim, STAGE_SUMS, stageQuantities } from "./transmission.js";

const UNADAPTED_METRICS: Terms = {
  unadaptedSelectivity: {
    title: "selectivity without adaptation",
    description: "The selectivity J that the last gate would have had if false claims had not adapted to it",
  },
};

/** Its sums are those by stage of `transmission`, but hold only whether a claim passed the last gate. */
export const unadapted: MeasureExtension = {
  kind: "measure",
  name: "unadapted",
  description: "Under attack: the selectivity that the last gate would have had if false claims had not adapted",
  metrics: UNADAPTED_METRICS,
  needs: ["unadapted"],
  compile: (_, layout): Measure => ({
    size: STAGE_SUMS,
    add({ claims: { voiced, unique, sound }, mechanisms }, sums): void {
      const passes = mechanisms.imitation as Uint8Array | undefined;
      if (passes === undefined) return;
      for (let claim = 0; claim < passes.length; claim++) {
        if (voiced[claim] & unique[claim]) addClaim(sound[claim], passes[claim] * STAGES.length, sums);
      }
    },
    quantities: () =>
      stageQuantities()
        .filter(({ metric, stage }) => metric === "selectivity" && stage === lastGate(layout))
        .map((selectivity) => ({
          ...selectivity,
          metric: "unadaptedSelectivity",
          reason: "it takes an attack, gates that judge each claim alone, and both sound and false unique claims",
        })),
  }),
};
