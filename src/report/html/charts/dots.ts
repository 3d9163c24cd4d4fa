import * as Plot from "@observablehq/plot";
import { spread } from "../../../kernel/spread.js";
import { type Dots, shownOf } from "../../charts.js";
import { dotted, keyStrips, LOOKS } from "./key.js";
import { type Drawing, extent, GREY, gapsIn, LINE, plotStrip, type Strip, textStrip, tick, wrapped } from "./strips.js";

const MOST_ROWS = 24;
const STEP = 13;

/** Each name has a line of its own, so that long ones fit. */
export function dots({ x, series = [], rows: all, level, holds = [], bare, notes = [] }: Dots): Drawing {
  const rows = spread(all, MOST_ROWS);
  const values = rows.flatMap((row) => row.values.filter((value) => value !== undefined));
  const domain = extent(values, level === undefined ? holds : [...holds, level]);
  const draw = (width: number): Strip[] => {
    const start = { frameAnchor: "left", textAnchor: "start" } as const;
    const halo = { fill: "currentColor", stroke: "white", strokeWidth: 4 };
    let y = 0;
    const marks = rows.flatMap(({ label, values: own }) => {
      const names = wrapped(label, width - 8, 3).map((text, line) => ({ text, y: y + (line + 1) * LINE }));
      y += names.length * LINE;
      const y1 = y + 3;
      const drawn = own.flatMap((value, k): Plot.Markish[] => {
        if (!value) return [];
        y += STEP;
        const { estimate, lower, upper } = value;
        const { colour } = LOOKS[k];
        if (estimate === null) {
          const text = series.length > 1 ? wrapped(`not defined: ${series[k]}`, width - 20, 1) : ["not defined"];
          return [Plot.text(text, { ...start, ...halo, y, dx: 12, fill: GREY, fontStyle: "italic" })];
        }
        return [
          Plot.ruleY([y], { x1: lower ?? estimate, x2: upper ?? estimate, stroke: colour, strokeWidth: 2 }),
          Plot.dot([[estimate, y]], dotted(LOOKS[k])),
        ];
      });
      y += 9;
      return [
        Plot.text(names, { ...start, ...halo, y: "y", dy: -3, text: "text" }),
        // The reference line leaves a gap for each name.
        level === undefined ? null : Plot.ruleX([level], { y1, y2: y, stroke: GREY }),
        ...drawn,
        Plot.ruleY([y], { stroke: "#ddd" }),
      ];
    });
    const plot = plotStrip({
      ...{ width, height: y + 26, marginLeft: 2, marginRight: 2, marginTop: 0, marginBottom: 26 },
      x: { domain, label: null, grid: true, inset: 22, ticks: Math.floor(width / 80), tickFormat: tick },
      y: { type: "identity", axis: null },
      marks: [...marks, Plot.frame({ anchor: "bottom" })],
    });
    return [...keyStrips(series, width, false), plot, textStrip(x, width, "axis")];
  };
  return {
    draw,
    notes: [...(bare ? [] : gapsIn(values)), ...shownOf(rows.length, all.length, "rows"), ...notes],
  };
}
