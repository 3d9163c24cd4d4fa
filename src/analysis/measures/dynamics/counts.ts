import type { Terms } from "../../../kernel/term.js";
import type { Layout } from "../../../records/layout.js";
import { STAGES, type Stage } from "../../../records/task-record.js";
import { shareVariance } from "../../../stats/share-variance.js";
import { type Measure, offsets, rate } from "../measure.js";

export const REGENERATION_METRICS: Terms = {
  regeneration: {
    title: "regeneration rate",
    description:
      "g: the share of the agents' pieces of evidence that are stated as true claims that no other agent holds",
  },
};

/** From `VERDICTS` on come the unique claims: false ones blocked and passed, then true ones blocked and passed. */
const [READINGS, NEW_SOUND, VERDICTS] = offsets();

/** The last stage that has a gate. */
export function lastGate({ gates }: Layout): Stage {
  return STAGES[gates.at(-1) ?? STAGES.length - 1];
}

/** g, from the sums that start at `from`. */
export function regenerationAt(sums: Float64Array, from: number): number {
  return sums[from + NEW_SOUND] / sums[from + READINGS];
}

/** J at the last gate, from the sums that start at `from`. */
export function selectivityAt(sums: Float64Array, from: number): number {
  const at = from + VERDICTS;
  return sums[at + 3] / (sums[at + 2] + sums[at + 3]) - sums[at + 1] / (sums[at] + sums[at + 1]);
}

/** The variance that J would have if claims passed or failed independently. */
export function selectivityVarianceAt(sums: Float64Array, from: number): number {
  const at = from + VERDICTS;
  return (
    shareVariance(sums[at + 3], sums[at + 2] + sums[at + 3]) + shareVariance(sums[at + 1], sums[at] + sums[at + 1])
  );
}

/** The counts behind the series of g and J. */
export function seriesCounts(layout: Layout): Measure {
  const last = STAGES.indexOf(lastGate(layout));
  const readings = layout.readings - 2 * layout.twins;
  return {
    size: VERDICTS + 4,
    add({ claims: { voiced, unique, sound, passed, source } }, sums): void {
      // A log's task can have fewer readings than rows, and the rest are blank.
      let held = 0;
      for (let row = 0; row < readings; row++) held += +(source[row] !== -1);
      sums[READINGS] += held;
      let newSound = 0;
      for (let row = 0; row < voiced.length; row++) {
        const counts = voiced[row] & unique[row];
        const isSound = sound[row];
        newSound += counts & isSound & +(row < readings);
        sums[VERDICTS + 2 * isSound + +(passed[row] > last)] += counts;
      }
      sums[NEW_SOUND] += newSound;
    },
    quantities: () => [{ metric: "regeneration", reason: "there are no readings", ...rate(NEW_SOUND, READINGS) }],
  };
}
