import type { Measure, MeasureExtension } from "./measure.js";

export const evidenceMeasure: MeasureExtension = {
  kind: "measure",
  name: "evidence",
  compile: (): Measure => ({ size: 0, add: () => undefined, quantities: () => [] }),
};
