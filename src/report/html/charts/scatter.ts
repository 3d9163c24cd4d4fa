import * as Plot from "@observablehq/plot";
import type { Scatter, Side } from "../../charts.js";
import { dotted, keyStrips, LOOKS } from "./key.js";
import { type Drawing, FONT, plotStrip, type Strip, textStrip, textWidth, tick, wrapped } from "./strips.js";

/** Multiples of these, less their whole parts, spread evenly and owe nothing to each other. */
const SPREADS = [0.7548776662, 0.569840291];

const MOST_LINES = 4;

/** Points at one level are spread a little, so that they do not hide each other. */
function placed({ levels, values }: Side, spread: number): readonly number[] {
  return levels ? values.map((value, k) => value + 0.6 * (((k * spread) % 1) - 0.5)) : values;
}

function scaleOf({ levels }: Side, room: number, ticks: number): Plot.ScaleOptions {
  if (!levels) return { label: null, grid: true, inset: 8, ticks, tickFormat: tick };
  return {
    label: null,
    domain: [-0.5, levels.length - 0.5],
    ticks: [...levels.keys()],
    tickFormat: (k: number) => wrapped(levels[k], room, MOST_LINES).join("\n"),
  };
}

export function scatter({ across, up, series, members }: Scatter): Drawing {
  const [xs, ys] = [placed(across, SPREADS[0]), placed(up, SPREADS[1])];
  const draw = (width: number): Strip[] => {
    const marginLeft = Math.min(width / 3, Math.max(36, ...(up.levels ?? []).map((level) => textWidth(level))) + 12);
    const marks = series.map((_, own) =>
      Plot.dot(
        members.flatMap((member, k) => (member === own ? [[xs[k], ys[k]]] : [])),
        dotted(LOOKS[own]),
      ),
    );
    const room = (width - marginLeft - 12) / (across.levels?.length ?? 1);
    const lines = Math.max(1, ...(across.levels ?? []).map((level) => wrapped(level, room, MOST_LINES).length));
    const more = (lines - 1) * FONT;
    const plot = plotStrip({
      ...{ width, height: 260 + more, marginLeft, marginRight: 12, marginTop: 8, marginBottom: 26 + more },
      x: scaleOf(across, room, Math.floor(width / 90)),
      y: scaleOf(up, marginLeft - 10, 5),
      marks: [Plot.frame({ stroke: "#ddd" }), ...marks],
    });
    return [
      ...keyStrips(series, width, false),
      textStrip(`↑ ${up.name}`, width, "note"),
      plot,
      textStrip(across.name, width, "axis"),
    ];
  };
  return { draw, notes: [] };
}
