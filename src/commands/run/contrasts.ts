import { isDeepStrictEqual } from "node:util";
import { difference } from "../../analysis/inference/difference.js";
import type { SummaryRow } from "../../analysis/rows.js";
import { keyOf, marksOf } from "../../analysis/rows.js";
import { forecastDifference } from "../../forecast/rows.js";
import { InputError } from "../../kernel/input-error.js";
import { stretchesOf } from "../../kernel/rows.js";
import { suggest } from "../../kernel/suggest.js";
import type { Axis } from "../../scenario/axes.js";
import type { Tree } from "../../scenario/override.js";
import type { Sweep } from "../../scenario/sweep.js";
import type { CellRows } from "../../session/cell-rows.js";
import type { JackknifedRow } from "./rows.js";

/** How many groups of blocks the paired jackknife leaves out. */
export const CONTRAST_GROUPS = 25;

/** A row of a cell's summary, less the same row of its reference cell. */
export interface ContrastRow extends SummaryRow {
  /** The reference cell's swept values. */
  against: Record<string, unknown>;
}

/** From a cell to its reference: the cell with the values of `against`, and its own on every other axis. */
export function referenceFinder(sweep: Sweep, against: Tree): (index: number) => number {
  const swept = sweep.axes.flatMap(({ paths }) => paths);
  const stray = Object.keys(against).find((path) => !swept.includes(path));
  if (stray !== undefined) throw new InputError(`is not swept${suggest(stray, swept)}`, [stray]);
  const axes = sweep.axes.filter(({ paths }) => paths.some((path) => Object.hasOwn(against, path)));
  if (axes.every(({ length }) => length === 1)) throw new InputError("must name a swept path that has other values");
  const positions = axes.map((axis) => positionOf(axis, against));
  return (index) => axes.reduce((at, axis, k) => sweep.moved(at, axis, positions[k]), index);
}

function positionOf(axis: Axis, against: Tree): number {
  const named = axis.paths.filter((path) => Object.hasOwn(against, path));
  const found = Array.from({ length: axis.length }, (_, position) => position).filter((position) => {
    const values = axis.at(position);
    return named.every((path) => isDeepStrictEqual(values[axis.paths.indexOf(path)], against[path]));
  });
  if (found.length === 1) return found[0];
  const wanted = named.map((path) => `${path} = ${JSON.stringify(against[path])}`).join(" with ");
  throw new InputError(`the sweep has ${wanted} ${found.length === 0 ? "nowhere" : "more than once"}`);
}

/** Every cell's contrasts with its reference. They are made a round at a time, since one cell may not fit in memory. */
export function* allContrasts(
  readings: CellRows<JackknifedRow>,
  { count }: Sweep,
  referenceOf: (index: number) => number,
): Generator<ContrastRow> {
  let latest: { reference: number; places: Places } | undefined;
  for (let index = 0; index < count; index++) {
    const reference = referenceOf(index);
    if (reference === index) continue;
    if (latest?.reference !== reference) latest = { reference, places: placesOf(readings.of(reference)) };
    for (const own of stretchesOf(readings.of(index), groupAndRound)) {
      const places = latest.places.get(groupAndRound(own[0])) ?? [];
      yield* contrastRows(
        own,
        places.flatMap(([start, end]) => [...readings.of(reference, start, end)]),
      );
    }
  }
}

/** Where the rows of each group and round lie among those of their cell. */
type Places = Map<string, [start: number, end: number][]>;

function groupAndRound({ row }: JackknifedRow): string {
  return `${row.round} ${row.group}`;
}

function placesOf(readings: Iterable<JackknifedRow>): Places {
  const places: Places = new Map();
  let start = 0;
  for (const stretch of stretchesOf(readings, groupAndRound)) {
    const key = groupAndRound(stretch[0]);
    places.set(key, [...(places.get(key) ?? []), [start, start + stretch.length]]);
    start += stretch.length;
  }
  return places;
}

/** Rows that only one of the two cells has, such as a further agent's, have no contrast. */
function contrastRows(own: readonly JackknifedRow[], reference: readonly JackknifedRow[]): ContrastRow[] {
  const byKey = new Map(reference.map((reading) => [keyOf(reading.row), reading]));
  return own.flatMap((reading) => {
    const other = byKey.get(keyOf(reading.row));
    // These two metrics name a stage or a channel, and so have no difference.
    if (!other || ["bottleneck", "attribution"].includes(reading.row.metric)) return [];
    const { cell, metric, stage, round, agent, group } = reading.row;
    const simulated = difference(reading, other);
    return {
      ...{ cell, against: other.row.cell, metric, stage, round, agent },
      ...forecastDifference(simulated, reading.forecast, other.forecast),
      ...(reading.forecast &&
        simulated.estimate !== null && { simulated: simulated.estimate, simulationSe: simulated.se }),
      ...{ n: Math.min(reading.row.n, other.row.n), group },
      ...Object.fromEntries(marksOf(reading.row)),
      ...((reading.row.oracle || other.row.oracle) && { oracle: true as const }),
    };
  });
}
