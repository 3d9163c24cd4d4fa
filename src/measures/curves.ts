import type { Measure, MeasureExtension } from "./measure.js";

export const curvesMeasure: MeasureExtension = {
  kind: "measure",
  name: "curves",
  compile: (): Measure => ({ size: 0, add: () => undefined, quantities: () => [] }),
};
