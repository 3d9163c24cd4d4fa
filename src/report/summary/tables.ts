import { labelsOf, type SummaryRow, type Warning } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import { filtered, type Rows, some } from "../../kernel/rows.js";
import { inWords } from "../../kernel/term.js";
import { Spool } from "../../runner/spool.js";
import { type Cells, eachCell, type InCell } from "../cells.js";
import type { Content, List, Table } from "../document.js";
import { fixed, interval, withError } from "../format.js";
import { type Labels, valueWords } from "../labels.js";
import { type Group, Groups } from "./groups.js";

/** What a sweep's table shows of each measure. Other measures show their first few. */
const HEADLINES: Record<string, string[]> = {
  accuracy: ["accuracy", "memberAccuracy", "finalMemberAccuracy", "consensus", "brier"],
  errors: ["errorCorrelation", "effectiveAgents", "sameWrong", "residualDiversity"],
  transmission: ["soundTransmission", "falseTransmission", "selectivity"],
  curves: ["curveArea", "gateArea", "twinSelectivity"],
  evidence: ["evidenceGain", "maskingEffect", "soundDivergence", "falseDivergence"],
  dynamics: [
    "regeneration",
    "selectivityKept",
    "sentinelSelectivity",
    "gapBeforeRevival",
    "netReversibility",
    "revivalGain",
  ],
  fidelity: ["efficacy", "realisableValue", "fidelityGap", "bottleneck", "channelDiscount"],
};
export const MOST_COLUMNS = 4;
export const MOST_AGENTS = 30;
const MOST_ROUNDS = 11;
const PILOT_NOTE =
  "These are forecasts from a pilot, and errors include its sampling error. --json also gives the model's own values and errors.";
const ORACLE_WARNING: List = {
  items: [
    "An oracle protocol knows what no real group does: read it as a bound. " +
      "`evidence` is one until decision.assumedCorrelation is set.",
  ],
  warns: true,
};

/** One table for each group of measures: in full for a single cell and round, and otherwise its headline metrics. */
export function summaryTables(rows: Rows<SummaryRow>, cells: Cells): Content {
  if (rows.length === 0) return "The measures give no rows.";
  const single = isSingle(rows);
  const channels = new Spool<SummaryRow>();
  const groups = new Groups();
  let [unchanged, forecast, oracle] = [true, false, false];
  let before: SummaryRow | undefined;
  // The rows may be on disk, so one reading serves everything.
  for (const row of rows) {
    if (row.metric === "attribution") channels.add(row);
    else if (!single) groups.add(row);
    if (row.metric === "finalMemberAccuracy") unchanged &&= row.estimate === before?.estimate;
    forecast ||= !!row.source;
    oracle ||= !!row.oracle;
    before = row;
  }
  // Without a discussion, the members' final accuracy only repeats their first.
  const wanted = ({ metric }: SummaryRow): boolean =>
    metric !== "attribution" && !(unchanged && metric === "finalMemberAccuracy");
  return [
    single
      ? groupBy(filtered(rows, wanted), ({ group }) => group).map((own) => oneCell(own, cells.labels))
      : groups.all.map((group) => groupTables(group, cells, undefined, wanted)),
    channels.length > 0 && attribution(channels.rows, cells),
    !single && metricKey(cells.labels),
    !single && "Each value is an estimate ± its standard error. --json gives every measure, round, agent and interval.",
    forecast && PILOT_NOTE,
    oracle && ORACLE_WARNING,
  ];
}

/** A wide table has no room for the names by which scripts and scenarios know its columns. A page has a glossary. */
function metricKey({ used }: Labels): List {
  const items = used
    .filter(({ name, title }) => name !== "" && name !== title)
    .map(({ title, name }) => `${title} = ${name}`);
  return { items: items.length > 0 ? [`In scripts and files: ${items.join("; ")}`] : [], terminalOnly: true };
}

/** Whether the rows are of one cell and one round, so that there is room for every metric and its interval. */
export function isSingle([first]: Iterable<SummaryRow>): boolean {
  return !first || (Object.keys(first.cell).length === 0 && first.round === null);
}

export function warningList(warnings: readonly Warning[] = []): List | false {
  return warnings.length > 0 && { items: warnings.map(({ message }) => `warning: ${message}`), warns: true };
}

/** Says what the intervals of a calibrated scenario hold. */
export function pilotNote(rows: Iterable<SummaryRow>): string | false {
  return some(rows, ({ source }) => source) && PILOT_NOTE;
}

export function oracleWarning(rows: Iterable<SummaryRow>): List | false {
  return some(rows, ({ oracle }) => oracle) && ORACLE_WARNING;
}

function attribution(rows: Rows<SummaryRow>, cells: Cells): Content {
  const verdict = (row: SummaryRow): string =>
    `${row.active ? "active" : row.se === null ? "not probed" : "not seen"} ${fixed(row.estimate, 3)}`;
  const channelsOf = (own: SummaryRow[]): SummaryRow[] =>
    groupBy(own, ({ channel }) => channel).map(([first]) => first);
  const [firstCell] = eachCell(rows);
  const header = channelsOf(firstCell).map(({ channel }) => `${channel}`);
  return {
    heading: "Channels of decay, and each one's answer to its probe",
    content: cells.table(
      "",
      header,
      linesOf(rows, (own) => [own]),
      (line) => channelsOf(line.rows).map(verdict),
    ),
  };
}

