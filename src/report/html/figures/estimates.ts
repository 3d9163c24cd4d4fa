import { dots } from "../charts/dots.js";
import type { Metric } from "../metrics.js";
import type { Figure } from "../parts.js";
import { stated } from "../values.js";

/** The metrics of a run with one cell. They must share a unit. */
export function estimates(metrics: readonly Metric[], when: string): Figure {
  return {
    kind: "estimates",
    title: `${metrics.map(({ name }) => name).join(" and ")}${when}`,
    caption: "The intervals are those of the simulation's own error, and may be narrower than their marks.",
    chart: dots({
      x: "estimate, with 95% interval",
      // An axis of the intervals' own width would make any difference look large.
      holds: metrics[0].name === "accuracy" ? [0, 1] : [0],
      rows: metrics.map(({ name, last }) => ({ label: `${name}: ${stated(last[0])}`, values: last })),
    }),
  };
}
