import type { SummaryRow } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import { spread } from "../../kernel/spread.js";
import type { Axis, Cells } from "../cells.js";
import { type Chart, MOST_SERIES, shownOf } from "../charts.js";
import { isDefined } from "../comparisons.js";
import type { Figure } from "../document.js";
import { effectsOf } from "./effects.js";

/** One quantity over a slice of a sweep. */
export interface Slice {
  readonly name: string;
  /** Words to follow a title: which paths are held fixed, and what a contrast is against. */
  readonly place: string;
  readonly rows: readonly SummaryRow[];
  readonly cells: Cells;
  /** Where to draw a reference line, as at 0 for a contrast. */
  readonly level?: number;
  /** The swept path that the reader wants on the horizontal axis. */
  readonly across?: string;
}

const MOST_SLICES = 4;
const MOST_PATHS = 6;

/** The figures that suit a sweep's shape, and a line on what they leave out. Only the `lead` metric has all of them. */
export function sweepFigures(whole: Slice, lead: boolean): (Figure | string)[] {
  const { name, cells, rows } = whole;
  if (cells.axes.length === 0) return [];
  if (!rows.some(isDefined))
    return [`The ${name} is not defined in any setting: ${rows[0].reason ?? "no reason is stored"}.`];
  if (cells.sampled) {
    const paths = cells.axes.toSorted((a, b) => +isAsked(b, whole) - +isAsked(a, whole)).slice(0, MOST_PATHS);
    const more =
      paths.length < cells.axes.length ? [`Only the first ${MOST_PATHS} of the things varied are drawn.`] : [];
    return lead ? [...paths.map((axis) => scatter(whole, axis)), ...more] : [];
  }
  const [along, ...others] = axesInOrder(whole);
  const few = others.reduce((count, { labels }) => count * labels.length, 1) <= MOST_SERIES;
  const [inside, held] = few ? [others, []] : [others.slice(0, 1), others.slice(1)];
  const all = groupBy(rows, (row) => cells.nameOf(row, held));
  const noun = `slices of the sweep for the ${name}`;
  const { shown: slices, notes } = cells.pick(all, lead ? MOST_SLICES : 2, (own) => own, noun);
  const depth = inside.length === 1 ? inside[0].labels.length : 0;
  const gridded = depth > MOST_SERIES || (lead && all.length === 1 && depth > 2 && along.labels.length > 2);
  const figures = slices.flatMap((own) => {
    const slice = { ...whole, rows: own, place: `${cells.at(own[0], held)}${whole.place}` };
    const lined = depth <= MOST_SERIES || (lead && all.length === 1);
    return [
      ...(lined ? [sweepLines(slice, along, inside)] : []),
      ...(gridded ? [heatMap(slice, along, inside[0])] : []),
    ];
  });
  return [...figures, ...notes];
}

function isAsked({ paths }: Axis, { across }: Slice): boolean {
  return across !== undefined && paths.includes(across);
}

/**
 * The first goes on the horizontal axis, and the next into series. An axis with too many levels for series comes
 * first, then one of numbers that make a curve, and then the one that moves the quantity most.
 */
function axesInOrder(slice: Slice): Axis[] {
  const rank = (axis: Axis): number =>
    4 * +isAsked(axis, slice) + 2 * +(axis.labels.length > MOST_SERIES) + +((axis.numbers?.length ?? 0) > 2);
  return effectsOf(slice.rows, slice.cells)
    .map(({ axis }) => axis)
    .sort((a, b) => rank(b) - rank(a));
}

/** Along one axis, with a series for each setting of the `others`. Only numeric levels are joined by lines. */
function sweepLines({ name, place, rows, cells, level }: Slice, along: Axis, others: readonly Axis[]): Figure {
  // Series are numbered by level, so that one keeps its colour in every figure, even where others have no rows.
  const settingOf = (row: SummaryRow): number =>
    others.reduce((k, axis) => k * axis.labels.length + axis.levelOf(row), 0);
  const settings = others.reduce((count, { labels }) => count * labels.length, 1);
  const all = Array.from({ length: settings }, (_, k) => rows.filter((row) => settingOf(row) === k));
  // With too many series for lines, a heat map shows them all, and three lines are enough.
  const groups = spread(all, settings > MOST_SERIES ? 3 : MOST_SERIES);
  const names = groups.map(([first]) => (first ? cells.nameOf(first, others) : ""));
  const notes = shownOf(groups.length, settings, "series");
  const measured = `${name}, with 95% intervals`;
  const { numbers } = along;
  const chart: Chart = numbers
    ? {
        type: "lines",
        x: along.name,
        y: measured,
        level,
        notes,
        series: groups.map((own, k) => ({
          name: names[k],
          points: own.map((row) => ({ ...row, x: numbers[along.levelOf(row)] })),
        })),
      }
    : {
        type: "dots",
        x: measured,
        series: names,
        level,
        notes,
        rows: along.labels
          .map((label, k) => ({ label, values: groups.map((own) => own.find((row) => along.levelOf(row) === k)) }))
          .filter(({ values }) => values.some(Boolean)),
      };
  const caption = `${errorWords(rows)} Each holds by itself, and not all jointly.`;
  return { kind: "sweep", title: `${name} by ${along.name}${place}`, caption, chart };
}

/** The cells of a sampled design, along one of its paths. */
function scatter({ name, rows, place, level }: Slice, along: Axis): Figure {
  const { numbers, labels } = along;
  const points = rows.map((row) => ({ ...row, x: numbers?.[along.levelOf(row)] ?? along.levelOf(row) + 1 }));
  const x = numbers ? along.name : `${along.name}: ${labels.map((label, k) => `${k + 1} is ${label}`).join(", ")}`;
  return {
    kind: "scatter",
    title: `${name} by ${along.name}${place}`,
    caption: "Each point is one sampled setting. The other things vary too, so the points are not joined.",
    chart: { type: "lines", x, y: `${name}, with 95% intervals`, series: [{ name, points }], scattered: true, level },
  };
}

function heatMap({ name, place, rows }: Slice, across: Axis, up: Axis): Figure {
  return {
    kind: "heat-map",
    title: `${name} by ${across.name} and ${up.name}${place}`,
    caption: "Darker is higher. Each level has a row or column of one size, whatever its distance from the next.",
    chart: { type: "heat-map", name, rows, across, up },
  };
}

/** What the intervals of these rows allow for. */
export function errorWords(rows: readonly SummaryRow[]): string {
  return rows.some(({ source }) => source)
    ? "The intervals allow for the pilot's sampling error and the simulation's own."
    : "The intervals are those of the simulation's own error.";
}
