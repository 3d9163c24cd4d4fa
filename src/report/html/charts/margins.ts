import * as Plot from "@observablehq/plot";
import { FINDINGS, type Margins } from "../../charts.js";
import { dotted, keyStrips, LOOKS } from "./key.js";
import {
  type Drawing,
  extent,
  GREY,
  LINE,
  plotStrip,
  type Strip,
  textStrip,
  textWidth,
  tick,
  wrapped,
} from "./strips.js";

const SHADE = "#e3eef5";
const [AXIS, ROOM] = [30, 0.1];
/** The third look is green, which would read as a pass. */
const FINDING_LOOKS = [LOOKS[0], LOOKS[1], LOOKS[3]];

/** Each row is a number line of its own, with the margin marked and the side that counts shaded. */
export function margins({ rows, counts }: Margins): Drawing {
  const widest = rows.reduce((most, { values }) => Math.max(most, ...values.map(({ name }) => textWidth(name))), 0);
  const draw = (width: number): Strip[] => {
    const gutter = widest > 0 ? Math.min(width / 3, widest + 10) : 0;
    return [
      ...keyStrips(FINDINGS, width, false, FINDING_LOOKS),
      textStrip(`Shaded: ${counts}.`, width, "note"),
      { svg: "", height: 8 },
      ...rows.flatMap((row) => [textStrip(row.label, width, "row"), numberLine(row, width, gutter)]),
    ];
  };
  return { draw, notes: [] };
}

function numberLine({ margin, side, values }: Margins["rows"][number], width: number, gutter: number): Strip {
  // Zero is kept in view, so that a near miss looks near.
  const [least, most] = extent(values, [margin, 0]);
  const domain = [least - ROOM * (most - least), most + ROOM * (most - least)];
  let bottom = 2;
  const marks = values.flatMap(({ name, estimate, lower, upper, finding }): Plot.Markish[] => {
    const lines = name === "" ? [""] : wrapped(name, gutter - 6, 2);
    const [top, y] = [bottom, bottom + (lines.length * LINE) / 2];
    bottom += lines.length * LINE;
    const left = { frameAnchor: "left", textAnchor: "start", fill: GREY } as const;
    const label = Plot.text(lines, { ...left, dx: -gutter, y: (_, k) => top + (k + 0.5) * LINE, text: (line) => line });
    if (estimate === null) return [label, Plot.text(["no estimate"], { ...left, y, dx: 6, fontStyle: "italic" })];
    const look = FINDING_LOOKS[FINDINGS.indexOf(finding)];
    // A missing bound is no bound, so its bar runs to the edge.
    const bar = { x1: lower ?? domain[0], x2: upper ?? domain[1], stroke: look.colour, strokeWidth: 2 };
    return [label, Plot.ruleY([y], bar), Plot.dot([[estimate, y]], dotted(look))];
  });
  bottom += 2;
  return plotStrip({
    ...{ width, height: bottom + AXIS, marginLeft: gutter + 2, marginRight: 2, marginTop: 0, marginBottom: AXIS },
    x: { domain, axis: null },
    y: { type: "identity", axis: null },
    marks: [
      Plot.rect([0], { x1: margin, x2: domain[+(side === "above")], y1: 0, y2: bottom, fill: SHADE }),
      Plot.ruleX([margin], { strokeWidth: 1.5, strokeDasharray: "3 2" }),
      ...marks,
      Plot.frame({ anchor: "bottom", stroke: GREY }),
      Plot.axisX(ticksIn(domain, width - gutter), { label: null, tickFormat: tick, tickSize: 3, color: GREY }),
    ],
  });
}

/** Round values, without any so near an edge that its text would be cut. */
function ticksIn([least, most]: readonly number[], width: number): number[] {
  const rough = ((most - least) * 60) / width;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const edge = ((most - least) * 16) / width;
  const first = Math.ceil((least + edge) / step);
  return Array.from({ length: Math.floor((most - edge) / step) - first + 1 }, (_, k) => (first + k) * step);
}
