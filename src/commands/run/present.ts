import type { SubjectColumns } from "../../analysis/rows.js";
import { InputError } from "../../kernel/input-error.js";
import { filtered, type Rows, type Streamed } from "../../kernel/rows.js";
import { type Axis, Cells, firstOfEach } from "../../report/cells.js";
import type { Content, Document, Plain, Stored } from "../../report/document.js";
import { fixed, interval, listed } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { metricFigures, stageFigures } from "../../report/summary/figures.js";
import { Groups } from "../../report/summary/groups.js";
import { chosenMetrics, metricOf, overallRows, stageWords, titleOf } from "../../report/summary/metrics.js";
import { sweepFigures } from "../../report/summary/sweep.js";
import { groupTables, isSingle, oracleWarning, summaryTables, warningList } from "../../report/summary/tables.js";
import type { FailureRow } from "../../session/failures.js";
import { clamp } from "../../stats/clamp.js";
import { estimatesFigure, intervalTable, sensitivityFigures } from "./figures.js";
import { bottleneckLead, contrastLead, leadingMetric, sensitivityLead, sweepLead } from "./finding.js";
import type { ContrastRow, PrecisionRow, RunResult, SensitivityRow } from "./run.js";

const MOST_FAILURES = 10;

/** The tables that may be on disk. */
type Long = Streamed<Pick<Plain<RunResult>, "summary" | "contrasts" | "precision">>;

export function present(result: Long & Omit<Plain<RunResult>, keyof Long>, labels: Labels, stored?: Stored): Document {
  // Folders from earlier versions hold only the summary.
  const { summary, contrasts = [], sensitivity = [], precision = [], failures = [] } = result;
  const cells = new Cells(summary, labels);
  const settings = new Cells(sensitivity, labels);
  const lead = stored && opening({ summary, contrasts, sensitivity, precision }, cells, settings, stored);
  // The cells of a sensitivity design are too many to read, so its indices take the summary's place.
  const indexed = sensitivity.length > 0;
  const tables = [!indexed && summaryTables(summary, cells), contrasts.length > 0 && contrastTables(contrasts, cells)];
  return {
    ...lead,
    content: [
      warningList(result.warnings),
      lead?.content,
      indexed && [sensitivityTable(sensitivity, settings), oracleWarning(summary)],
      // A page has shown the numbers behind its figures by now, so it folds the other measures away.
      stored && !isSingle(summary)
        ? { heading: "More measures, with standard errors", content: tables, folded: true }
        : tables,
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
  { metrics: asked = [], across }: Stored,
): Document {
  checkAcross(across, cells);
  const [summary, contrasts] = [overallRows(long.summary), overallRows(long.contrasts)];
  const [precise] = long.precision;
  const metrics = chosenMetrics(summary, asked, (sensitivity[0] ?? precise)?.metric);
  const contrast = metricOf(contrasts, metrics[0]?.last[0].metric);
  const reference = contrast.last.length > 0 && referenceOf(contrast.last as ContrastRow[], cells);
  const { labels } = cells;
  const isChosen = asked.length > 0 || reference || sensitivity.length > 0 || precise;
  const place = isChosen ? 0 : leadingMetric(metrics);
  const bottleneck = asked.length === 0 && cells.count === 1 && bottleneckLead(summary);
  // The lead is written first, since the figures keep the settings that it names.
  const lead =
    (asked.length === 0 && sensitivityLead(sensitivity, labels)) ||
    bottleneck ||
    (reference && contrastLead(contrast, metrics[0], cells, reference)) ||
    sweepLead(metrics, place, cells);
  return {
    ...lead,
    content: [
      // The figure that bears the finding out comes first.
      bottleneck && stageFigures(summary, cells).toReversed(),
      sensitivityFigures(sensitivity, settings),
      reference &&
        sweepFigures(
          {
            name: `paired difference in ${titleOf(contrast, labels)}`,
            place: `, against the setting${reference.words}`,
            ...{ rows: contrast.last, cells, level: 0, across },
          },
          cells.sampled,
        ),
      cells.count === 1 && estimatesFigure(metrics[0], summary, labels),
      metricFigures(
        [...metrics.slice(place, place + 1), ...metrics.toSpliced(place, 1)],
        cells,
        asked.length > 0,
        across,
      ),
      !bottleneck && stageFigures(summary, cells),
      !isSingle(long.summary) && intervalTable(metrics, cells, summary),
    ],
  };
}

function checkAcross(across: string | undefined, { axes }: Cells): void {
  const swept = axes.flatMap(({ paths }) => paths);
  if (across === undefined || swept.includes(across)) return;
  throw new InputError(`--across ${across}: this run varies ${listed(swept) || "nothing"}`);
}

/** The axes on which cells differ from their reference, and the reference's values there, as `Cells.at` gives them. */
function referenceOf(contrasts: Rows<ContrastRow>, cells: Cells): { compared: Axis[]; words: string } {
  const differing = new Set<Axis>();
  for (const row of firstOfEach(contrasts)) {
    for (const axis of cells.axes) if (axis.keyOf(row) !== axis.keyOf({ cell: row.against })) differing.add(axis);
  }
  const [{ against }] = contrasts;
  const compared = cells.axes.filter((axis) => differing.has(axis));
  const shared = cells.axes.filter((axis) => !differing.has(axis)).map(({ name }) => name);
  const same = shared.length > 2 ? ", with all else the same" : `, with the same ${listed(shared)}`;
  return { compared, words: `${cells.at({ cell: against }, compared)}${shared.length > 0 ? same : ""}` };
}

function nameOf({ metric, stage, round, agent }: SubjectColumns, labels: Labels): string {
  const when = round === null ? "" : ` in round ${round}`;
  return `the ${labels.metric(metric)}${agent ? ` of ${agent}` : ""}${stageWords(stage)}${when}`;
}

function contrastTables(rows: Rows<ContrastRow>, cells: Cells): Content {
  return {
    heading: `Each setting minus the one${referenceOf(rows, cells).words}, ± the paired standard error`,
    content: Groups.of(rows)
      .filter(({ estimated }) => estimated)
      .map((group) => groupTables(group, cells, "")),
  };
}

function sensitivityTable(rows: SensitivityRow[], cells: Cells): Content {
  const [firsts, totals] = ["first", "total"].map((wanted) => rows.filter(({ order }) => order === wanted));
  const header = ["varied", "first-order", "95% interval", "total", "95% interval"];
  return {
    heading: `Shares of the variance of ${nameOf(rows[0], cells.labels)} (Sobol indices, from ${rows[0].n} base points)`,
    content: [
      cells.table("", header, firsts, (first, k) => [
        cells.labels.key(first.path),
        ...[first, totals[k]].flatMap(({ estimate, lower, upper }) => [fixed(estimate, 3), interval(lower, upper, 3)]),
      ]),
      [...new Set(rows.flatMap(({ reason }) => (reason ? `No indices where ${reason}.` : [])))],
      "First-order is what one thing explains alone; total adds its interactions. --json gives every setting's measures.",
    ],
  };
}

function precisionTable(rows: Rows<PrecisionRow>, cells: Cells): Content {
  const [first] = rows;
  const target = first.target === "se" ? "standard error" : "half-width";
  let [short, limit] = [0, 0];
  for (const row of filtered(rows, ({ status }) => status === "limit")) if (short++ === 0) limit = row.replicates;
  const digits = clamp(2 - Math.floor(Math.log10(first.wanted)), 4, 20);
  return {
    heading: `Wanted: a ${target} of ${first.wanted} for ${first.of === "contrasts" ? "each contrast of " : ""}${nameOf(first, cells.labels)}`,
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
