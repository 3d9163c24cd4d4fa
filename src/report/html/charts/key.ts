import * as Plot from "@observablehq/plot";
import { LINE, plotStrip, type Strip, textWidth, wrapped } from "./strips.js";

export interface Look {
  readonly colour: string;
  readonly dash?: string;
  readonly symbol: Plot.SymbolName;
}

/** One for each of `MOST_SERIES`. The colours follow Okabe and Ito, and each has a dash and a shape of its own. */
export const LOOKS: readonly Look[] = [
  { colour: "#0072b2", symbol: "circle" },
  { colour: "#d55e00", dash: "7 4", symbol: "square" },
  { colour: "#00805e", dash: "1.5 3.5", symbol: "triangle" },
  { colour: "#1a1a1a", dash: "9 3 1.5 3", symbol: "diamond" },
  { colour: "#b5568c", dash: "14 4", symbol: "cross" },
  { colour: "#9a7000", dash: "3.5 3.5", symbol: "star" },
];

export function stroked({ colour, dash }: Look): Plot.MarkOptions {
  return { stroke: colour, strokeDasharray: dash, strokeWidth: 1.8, strokeLinecap: "butt" };
}

export function dotted({ colour, symbol }: Look): Plot.DotOptions {
  return { fill: colour, symbol, r: 3.5 };
}

/** Entries flow from left to right. A lone series needs no key, and one without a name has no entry. */
export function keyStrips(names: readonly string[], width: number, joined: boolean, looks = LOOKS): Strip[] {
  if (names.length < 2) return [];
  const sample = joined ? 44 : 12;
  let [x, y, below] = [0, 10, 10];
  const marks = names.flatMap((name, k) => {
    if (name === "") return [];
    const lines = wrapped(name, width - sample - 6, 4);
    const own = sample + 6 + Math.max(...lines.map((line) => textWidth(line)));
    if (x > 0 && x + own > width) [x, y] = [0, below];
    const [left, top] = [x, y];
    x += own + 14;
    below = Math.max(below, y + lines.length * LINE + 2);
    return [
      joined ? Plot.line([left, left + sample], { x: (at) => at, y: top, ...stroked(looks[k]) }) : null,
      Plot.dot([[left + sample / 2, top]], dotted(looks[k])),
      Plot.text(lines, {
        x: left + sample + 6,
        y: (_, line) => top + line * LINE,
        text: (line) => line,
        textAnchor: "start",
      }),
    ];
  });
  const scale = { type: "identity", axis: null } as const;
  return [plotStrip({ width, height: below - 4, margin: 0, x: scale, y: scale, marks })];
}
