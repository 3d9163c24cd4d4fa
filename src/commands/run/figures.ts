import type { SummaryRow } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import { spread } from "../../kernel/spread.js";
import { byCell, type Cells, cellFinder } from "../../report/cells.js";
import { shownOf } from "../../report/charts.js";
import { isDefined } from "../../report/comparisons.js";
import type { Content, Entry, Figure, Table } from "../../report/document.js";
import { digitsOfAll, stated } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { type Metric, metricOf, rowName, titleOf } from "../../report/summary/metrics.js";
import { errorWords } from "../../report/summary/sweep.js";
import type { SensitivityRow } from "./run.js";

const MOST_SETTINGS = 4;

/** The lead metric of a run with one cell and one round. Beside the group's accuracy stands that of its members. */
export function estimatesFigure(
  lead: Metric | undefined,
  summary: readonly SummaryRow[],
  labels: Labels,
): Figure | undefined {
  if (!lead?.last.some(isDefined) || lead.rows.length > 1) return undefined;
  const beside = lead.name === "accuracy" ? [metricOf(summary, "memberAccuracy")] : [];
  const metrics = [lead, ...beside].filter(({ rows }) => rows.length > 0);
  const digits = digitsOfAll(metrics.map(({ last }) => last[0]));
  return {
    kind: "estimates",
    title: metrics.map((metric) => titleOf(metric, labels)).join(" and "),
    caption: `${errorWords(lead.last)} They may be narrower than their marks.`,
    chart: {
      type: "dots",
      x: "estimate, with 95% interval",
      // An axis of the intervals' own width would make any difference look large.
      holds: lead.name === "accuracy" ? [0, 1] : [0],
      rows: metrics.map((metric) => ({
        label: `${titleOf(metric, labels)}: ${stated(metric.last[0], "", digits)}`,
        values: metric.last,
      })),
    },
  };
}

/** The Sobol indices, at a few settings of the sweep's other axes. */
export function sensitivityFigures(indices: readonly SensitivityRow[], cells: Cells): Content {
  const settings = byCell(indices);
  const shown = spread(settings, MOST_SETTINGS);
  return [
    shown.map((own) => sensitivity(own, cells.at(own[0]), cells.labels)),
    shownOf(shown.length, settings.length, "sets of indices"),
  ];
}

function sensitivity(indices: readonly SensitivityRow[], place: string, labels: Labels): Figure {
  const rows = groupBy(indices, ({ path }) => path).map((own) => ({
    label: labels.key(own[0].path),
    values: ["first", "total"].map((order) => own.find((row) => row.order === order)),
  }));
  return {
    kind: "sensitivity",
    title: `What the variance of the ${labels.metric(indices[0].metric)} is due to${place}`,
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
  const entry = (row: SummaryRow | undefined, digits: number): Entry => {
    if (!row) return "not measured";
    const { estimate, lower, upper, reason } = row;
    if (estimate === null) return `not defined${reason ? `: ${reason}` : ""}`;
    return { estimate, lower, upper, digits, remark: reason ?? undefined };
  };
  if (cells.count > 1) {
    const columns = metrics.map(({ last }) => ({ find: cellFinder(last), digits: digitsOfAll(last) }));
    const header = metrics.map((metric) => titleOf(metric, cells.labels));
    return cells.table(title, header, cells.all, (row) =>
      columns.map(({ find, digits }) => entry(find(row)[0], digits)),
    );
  }
  const last = summary.findLast(({ round, agent }) => round !== null && agent === null)?.round;
  const rows = summary.filter(({ agent, round }) => agent === null && (round === null || round === last));
  const digits = digitsOfAll(rows);
  return {
    title,
    header: ["measure", "estimate (95% interval)"],
    rows: rows.map((row) => [rowName(row, cells.labels), entry(row, digits)]),
  };
}
