import type { Chart } from "../charts.js";
import { dots } from "./charts/dots.js";
import { heatMap } from "./charts/heat-map.js";
import { lines } from "./charts/lines.js";
import { margins } from "./charts/margins.js";
import { scatter } from "./charts/scatter.js";
import { type Drawing, stackedSvg } from "./charts/strips.js";

/** A figure's width in pixels, on a desktop and on a phone. */
export const [WIDE, NARROW] = [680, 336];

/** A chart with its title, key and notes, as one SVG document. */
export function figureSvg(title: string, chart: Chart, width: number): string {
  return stackedSvg(title, drawingOf(chart), width);
}

function drawingOf(chart: Chart): Drawing {
  if (chart.type === "scatter") return scatter(chart);
  if (chart.type === "margins") return margins(chart);
  return chart.type === "lines" ? lines(chart) : chart.type === "dots" ? dots(chart) : heatMap(chart);
}
