import { forecastOf, withBothErrors } from "../../analysis/inference/forecast.js";
import { ORDERS, sensitivityIndices } from "../../analysis/inference/sensitivity.js";
import type { Estimate } from "../../analysis/measures/measure.js";
import { labelsOf, type SummaryRow } from "../../analysis/rows.js";
import type { PilotRuns } from "../../forecast/forecaster.js";
import { forecastRows } from "../../forecast/rows.js";
import type { Axis } from "../../scenario/axes.js";
import type { RowChoice } from "../../scenario/run-schema.js";
import type { Sweep } from "../../scenario/sweep.js";
import type { SimulatedCell } from "../../session/cells.js";
import { runsPerPoint } from "../../stats/saltelli.js";
import { chosenRow, type JackknifedRow, jackknifeRows } from "./rows.js";

/** The jackknife's groups are few, since cells are many and the replicates are seldom the larger part of the error. */
const GROUPS = 10;

export interface SensitivityRow extends Estimate, Pick<SummaryRow, "metric" | "stage" | "round" | "agent"> {
  /** The sweep's other axes. */
  cell: Record<string, unknown>;
  path: string;
  /** The share of the metric's variance that the path explains alone, or with all its interactions. */
  order: (typeof ORDERS)[number];
  /** The design's base points. */
  n: number;
}

export function sensitivityReading(simulated: SimulatedCell, choice: RowChoice, pilot?: PilotRuns): JackknifedRow {
  const { row, part } = chosenRow(simulated, choice);
  const [{ forecast }] = forecastRows(simulated, [row], pilot);
  return { ...jackknifeRows(simulated, [row], GROUPS, part)[0], forecast };
}

/** The indices along `axis`, at each combination of the other axes. `readings` has one for each cell. */
export function sensitivityRows(sweep: Sweep, axis: Axis, readings: readonly JackknifedRow[]): SensitivityRow[] {
  const { paths, length } = axis;
  return readings.flatMap(({ row }, index) => {
    const { cell: values, metric, stage, round, agent } = row;
    if (sweep.moved(index, axis, 0) !== index) return [];
    const along = Array.from({ length }, (_, position) => readings[sweep.moved(index, axis, position)]);
    const cell = Object.fromEntries(Object.entries(values).filter(([path]) => !paths.includes(path)));
    return indicesAlong(along, paths.length).map((estimate, k) => ({
      ...{ cell, metric, stage, round, agent, path: paths[k >> 1], order: ORDERS[k % 2] },
      ...Object.fromEntries(labelsOf(row)),
      ...estimate,
      n: length / runsPerPoint(paths.length),
    }));
  });
}

function indicesAlong(readings: readonly JackknifedRow[], dimensions: number): Estimate[] {
  const gaps = readings.filter(({ row, leftOut }) => row.estimate === null || leftOut.some(Number.isNaN));
  if (gaps.length > 0) {
    const cause = gaps[0].row.reason ?? "too few replicates define it";
    const reason = `the metric or its error is undefined in ${gaps.length} of ${readings.length} cells: ${cause}`;
    return new Array(2 * dimensions).fill({ estimate: null, se: null, lower: null, upper: null, reason });
  }
  const outputs = Float64Array.from(readings, ({ row, forecast }) => forecast?.estimate ?? (row.estimate as number));
  const corrections = outputs.map((output, k) => output - (readings[k].row.estimate as number));
  const indices = sensitivityIndices(
    outputs,
    dimensions,
    Array.from(readings[0].leftOut, (_, group) => corrections.map((by, k) => readings[k].leftOut[group] + by)),
  );
  const drawn = (readings[0].forecast?.draws ?? []).map((_, draw) =>
    sensitivityIndices(
      outputs.map((output, k) => readings[k].forecast?.draws[draw] ?? output),
      dimensions,
    ),
  );
  return indices.map((index, k) => {
    if (index.estimate === null || drawn.length === 0) return index;
    const draws = drawn.map((own) => own[k].estimate ?? Number.NaN);
    return { ...withBothErrors(index, forecastOf({ estimate: index.estimate, draws })), simulationSe: index.se };
  });
}
