import type { SummaryRow } from "../../analysis/rows.js";
import { filtered, type Rows, type Streamed } from "../../kernel/rows.js";
import { type Axis, Cells, firstOfEach } from "../../report/cells.js";
import type { Content, Document, Plain, Stored } from "../../report/document.js";
import { fixed, interval } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { metricFigures, stageFigures } from "../../report/summary/figures.js";
import { Groups } from "../../report/summary/groups.js";
import { chosenMetrics, inLastRound, metricOf, overallRows } from "../../report/summary/metrics.js";
import { sweepFigures } from "../../report/summary/sweep.js";
import { groupTables, isSingle, oracleWarning, summaryTables, warningList } from "../../report/summary/tables.js";
import type { FailureRow } from "../../session/failures.js";
import { estimatesFigure, intervalTable, sensitivityFigures } from "./figures.js";
import { bottleneckFinding, contrastFinding, metricFinding, sensitivityFinding } from "./finding.js";
import type { ContrastRow, PrecisionRow, RunResult, SensitivityRow } from "./run.js";

const MOST_FAILURES = 10;

/** The tables that may be on disk. */
type Long = Streamed<Pick<Plain<RunResult>, "summary" | "contrasts" | "precision">>;

export function present(result: Long & Omit<Plain<RunResult>, keyof Long>, labels: Labels, stored?: Stored): Document {
  // Folders from earlier versions hold only the summary.
  const { summary, contrasts = [], sensitivity = [], precision = [], failures = [] } = result;
  const cells = new Cells(summary, labels);
  const settings = new Cells(sensitivity, labels);
  const lead = stored && opening({ summary, contrasts, sensitivity, precision }, cells, settings, stored.metrics);
  // The cells of a sensitivity design are too many to read, so its indices take the summary's place.
  const indexed = sensitivity.length > 0;
  return {
    finding: lead?.finding,
    content: [
      warningList(result.warnings),
      lead?.content,
      indexed ? [sensitivityTable(sensitivity, settings), oracleWarning(summary)] : summaryTables(summary, cells),
      contrasts.length > 0 && contrastTables(contrasts, cells),
      precision.length > 0 && precisionTable(precision, cells),
      failures.length > 0 && failureList(failures),
      (indexed && !stored && contrasts.length === 0 ? settings : cells).legend(),
    ],
  };
}

/** The finding and the figures that a page opens with. `settings` are the cells of the Sobol indices. */
function opening(
  { sensitivity, ...long }: Long & { sensitivity: SensitivityRow[] },
  cells: Cells,
  settings: Cells,
  asked: readonly string[] = [],
): Document {
  const [summary, contrasts] = [overallRows(long.summary), overallRows(long.contrasts)];
  const [precise] = long.precision;
  const metrics = chosenMetrics(summary, asked, (sensitivity[0] ?? precise)?.metric);
  const contrast = metricOf(contrasts, metrics[0]?.last[0].metric);
  const reference = contrast.last.length > 0 && referenceOf(contrast.last as ContrastRow[], cells);
  const name = `paired difference in ${contrast.name}${inLastRound(contrast)}`;
  const bottleneck = asked.length === 0 && cells.count === 1 && bottleneckFinding(summary);
  const stages = stageFigures(summary, cells);
  return {
    finding:
      (asked.length === 0 && sensitivityFinding(sensitivity)) ||
      bottleneck ||
      (reference && contrastFinding(contrast, cells, reference)) ||
      metricFinding(metrics[0], cells),
    content: [
      // The figure that bears the finding out comes first.
      bottleneck && stages.toReversed(),
      sensitivityFigures(sensitivity, settings),
      reference &&
        sweepFigures({ name, place: `, against ${reference}`, rows: contrast.last, cells, level: 0 }, cells.sampled),
      cells.count === 1 && estimatesFigure(metrics[0], summary),
      metricFigures(metrics, cells, asked.length > 0),
      !bottleneck && stages,
      !isSingle(long.summary) && intervalTable(metrics, cells, summary),
    ],
  };
}

