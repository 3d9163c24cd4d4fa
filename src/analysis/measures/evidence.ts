import { combine } from "./combine.js";
import { EVIDENCE_GAIN_METRICS, EvidenceGain } from "./evidence-gain.js";
import { EXACT_GAIN_METRICS, ExactGain } from "./exact-gain.js";
import { LINEAGE_METRICS, Lineage } from "./lineage.js";
import type { Measure, MeasureExtension, Quantity } from "./measure.js";
import { PACK_REPLAY_METRICS, PackReplays } from "./pack-replays.js";
import { SURFACE_METRICS, SurfaceDiversity } from "./surface-diversity.js";

/** Whether the agents' packs hold information that the others' lack. */
export const evidenceMeasure: MeasureExtension = {
  kind: "measure",
  name: "evidence",
  description: "What the agents' own pieces of evidence add, and how far they diverge",
  metrics: {
    ...EVIDENCE_GAIN_METRICS,
    ...EXACT_GAIN_METRICS,
    ...PACK_REPLAY_METRICS,
    ...LINEAGE_METRICS,
    ...SURFACE_METRICS,
  },
  needs: ["wording"],
  compile({ replayed }, layout): Measure {
    const measure = combine([
      new EvidenceGain(layout),
      new ExactGain(layout),
      new PackReplays(layout, replayed),
      new Lineage(layout),
      new SurfaceDiversity(layout),
    ]);
    if (layout.readings !== 2 * layout.twins) return measure;
    const none = { value: (): number => Number.NaN, reason: "no agent has readings" };
    const quantities = (): Quantity[] => measure.quantities().map((each) => ({ ...each, ...none }));
    return { size: 0, add: () => undefined, quantities };
  },
};
