import type { FitRow } from "../../calibration/comparison.js";
import type { SubPanelRow } from "../../calibration/sub-panels.js";
import type { Point } from "../../report/charts.js";
import type { Figure } from "../../report/document.js";
import type { Value } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { NORMAL_95 } from "../../stats/interval.js";
import { fitName, fitRole, isOnCommonScale } from "./compared.js";

function withinError(estimate: number | null, se: number | null): Value {
  if (estimate === null || se === null) return { estimate, lower: null, upper: null };
  return { estimate, lower: estimate - NORMAL_95 * se, upper: estimate + NORMAL_95 * se };
}

export function fitFigure(fit: readonly FitRow[], labels: Labels): Figure {
  return {
    kind: "calibration",
    title: "The log and the fitted scenario",
    caption:
      "What was fitted, or follows from the fit, agrees by construction; what was not fitted tests the scenario. A bar is the 95% interval " +
      "of a simulated value. The log's own sampling error is not drawn.",
    chart: {
      type: "dots",
      x: "share or correlation",
      series: ["log", "scenario"],
      bare: true,
      rows: fit.filter(isOnCommonScale).map((row) => ({
        label: `${fitName(row, labels)} (${fitRole(row)})`,
        values: [withinError(row.observed, null), withinError(row.fitted, row.se)],
      })),
    },
  };
}

export function subPanelFigure(rows: readonly SubPanelRow[]): Figure {
  const points = (value: (row: SubPanelRow) => Value): Point[] => rows.map((row) => ({ ...value(row), x: row.size }));
  const series = [
    { name: "log", points: points((row) => withinError(row.observed, row.observedSe)) },
    { name: "scenario", points: points((row) => withinError(row.simulated, row.simulatedSe)) },
    { name: "if errors were independent", points: points((row) => withinError(row.independent, 0)) },
  ];
  return {
    kind: "sub-panels",
    title: "Vote accuracy by the size of the panel",
    caption: "The mean over the log's sub-panels of each size. Nothing was fitted to it, so it tests the scenario.",
    chart: { type: "lines", x: "number of agents", y: "vote accuracy, with 95% intervals", series },
  };
}
