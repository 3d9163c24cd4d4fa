import { combine } from "./combine.js";
import { ADJUSTED_METRICS, AdjustedSelectivity } from "./curves/adjusted-selectivity.js";
import { GATE_CURVE_METRICS, GateCurve } from "./curves/gate-curve.js";
import { TWIN_METRICS, TwinTransmission } from "./curves/twin-transmission.js";
import type { Measure, MeasureExtension } from "./measure.js";

export const curvesMeasure: MeasureExtension = {
  kind: "measure",
  name: "curves",
  description: "Transmission over a gate's thresholds, and twins' selectivity",
  metrics: { ...TWIN_METRICS, ...ADJUSTED_METRICS, ...GATE_CURVE_METRICS },
  compile: (_, layout): Measure =>
    combine([
      ...(layout.twins > 0 ? [new TwinTransmission()] : []),
      new AdjustedSelectivity(layout),
      ...layout.gates.map((stage) => new GateCurve(stage)),
    ]),
};