/** Names the reference by the axes on which cells differ from theirs. */
function referenceOf(contrasts: Rows<ContrastRow>, cells: Cells): string {
  const differing = new Set<Axis>();
  for (const row of firstOfEach(contrasts)) {
    for (const axis of cells.axes) if (axis.keyOf(row) !== axis.keyOf({ cell: row.against })) differing.add(axis);
  }
  const [{ against }] = contrasts;
  return cells.nameOf(
    { cell: against },
    cells.axes.filter((axis) => differing.has(axis)),
  );
}

function nameOf({ metric, stage, round, agent }: Pick<SummaryRow, "metric" | "stage" | "round" | "agent">): string {
  const words = [metric, agent && `of ${agent}`, stage && `at ${stage}`, round !== null && `in round ${round}`];
  return words.filter(Boolean).join(" ");
}

function contrastTables(rows: Rows<ContrastRow>, cells: Cells): Content {
  return {
    heading: `Each cell minus the one with ${referenceOf(rows, cells)}, ± the paired standard error`,
    content: Groups.of(rows)
      .filter(({ estimated }) => estimated)
      .map((group) => groupTables(group, cells, "")),
  };
}

function sensitivityTable(rows: SensitivityRow[], cells: Cells): Content {
  const [firsts, totals] = ["first", "total"].map((wanted) => rows.filter(({ order }) => order === wanted));
  const header = ["path", "first-order", "95% interval", "total", "95% interval"];
  return {
    heading: `Shares of the variance of ${nameOf(rows[0])} (Sobol indices, from ${rows[0].n} base points)`,
    content: [
      cells.table("", header, firsts, (first, k) => [
        first.path,
        ...[first, totals[k]].flatMap(({ estimate, lower, upper }) => [fixed(estimate, 3), interval(lower, upper, 3)]),
      ]),
      [...new Set(rows.flatMap(({ reason }) => (reason ? `No indices where ${reason}.` : [])))],
      "First-order is what a path explains alone; total adds its interactions. --json gives every cell's measures.",
    ],
  };
}

function precisionTable(rows: Rows<PrecisionRow>, cells: Cells): Content {
  const [first] = rows;
  const target = first.target === "se" ? "standard error" : "half-width";
  let [short, limit] = [0, 0];
  for (const row of filtered(rows, ({ status }) => status === "limit")) if (short++ === 0) limit = row.replicates;
  const digits = Math.min(20, Math.max(4, 2 - Math.floor(Math.log10(first.wanted))));
  return {
    heading: `Wanted: a ${target} of ${first.wanted} for ${first.of === "contrasts" ? "each contrast of " : ""}${nameOf(first)}`,
    content: [
      cells.table("", ["replicates", target, "status"], rows, ({ replicates, achieved, status, reason }) => [
        replicates,
        fixed(achieved, digits),
        reason ? `${status}: ${reason}` : status,
      ]),
      short > 0 && {
        warns: true,
        items: [
          `${short} of ${rows.length} stopped at the limit of ${limit} replicates, short of that precision. ` +
            "Raise precision.maxReplicates to go on.",
        ],
      },
    ],
  };
}

function failureList(rows: readonly FailureRow[]): Content {
  const count = rows.length === 1 ? "1 replicate failed, and is" : `${rows.length} replicates failed, and are`;
  const lines = rows
    .slice(0, MOST_FAILURES)
    .flatMap(({ cellIndex, replicate, message, replay }) => [
      `cell ${cellIndex}, replicate ${replicate}: ${message}`,
      `  ${replay}`,
    ]);
  const warning = `${count} in no estimate. If failing depends on how a replicate went, the estimates are biased.`;
  return [
    { items: [warning], warns: true },
    { items: lines },
    rows.length > MOST_FAILURES && `--json lists all ${rows.length}.`,
  ];
}
