import * as Plot from "@observablehq/plot";
import { groupBy } from "../../../kernel/groups.js";
import { spread } from "../../../kernel/spread.js";
import { type Lines, MOST_SERIES, type Point, type Series, shownOf } from "../../charts.js";
import type { Value } from "../../format.js";
import { eventKey, eventMarks } from "./events.js";
import { dotted, keyStrips, LOOKS, type Look, stroked } from "./key.js";
import { type Drawing, extent, GREY, gapsIn, plotStrip, type Strip, textStrip, textWidth, tick } from "./strips.js";

const [MOST_JOINED, MOST_SCATTERED] = [160, 400];
/** With more points than this, a shaded band takes the place of error bars. */
const MOST_BARS = 16;
/** In pixels: the width of a mark. */
const DODGE = 8;

/** Plot breaks a line at NaN. */
const field =
  (name: keyof Value) =>
  (point: Point): number =>
    point[name] ?? Number.NaN;

function band({ points }: Series, { colour }: Look): Plot.Markish {
  if (points.length <= MOST_BARS) return null;
  return Plot.areaY(points, { x: "x", y1: field("lower"), y2: field("upper"), fill: colour, fillOpacity: 0.17 });
}

function seriesMarks({ points }: Series, look: Look, scattered: boolean, dx: number): Plot.Markish[] {
  const [y, y1, y2] = [field("estimate"), field("lower"), field("upper")];
  const dense = points.length > MOST_BARS;
  const at = { x: "x", dx: dense ? 0 : dx };
  const bars = (own: readonly Point[]): Plot.Markish =>
    Plot.ruleX(own, { ...at, y1, y2, stroke: look.colour, strokeWidth: 1.3, strokeOpacity: dense ? 0.4 : 1 });
  if (scattered) return [bars(points), Plot.dot(points, { ...at, y, ...dotted(look), r: dense ? 2 : 3.5 })];
  // Each series puts its symbols on different points, so that equal curves do not hide each other.
  const marked = spread(points, 5 * MOST_SERIES).filter((_, k) => k % MOST_SERIES === LOOKS.indexOf(look));
  // A line cannot show a point between two gaps.
  const alone = points.filter((_, k) => points[k - 1]?.estimate == null && points[k + 1]?.estimate == null);
  return [
    bars(dense ? alone : points),
    Plot.line(points, { ...at, y, ...stroked(look) }),
    Plot.dot(dense ? [...marked, ...alone] : points, { ...at, y, ...dotted(look) }),
  ];
}

function crossingMarks({ crossing }: Series, look: Look, [floor]: readonly number[], end: number): Plot.Markish[] {
  if (crossing?.estimate == null) return [];
  const { estimate: x, lower, upper, y } = crossing;
  return [
    Plot.ruleX([x], { y1: floor, y2: y, stroke: look.colour, strokeWidth: 1, strokeOpacity: 0.35 }),
    Plot.ruleY([y], { x1: lower ?? x, x2: upper ?? end, stroke: look.colour, strokeWidth: 7, strokeOpacity: 0.45 }),
    Plot.dot([[x, y]], { symbol: look.symbol, r: 5, fill: "white", stroke: look.colour, strokeWidth: 2 }),
  ];
}

/** Scattered marks, with any that would hide an earlier one moved to its right. The ringed one stays in its ring. */
function dodgedMarks(
  series: readonly Series[],
  ringed: Point | undefined,
  hides: (a: Point, b: Point) => boolean,
): Plot.Markish[] {
  const isRinged = ({ x, estimate }: Point): boolean => x === ringed?.x && estimate === ringed.estimate;
  const all = series
    .flatMap(({ points }, k) => points.map((point) => ({ point, k })))
    .sort((a, b) => +isRinged(b.point) - +isRinged(a.point));
  const placed = all.map((own, at) => {
    const under = all.slice(0, at).filter(({ point, k }) => k !== own.k && hides(point, own.point));
    return { ...own, dx: DODGE * new Set(under.map(({ k }) => k)).size };
  });
  return groupBy(placed, ({ k, dx }) => `${k} ${dx}`).flatMap((own) => {
    const [{ k, dx }] = own;
    const points = own.map(({ point }) => point);
    return seriesMarks({ name: "", points }, LOOKS[k], true, dx);
  });
}

function staircaseMarks({ staircase }: Lines): Plot.Markish[] {
  if (!staircase) return [];
  const at = { x: "x", y: field("estimate") };
  return [
    Plot.line(staircase.points, { ...at, curve: "step-after", stroke: GREY, strokeWidth: 2 }),
    Plot.dot([staircase.points[staircase.ringed]], { ...at, r: 11, stroke: "currentColor", strokeWidth: 1.5 }),
  ];
}

