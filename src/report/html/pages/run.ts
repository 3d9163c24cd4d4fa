import type { ContrastRow, RunResult } from "../../../study/run.js";
import type { SummaryRow } from "../../../study/summary.js";
import { groupBy, plain } from "../../text.js";
import { byCell, Cells, cellFinder } from "../cells.js";
import type { Stored } from "../contents.js";
import { estimates } from "../figures/estimates.js";
import { sensitivity } from "../figures/sensitivity.js";
import { chosenMetrics, inLastRound, type Metric, metricOf } from "../metrics.js";
import type { Content, Figure, Table } from "../parts.js";
import { metricParts, stageParts, summaryWarnings } from "../summary.js";
import { sweepParts } from "../sweep.js";
import { counted, isDefined, shownOf, spread, stated } from "../values.js";
import { contrastFinding, metricFinding, sensitivityFinding } from "./run-finding.js";

const MOST_SETTINGS = 4;

function entry(row: SummaryRow | undefined): string {
  return row ? `${stated(row)}${row.reason ? `: ${row.reason}` : ""}` : "not measured";
}

function cellTable(metrics: readonly Metric[], cells: Cells, summary: readonly SummaryRow[]): Table {
  const finders = metrics.map(({ last }) => cellFinder(last));
  return {
    title: "Estimates, with 95% intervals",
    header: [...cells.header, ...metrics.map((metric) => `${metric.name}${inLastRound(metric)}`)],
    rows: byCell(summary).map(([first]) => [...cells.columns(first), ...finders.map((find) => entry(find(first)[0]))]),
  };
}

/** With one cell there is room for every metric. */
function oneCellParts(metrics: readonly Metric[], summary: readonly SummaryRow[]): (Figure | Table)[] {
  const names = groupBy(
    summary.filter(({ agent }) => agent === null),
    ({ metric }) => metric,
  ).map(([{ metric }]) => metric);
  const all = names.map((name) => metricOf(summary, name));
  const rows = all.map((metric) => [`${metric.name}${inLastRound(metric)}`, entry(metric.last[0])]);
  const table = { title: "Estimates", header: ["metric", "estimate (95% interval)"], rows };
  const [lead] = metrics;
  if (!lead?.last.some(isDefined) || lead.rows.length > 1) return [table];
  const beside = all.filter(({ name }) => lead.name === "accuracy" && name === "memberAccuracy");
  return [estimates([lead, ...beside], inLastRound(lead)), table];
}

/** The values that all the references share, and not all the cells. */
function referenceOf(contrasts: readonly ContrastRow[]): string {
  const pairs = byCell(contrasts).map(([first]) => first);
  return Object.entries(pairs[0].against)
    .filter(([path]) => pairs.some(({ cell, against }) => plain(cell[path]) !== plain(against[path])))
    .map(([path, value]) => `${path} = ${plain(value)}`)
    .join(", ");
}

export function runPage({ lists, scenario, metrics: asked }: Stored<RunResult>): Content {
  const { summary, contrasts = [], sensitivity: indices = [], precision = [], failures = [] } = lists;
  const cells = new Cells(summary, scenario);
  const metrics = chosenMetrics(summary, asked, (indices[0] ?? precision[0])?.metric);
  const contrast = metricOf(contrasts, metrics[0]?.last[0].metric);
  const reference = contrast.last.length > 0 ? referenceOf(contrasts) : undefined;
  const contrasted = {
    name: `${contrast.name}${inLastRound(contrast)} less that with ${reference}`,
    rows: contrast.last,
    cells,
    level: 0,
  };
  const [settings, others] = [byCell(indices), new Cells(indices, scenario)];
  const short = precision.filter(({ status }) => status === "limit").length;
  const own = cells.count === 1 ? oneCellParts(metrics, summary) : [cellTable(metrics, cells, summary)];
  return {
    finding:
      (asked.length === 0 && sensitivityFinding(indices)) ||
      (reference && contrastFinding(contrast, cells, reference)) ||
      metricFinding(metrics[0], cells),
    warnings: [
      ...summaryWarnings(summary),
      failures.length > 0 &&
        `Failed, and in no estimate: ${counted(failures.length, "replicate")}. If failing depends on how a replicate went, the estimates are biased.`,
      short > 0 && `${counted(short, "cell")} stopped at the limit of replicates, short of the precision wanted.`,
    ].filter((warning) => warning !== false),
    parts: [
      ...spread(settings, MOST_SETTINGS).map((rows) => sensitivity(rows, others.at(rows[0]))),
      ...shownOf(Math.min(MOST_SETTINGS, settings.length), settings.length, "sets of indices"),
      ...(reference ? sweepParts(contrasted, false) : []),
      ...own.slice(0, -1),
      ...metricParts(metrics, cells),
      ...stageParts(summary, cells),
      ...own.slice(-1),
    ],
  };
}
