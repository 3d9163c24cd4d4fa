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
import { type JackknifedRow, jackknifeChosen } from "./rows.js";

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
  const reading = jackknifeChosen(simulated, choice, GROUPS);
  const [{ forecast }] = forecastRows(simulated, [reading.row], pilot);
  return { ...reading, forecast };
}

/** The indices along `axis`, at each combination of the other axes. */
export function sensitivityRows(
  sweep: Sweep,
  axis: Axis,
  readingOf: (cell: number) => JackknifedRow,
): SensitivityRow[] {
  const { paths, length } = axis;
  const rows: SensitivityRow[] = [];
  for (let index = 0; index < sweep.count; index++) {
    if (sweep.moved(index, axis, 0) !== index) continue;
    const { row } = readingOf(index);
    const { cell: values, metric, stage, round, agent } = row;
    const cell = Object.fromEntries(Object.entries(values).filter(([path]) => !paths.includes(path)));
    const indices = indicesAlong(axis, (position) => readingOf(sweep.moved(index, axis, position)));
    for (const [k, estimate] of indices.entries()) {
      rows.push({
        ...{ cell, metric, stage, round, agent, path: paths[k >> 1], order: ORDERS[k % 2] },
        ...Object.fromEntries(labelsOf(row)),
        ...estimate,
        n: length / runsPerPoint(paths.length),
      });
    }
  }
  return rows;
}

/** Only the numbers of each reading are kept, since a design may have a million. */
function indicesAlong({ paths, length }: Axis, readingAt: (position: number) => JackknifedRow): Estimate[] {
  const dimensions = paths.length;
  const first = readingAt(0);
  const outputs = new Float64Array(length);
  const byGroup = Array.from(first.leftOut, () => new Float64Array(length));
  const byDraw = (first.forecast?.draws ?? []).map(() => new Float64Array(length));
  let gaps = 0;
  let cause: string | undefined;
  for (let k = 0; k < length; k++) {
    const { row, leftOut, forecast } = readingAt(k);
    if (row.estimate === null || leftOut.some(Number.isNaN)) {
      gaps++;
      cause ??= row.reason ?? "too few replicates define it";
      continue;
    }
    outputs[k] = forecast?.estimate ?? row.estimate;
    for (const [group, own] of byGroup.entries()) own[k] = leftOut[group] + (outputs[k] - row.estimate);
    for (const [draw, own] of byDraw.entries()) own[k] = forecast?.draws[draw] ?? outputs[k];
  }
  if (gaps > 0) {
    const reason = `the metric or its error is undefined in ${gaps} of ${length} cells: ${cause}`;
    return new Array(2 * dimensions).fill({ estimate: null, se: null, lower: null, upper: null, reason });
  }
  const indices = sensitivityIndices(outputs, dimensions, byGroup);
  const drawn = byDraw.map((own) => sensitivityIndices(own, dimensions));
  return indices.map((index, k) => {
    if (index.estimate === null || drawn.length === 0) return index;
    const draws = drawn.map((own) => own[k].estimate ?? Number.NaN);
    return { ...withBothErrors(index, forecastOf({ estimate: index.estimate, draws })), simulationSe: index.se };
  });
}
