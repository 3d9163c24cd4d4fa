import type { Measure, MeasureExtension } from "./measure.js";

export const copiesMeasure: MeasureExtension = {
  kind: "measure",
  name: "copies",
  compile: (): Measure => ({ size: 0, add: () => undefined, quantities: () => [] }),
};