/** Whether a linear axis would crowd most of the places into its start. */
function isLogarithmic(places: readonly number[]): boolean {
  const [least, middle, most] = [0, 0.5, 1].map((share) => places[Math.floor(share * (places.length - 1))]);
  return places.length > 2 && least > 0 && most / least >= 20 && middle < 0.15 * most;
}

function xTicks(places: readonly number[], log: boolean, width: number): number[] | number {
  const [least, most] = [places[0], places[places.length - 1]];
  const position = (x: number): number =>
    log ? Math.log(x / least) / Math.log(most / least) : (x - least) / (most - least);
  const room = Math.max(...places.map((x) => textWidth(tick(x)))) + 6;
  if (
    places.length <= 12 &&
    places.every((x, k) => k === 0 || (position(x) - position(places[k - 1])) * width > room)
  ) {
    return [...places];
  }
  if (!log) return Math.min(Math.floor(width / 60), places.every(Number.isInteger) ? most - least : Infinity);
  const first = Math.floor(Math.log10(least));
  const decades = Array.from({ length: Math.ceil(Math.log10(most)) - first + 1 }, (_, k) => first + k);
  const round = decades.flatMap((power) =>
    (decades.length > 4 ? [1] : [1, 3]).map((lead) => Number(`${lead}e${power}`)),
  );
  const inside = round.filter((x) => x >= least && x <= most);
  return inside.filter((_, k) => k % Math.ceil((50 * inside.length) / width) === 0);
}

export function lines(given: Lines): Drawing {
  const { steps, level, holds = [], scattered = false, staircase } = given;
  const series = given.series.map((own) => ({
    ...own,
    points: spread(
      own.points.toSorted((a, b) => a.x - b.x),
      scattered ? MOST_SCATTERED : MOST_JOINED,
    ),
  }));
  const points = series.flatMap((own) => own.points);
  const all = given.series.flatMap((own) => own.points);
  const places = [...new Set(points.map(({ x }) => x))].sort((a, b) => a - b);
  const log = isLogarithmic(places);
  const [start, end] = [places[0], places[places.length - 1]];
  const events = (given.events ?? []).filter(({ from }) => start <= from && from <= end);
  const [least, most] = extent(points, [...holds, ...(level === undefined ? [] : [level])]);
  const room = (most - least) / 25;
  const domain = [least - room, most + room];
  // Bars at one place stand a few pixels apart, unless they must meet a crossing.
  const shift = series.some(({ crossing }) => crossing) ? 0 : 3;
  const draw = (width: number): Strip[] => {
    const marginLeft = most - least < 0.02 || Math.max(most, -least) >= 1e4 ? 58 : 42;
    const ticks = steps ? [...steps.keys()] : xTicks(places, log, width - marginLeft - 36);
    const inset = steps ? 30 : 12;
    const share = (x: number): number =>
      (log ? Math.log(x / start) / Math.log(end / start) : (x - start) / (end - start)) || 0;
    const pixels = (x: number): number => marginLeft + inset + share(x) * (width - marginLeft - 14 - 2 * inset);
    const hides = (a: Point, b: Point): boolean =>
      Math.abs(pixels(a.x) - pixels(b.x)) < DODGE / 2 && Math.abs((a.estimate ?? 0) - (b.estimate ?? 0)) < room / 2;
    const marginTop = events.length > 0 ? 20 : 8;
    const plot = plotStrip({
      ...{ width, height: width < 400 ? 230 : 290, marginLeft, marginRight: 14, marginTop, marginBottom: 24 },
      x: {
        ...{ type: log ? "log" : "linear", label: null, inset, ticks },
        tickFormat: steps ? (k: number) => steps[k] : tick,
      },
      y: { domain, label: null, grid: true, ticks: 5, tickFormat: tick },
      marks: [
        Plot.frame({ anchor: "bottom" }),
        ...(scattered ? [] : series.map((own, k) => band(own, LOOKS[k]))),
        level === undefined ? null : Plot.ruleY([level], { stroke: GREY }),
        ...eventMarks(events, pixels, width),
        ...staircaseMarks(given),
        ...(staircase
          ? dodgedMarks(series, staircase.points[staircase.ringed], hides)
          : series.flatMap((own, k) => seriesMarks(own, LOOKS[k], scattered, shift * (k - (series.length - 1) / 2)))),
        ...series.flatMap((own, k) => crossingMarks(own, LOOKS[k], domain, end)),
      ],
    });
    return [
      ...keyStrips(
        series.map(({ name }) => name),
        width,
        !scattered,
      ),
      textStrip(`↑ ${given.y}`, width, "note"),
      plot,
      textStrip(`${given.x}${log ? " (log scale)" : ""}`, width, "axis"),
      ...eventKey(events, given.x, width),
    ];
  };
  return {
    draw,
    notes: [...gapsIn(all), ...shownOf(points.length, all.length, "points"), ...(given.notes ?? [])],
  };
}
