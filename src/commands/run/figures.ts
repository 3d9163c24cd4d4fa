import type { SummaryRow } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import { spread } from "../../kernel/spread.js";
import { byCell, type Cells, cellFinder } from "../../report/cells.js";
import { shownOf } from "../../report/charts.js";
import { isDefined } from "../../report/comparisons.js";
import type { Content, Figure, Table } from "../../report/document.js";
import { stated } from "../../report/format.js";
import { inLastRound, type Metric, metricOf, rowName } from "../../report/summary/metrics.js";
import type { SensitivityRow } from "./run.js";

const MOST_SETTINGS = 4;

/** The lead metric of a run with one cell and one round. Beside the group's accuracy stands that of its members. */
export function estimatesFigure(lead: Metric | undefined, summary: readonly SummaryRow[]): Figure | undefined {
  if (!lead?.last.some(isDefined) || lead.rows.length > 1) return undefined;
  const beside = lead.name === "accuracy" ? [metricOf(summary, "memberAccuracy")] : [];
  const metrics = [lead, ...beside].filter(({ rows }) => rows.length > 0);
  return {
    kind: "estimates",
    title: `${metrics.map(({ name }) => name).join(" and ")}${inLastRound(lead)}`,
    caption: "The intervals are those of the simulation's own error, and may be narrower than their marks.",
    chart: {
      type: "dots",
      x: "estimate, with 95% interval",
      // An axis of the intervals' own width would make any difference look large.
      holds: lead.name === "accuracy" ? [0, 1] : [0],
      rows: metrics.map(({ name, last }) => ({ label: `${name}: ${stated(last[0])}`, values: last })),
    },
  };
}

/** The Sobol indices, at a few settings of the sweep's other axes. */
export function sensitivityFigures(indices: readonly SensitivityRow[], cells: Cells): Content {
  const settings = byCell(indices);
  const shown = spread(settings, MOST_SETTINGS);
  return [
    shown.map((own) => sensitivity(own, cells.at(own[0]))),
    shownOf(shown.length, settings.length, "sets of indices"),
  ];
}

function sensitivity(indices: readonly SensitivityRow[], place: string): Figure {
  const rows = groupBy(indices, ({ path }) => path).map((own) => ({
    label: own[0].path,
    values: ["first", "total"].map((order) => own.find((row) => row.order === order)),
  }));
  return {
    kind: "sensitivity",
    title: `What the variance of ${indices[0].metric} is due to${place}`,
    caption: `Sobol indices, from ${indices[0].n} base points. They hold for the ranges that the scenario gives.`,
    chart: {
      type: "dots",
      x: "share of the variance, with 95% intervals",
      series: ["alone", "with its interactions"],
      level: 0,
      rows,
    },
  };
}

/** The numbers behind the figures: the drawn metrics in each cell or, with one cell, every metric of the last round. */
export function intervalTable(metrics: readonly Metric[], cells: Cells, summary: readonly SummaryRow[]): Table {
  const title = "Estimates, with 95% intervals";
  const entry = (row: SummaryRow | undefined): string =>
    row ? `${stated(row)}${row.reason ? `: ${row.reason}` : ""}` : "not measured";
  if (cells.count > 1) {
    const finders = metrics.map(({ last }) => cellFinder(last));
    const header = metrics.map((metric) => `${metric.name}${inLastRound(metric)}`);
    return cells.table(title, header, cells.all, (row) => finders.map((find) => entry(find(row)[0])));
  }
  const last = summary.findLast(({ round, agent }) => round !== null && agent === null)?.round;
  const rows = summary.filter(({ agent, round }) => agent === null && (round === null || round === last));
  return { title, header: ["metric", "estimate (95% interval)"], rows: rows.map((row) => [rowName(row), entry(row)]) };
}
