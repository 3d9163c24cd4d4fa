import { type Cells, cellFinder } from "../../report/cells.js";
import { MOST_SERIES } from "../../report/charts.js";
import type { Figure } from "../../report/document.js";
import type { ThresholdPoint, ThresholdRow } from "./threshold.js";
import { measuredOf, subjectOf } from "./words.js";

/** The places that a search for a threshold tried, for cells that share one question. */
export function crossing(points: readonly ThresholdPoint[], rows: readonly ThresholdRow[], cells: Cells): Figure {
  const [{ metric, path, value }] = rows;
  const { labels } = cells;
  const [y, level] = [measuredOf(rows[0], labels), metric === "halfLife" ? 0 : value];
  const pointsOf = cellFinder(points);
  const { shown, notes } = cells.pick(rows, MOST_SERIES, (row) => [row]);
  const series = shown.map((row) => ({
    name: cells.nameOf(row),
    points: pointsOf(row).map((point) => ({ ...point, x: point.at })),
    ...(row.status === "found" && { crossing: { ...row, y: level } }),
  }));
  const marked = series.some((own) => own.crossing);
  return {
    kind: "threshold",
    title: `Where the ${subjectOf(rows[0], labels)} crosses ${value}`,
    caption: `The grey line is at ${level}. The search tries more places near a crossing.`,
    chart: {
      type: "lines",
      x: labels.key(path),
      y: `${y}, with 95% intervals`,
      series,
      level,
      notes: [...(marked ? ["A hollow mark is a crossing, and its bar the 95% interval."] : []), ...notes],
    },
  };
}