/** The lines of a table: each cell's rows, as `split` divides them. */
function* linesOf(
  rows: Iterable<SummaryRow>,
  split: (own: SummaryRow[]) => SummaryRow[][],
): Generator<InCell & { rows: SummaryRow[] }> {
  for (const own of eachCell(rows)) for (const line of split(own)) yield { cell: own[0].cell, rows: line };
}

/** The first round, the `last`, and a few evenly between. */
export function shownRounds(last: number): (round: number | null) => boolean {
  const step = Math.max(1, Math.ceil(last / (MOST_ROUNDS - 1)));
  return (round) => round === null || round % step === 0 || round === last;
}

function notesOf(row: SummaryRow): string[] {
  return labelsOf(row).map(([field, value]) =>
    value === true ? inWords(field) : `${inWords(field)} ${valueWords(value)}`,
  );
}

function oneCell(rows: SummaryRow[], labels: Labels): Content {
  const [{ group }] = rows;
  const table: Table = {
    title: `Measures: ${group}`,
    header: [group, "estimate", "standard error", "95% interval", "name", "note"],
    rows: rows
      .filter(({ agent }) => agent === null)
      .map((row) => [
        `${row.stage ? `${row.stage}: ` : ""}${labels.metric(row.metric, group)}`,
        fixed(row.estimate),
        fixed(row.se),
        interval(row.lower, row.upper),
        row.metric,
        [row.source, ...notesOf(row), row.reason].filter(Boolean).join("; ") || undefined,
      ]),
  };
  const agents = byAgent(rows);
  if (agents.length === 0) return table;
  const columns = columnsOf(agents[0]);
  const header = ["agent", ...columns.map((metric) => heading(agents[0], metric, labels))];
  return [table, { header, rows: agents.map((own) => [own[0].agent, ...columns.map((metric) => entry(own, metric))]) }];
}

/** The rows of each agent, or none if the agents are too many for a table. */
export function byAgent(rows: readonly SummaryRow[]): SummaryRow[][] {
  const agents = groupBy(rows, ({ agent }) => agent).filter(([{ agent }]) => agent !== null);
  return agents.length > MOST_AGENTS ? [] : agents;
}

/** The metrics that a wide table has room for. */
function columnsOf(rows: readonly SummaryRow[]): string[] {
  const metrics = [...new Set(rows.map(({ metric }) => metric))];
  const headlines = HEADLINES[rows[0].group]?.filter((metric) => metrics.includes(metric)) ?? [];
  return headlines.length > 0 ? headlines : metrics.slice(0, MOST_COLUMNS);
}

/** A metric's row in a wide table: that of the last stage, if it has stages. */
function shownRow(rows: readonly SummaryRow[], metric: string): SummaryRow | undefined {
  const own = rows.filter((row) => row.metric === metric);
  return own.find(({ stage }) => stage === null) ?? own.at(-1);
}

function entry(rows: readonly SummaryRow[], metric: string): string {
  const row = shownRow(rows, metric);
  return metric === "bottleneck" ? (row?.stage ?? "none") : withError(row);
}

/** A metric's column heading. It names the stage too, unless that is the last one, aggregation. */
function heading(rows: readonly SummaryRow[], metric: string, labels: Labels): string {
  const row = shownRow(rows, metric);
  const stage = row?.stage ?? "aggregation";
  const label = labels.metric(metric, row?.group);
  if (row?.channel) return `${row.channel}: ${label}`;
  return metric === "bottleneck" || stage === "aggregation" ? label : `${stage}: ${label}`;
}

/** For each group of measures among the rows: a line for each cell and shown round. */
export function manyCells(rows: Iterable<SummaryRow>, cells: Cells): Table[] {
  return Groups.of(rows).flatMap((group) => groupTables(group, cells));
}

/** A table for the group's rows by round, and another for those of no one round. */
export function groupTables(
  { name, lastRound, overall }: Group,
  cells: Cells,
  title = `Measures: ${name}`,
  wanted = (_: SummaryRow): boolean => true,
): Table[] {
  const shown = shownRounds(lastRound);
  const rows = (): Iterable<SummaryRow> => filtered(overall.rows, (row) => shown(row.round) && wanted(row));
  // For each table and metric, the row that `shownRow` would take of them all. It gives the heading.
  const parts = new Map<boolean, Map<string, SummaryRow>>();
  for (const row of rows()) {
    const leading = parts.get(row.round === null) ?? new Map<string, SummaryRow>();
    parts.set(row.round === null, leading);
    if (leading.get(row.metric)?.stage !== null) leading.set(row.metric, row);
  }
  return [...parts].map(([timeless, byMetric], part) => {
    const leading = [...byMetric.values()];
    const metrics = columnsOf(leading);
    const own = filtered(rows(), ({ round }) => (round === null) === timeless);
    return cells.table(
      part === 0 ? title : "",
      ["round", ...metrics.map((metric) => heading(leading, metric, cells.labels))],
      linesOf(own, (cell) => groupBy(cell, ({ round }) => round)),
      (line) => [line.rows[0].round ?? undefined, ...metrics.map((metric) => entry(line.rows, metric))],
    );
  });
}
