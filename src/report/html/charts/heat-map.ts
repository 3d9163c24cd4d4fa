import * as Plot from "@observablehq/plot";
import { spread } from "../../../kernel/spread.js";
import type { Axis } from "../../cells.js";
import { type HeatMap, shownOf } from "../../charts.js";
import { isDefined } from "../../comparisons.js";
import { counted, digitsOf, fixed, type Value } from "../../format.js";
import { type Drawing, extent, GREY, plotStrip, type Strip, textStrip, textWidth, tick, wrapped } from "./strips.js";

const MOST_LEVELS = 40;
const SMALL = 10;
const SHADES = 40;

interface Tile {
  readonly x: number;
  readonly y: number;
  readonly value: number | null;
  readonly row: Value;
}

/** The levels to draw: numbers in ascending order, and other values in the scenario's order. */
function levelsOf({ labels, numbers }: Axis): number[] {
  return spread(
    [...labels.keys()].sort((a, b) => (numbers ? numbers[a] - numbers[b] : a - b)),
    MOST_LEVELS,
  );
}

/** Plot's own ramp needs a canvas, so this one is a row of rectangles. */
function ramp(color: Plot.ScaleOptions, [least, most]: readonly number[], width: number): Strip {
  const step = (most - least) / SHADES;
  const starts = Array.from({ length: SHADES }, (_, k) => least + k * step);
  const own = { x1: (at: number) => at, x2: (at: number) => at + step, fill: (at: number) => at + step / 2 };
  return plotStrip({
    width: Math.min(width, 320),
    height: 38,
    marginTop: 2,
    marginBottom: 24,
    marginLeft: 22,
    marginRight: 22,
    color,
    x: { label: null, ticks: 4, tickFormat: tick },
    marks: [Plot.rect(starts, { ...own, shapeRendering: "crispEdges" })],
  });
}

/** Two axes as a grid. A tile holds its interval if there is room; if not, a second grid shows the intervals' widths. */
export function heatMap({ name, rows, across, up }: HeatMap): Drawing {
  const [columns, lines] = [levelsOf(across), levelsOf(up)];
  const tiles = rows
    .map((row): Tile => ({ x: across.levelOf(row), y: up.levelOf(row), value: row.estimate, row }))
    .filter(({ x, y }) => columns.includes(x) && lines.includes(y));
  const digits = Math.min(4, Math.max(...tiles.map(({ row }) => digitsOf(row))));
  const boundsOf = ({ row: { lower, upper } }: Tile): string => `${fixed(lower, digits)} to\n${fixed(upper, digits)}`;

  const draw = (width: number): Strip[] => {
    const labelOf = ({ labels }: Axis, level: number, room: number): string => wrapped(labels[level], room, 1)[0];
    const marginLeft = 12 + Math.max(...lines.map((level) => textWidth(labelOf(up, level, width / 3))));
    const tileWidth = (width - marginLeft - 10) / columns.length;
    const needed = Math.max(...tiles.map(({ row }) => textWidth(`${fixed(row.lower, digits)} to`, SMALL)));
    const roomy = tileWidth > needed && lines.length <= 12;
    const tileHeight = roomy ? 50 : Math.min(28, 260 / lines.length);
    const every = (levels: number[], room: number, size: number): number[] =>
      levels.filter((_, k) => k % Math.ceil(room / size) === 0);
    const longest = across.numbers ? Math.max(...columns.map((level) => textWidth(across.labels[level]))) + 8 : 50;
    const labelRoom = tileWidth * Math.ceil(longest / tileWidth);

    const grid = (own: Tile[], meaning: string, scheme: Plot.ColorScheme): Strip[] => {
      const [known, unknown] = [true, false].map((wanted) => own.filter(({ value }) => (value !== null) === wanted));
      const domain = extent(known.map(({ value }) => ({ estimate: value, lower: null, upper: null })));
      const color = { type: "linear", scheme, domain, range: [0.08, 1] } as const;
      const dark = ({ value }: Tile): boolean => (value ?? 0) - domain[0] > 0.62 * (domain[1] - domain[0]);
      const texts = [true, false].flatMap((onDark) => {
        const written = roomy ? known.filter((tile) => dark(tile) === onDark) : [];
        const style = { x: "x", y: "y", fill: onDark ? "white" : "black" };
        return [
          Plot.text(written, { ...style, text: ({ value }) => fixed(value, digits), dy: -13, fontWeight: "bold" }),
          Plot.text(written, { ...style, text: boundsOf, dy: 8, fontSize: SMALL, lineHeight: 1.1 }),
        ];
      });
      const plot = plotStrip({
        width,
        height: lines.length * tileHeight + 28,
        marginLeft,
        marginRight: 10,
        marginTop: 4,
        marginBottom: 24,
        color,
        x: {
          ...{ type: "band", domain: columns, label: null, padding: 0, round: false },
          ticks: every(columns, longest, tileWidth),
          tickFormat: (level: number) => labelOf(across, level, labelRoom),
        },
        y: {
          ...{ type: "band", domain: lines.toReversed(), label: null, padding: 0, round: false },
          ticks: every(lines, 16, tileHeight),
          tickFormat: (level: number) => labelOf(up, level, width / 3),
        },
        marks: [
          Plot.cell(known, { x: "x", y: "y", fill: "value", inset: roomy ? 1 : 0, shapeRendering: "crispEdges" }),
          Plot.text(unknown, { x: "x", y: "y", text: () => "×", fill: GREY }),
          ...texts,
        ],
      });
      return [
        textStrip(`Shade: ${meaning}`, width, "note"),
        ...(known.length > 0 ? [ramp(color, domain, width)] : []),
        textStrip(`↑ ${up.name}`, width, "note"),
        plot,
        textStrip(across.name, width, "axis"),
      ];
    };
    if (roomy) return grid(tiles, `${name}. Under each estimate is its 95% interval.`, "blues");
    const widths = tiles.map((tile) => {
      const { lower, upper } = tile.row;
      return { ...tile, value: lower === null || upper === null ? null : upper - lower };
    });
    return [...grid(tiles, name, "blues"), ...grid(widths, "the width of its 95% interval", "oranges")];
  };

  const missing = tiles.filter(({ row }) => !isDefined(row)).length;
  const notes = [
    ...(missing > 0 ? [`× is not defined: ${counted(missing, "cell")}.`] : []),
    ...shownOf(tiles.length, rows.length, "cells"),
  ];
  return { draw, notes };
}
