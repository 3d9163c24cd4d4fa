import type { RunResult } from "../../../study/run.js";
import type { SummaryRow } from "../../../study/summary.js";
import { byCell, Cells, cellFinder } from "../cells.js";
import type { Stored } from "../contents.js";
import { byRound } from "../figures/by-round.js";
import { chosenMetrics, inLastRound, type Metric } from "../metrics.js";
import type { Content, Figure, Table } from "../parts.js";
import { sweepParts } from "../sweep.js";
import { counted, extremes, isAbove, isDefined, LEVEL, stated } from "../values.js";

function findingOf(metric: Metric | undefined, cells: Cells): string {
  if (!metric) return "The measures of this run give no value for the group as a whole.";
  const subject = `The simulated ${metric.name}${inLastRound(metric)}`;
  const known = metric.last.filter(isDefined);
  if (known.length === 0) return `${subject} is not defined: ${metric.last[0].reason}.`;
  const rest =
    known.length < cells.count ? `; it is not defined in ${counted(cells.count - known.length, "cell")}` : "";
  if (known.length === 1) return `${subject} is ${stated(known[0], LEVEL)}${cells.at(known[0])}${rest}.`;
  const [low, high] = extremes(known);
  if (isAbove(high, low, known.length)) {
    const differing = cells.axes.filter((axis) => axis.levelOf(low) !== axis.levelOf(high));
    if (cells.sampled || differing.length > 3) {
      return `${subject} differs among ${known.length} cells, from ${stated(low, LEVEL)} to ${stated(high)}${rest}.`;
    }
    return `${subject} ranges from ${stated(low, LEVEL)}${cells.at(low)} to ${stated(high)}${cells.at(high)}${rest}.`;
  }
  const range =
    low.estimate === high.estimate
      ? `is ${stated(low, LEVEL)}`
      : `lies between ${stated(low, LEVEL)} and ${stated(high)}`;
  return `${subject} ${range} in ${known.length} cells, which their own intervals do not tell apart${rest}.`;
}

export function metricParts(metrics: readonly Metric[], cells: Cells): (Figure | string)[] {
  return metrics.flatMap((metric, k) => [
    ...(metric.rows.some((row) => row.round !== null && isDefined(row)) ? [byRound(metric, cells)] : []),
    ...sweepParts({ name: `${metric.name}${inLastRound(metric)}`, rows: metric.last, cells }, k === 0),
  ]);
}

export function summaryWarnings(summary: readonly SummaryRow[]): string[] {
  return summary.some(({ oracle }) => oracle)
    ? ["An oracle protocol knows what no real group does: read it as a bound."]
    : [];
}

function cellTable(metrics: readonly Metric[], cells: Cells, summary: readonly SummaryRow[]): Table {
  const finders = metrics.map(({ last }) => cellFinder(last));
  const entry = ([row]: SummaryRow[]): string =>
    row ? `${stated(row)}${row.reason ? `: ${row.reason}` : ""}` : "not measured";
  return {
    title: "Estimates, with 95% intervals",
    header: [...cells.header, ...metrics.map((metric) => `${metric.name}${inLastRound(metric)}`)],
    rows: byCell(summary).map(([first]) => [...cells.columns(first), ...finders.map((find) => entry(find(first)))]),
    file: "summary.csv",
  };
}

export function runPage({ lists, scenario, metrics: asked }: Stored<RunResult>): Content {
  const { summary, sensitivity = [], precision = [], failures = [] } = lists;
  const cells = new Cells(summary, scenario);
  const metrics = chosenMetrics(summary, asked, (sensitivity[0] ?? precision[0])?.metric);
  const short = precision.filter(({ status }) => status === "limit").length;
  return {
    finding: findingOf(metrics[0], cells),
    warnings: [
      ...summaryWarnings(summary),
      ...(failures.length > 0
        ? [
            `Failed, and in no estimate: ${counted(failures.length, "replicate")}. If failing depends on how a replicate went, the estimates are biased.`,
          ]
        : []),
      ...(short > 0
        ? [`${counted(short, "cell")} stopped at the limit of replicates, short of the precision wanted.`]
        : []),
    ],
    parts: [...metricParts(metrics, cells), cellTable(metrics, cells, summary)],
  };
}
