import type { HalfLifeRow, SummaryRow } from "../../analysis/rows.js";
import { type Cells, cellFinder } from "../../report/cells.js";
import { MOST_SERIES } from "../../report/charts.js";
import type { Figure } from "../../report/document.js";
import { entryText, interval, stated } from "../../report/format.js";
import { halfLifeMark, halfLifeNotes } from "../../report/half-life-mark.js";
import { roundSeries } from "../../report/summary/figures.js";
import { eventsOf } from "./events.js";
import { halfLifeDigits } from "./finding.js";

function halfLifeWords(row: HalfLifeRow, digits: number): string {
  if (row.status === "reached") return stated(row, "", digits);
  if (row.status === "undefined") return "not defined";
  return `${row.status === "uncertain" ? "uncertain" : "not reached"}${row.lower === null ? "" : `, ${entryText(interval(row.lower, null, digits))}`}`;
}

/** Selectivity by round at each cell's last gate, with its half-life. */
export function selectivityFigure(
  summary: readonly SummaryRow[],
  halfLives: readonly HalfLifeRow[],
  cells: Cells,
): Figure {
  const rowsOf = cellFinder(summary.filter(({ metric }) => metric === "selectivity"));
  const { shown: drawn, notes } = cells.pick(halfLives, MOST_SERIES, (life) => [life]);
  const digits = halfLifeDigits(halfLives);
  const series = drawn.map((life) => {
    const name = [cells.nameOf(life), `half-life ${halfLifeWords(life, digits)}`].filter(Boolean).join("; ");
    const own = roundSeries(
      rowsOf(life).filter(({ stage }) => stage === life.stage),
      name,
    );
    return { ...own, crossing: halfLifeMark(life, own.points) };
  });
  return {
    kind: "selectivity",
    title: `Selectivity by round${series.length === 1 ? `: ${series[0].name}` : ", and its half-life"}`,
    caption:
      "Selectivity J is the share of true unique claims that pass the last gate, less the share of false ones. " +
      "The half-life is the round at which J has fallen to half of its value in round 0. Nothing is extrapolated.",
    chart: {
      type: "lines",
      x: "round",
      y: "selectivity J, with 95% intervals",
      series,
      level: 0,
      events: eventsOf(drawn, cells.labels),
      notes: [...halfLifeNotes(series), ...notes],
    },
  };
}
