import { labelsOf, type SummaryRow, type Warning } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import { byCell, type Cells } from "../cells.js";
import type { Content, List, Table } from "../document.js";
import { fixed, interval, plain, withError } from "../format.js";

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

/** One table for each group of measures: in full for a single cell and round, and otherwise its headline metrics. */
export function summaryTables(rows: readonly SummaryRow[], cells: Cells): Content {
  if (rows.length === 0) return "The measures give no rows.";
  const single = isSingle(rows);
  const channels = rows.filter(({ metric }) => metric === "attribution");
  // Without a discussion, the members' final accuracy only repeats their first.
  const repeats = (row: SummaryRow, k: number): boolean => row.estimate === rows[k - 1]?.estimate;
  const unchanged = rows.every((row, k) => row.metric !== "finalMemberAccuracy" || repeats(row, k));
  const others = rows.filter(
    ({ metric }) => metric !== "attribution" && !(unchanged && metric === "finalMemberAccuracy"),
  );
  return [
    groupBy(others, ({ group }) => group).map((own) => (single ? oneCell(own) : manyCells(own, cells))),
    channels.length > 0 && attribution(channels, cells),
    !single && "Each value is an estimate ± its standard error. --json gives every measure, round, agent and interval.",
    pilotNote(rows),
    oracleWarning(rows),
  ];
}

/** Whether the rows are of one cell and one round, so that there is room for every metric and its interval. */
export function isSingle(rows: readonly SummaryRow[]): boolean {
  return rows.length === 0 || (Object.keys(rows[0].cell).length === 0 && rows[0].round === null);
}

export function warningList(warnings: readonly Warning[] = []): List | false {
  return warnings.length > 0 && { items: warnings.map(({ message }) => `warning: ${message}`), warns: true };
}

/** Says what the intervals of a calibrated scenario hold. */
export function pilotNote(rows: readonly SummaryRow[]): string | false {
  return (
    rows.some(({ source }) => source) &&
    "These are forecasts from a pilot, and errors include its sampling error. --json also gives the model's own values and errors."
  );
}

export function oracleWarning(rows: readonly SummaryRow[]): List | false {
  const warning =
    "An oracle protocol knows what no real group does: read it as a bound. " +
    "`evidence` is one until decision.assumedCorrelation is set.";
  return rows.some(({ oracle }) => oracle) && { items: [warning], warns: true };
}

function attribution(rows: readonly SummaryRow[], cells: Cells): Content {
  const verdict = (row: SummaryRow): string =>
    `${row.active ? "active" : row.se === null ? "not probed" : "not seen"} ${fixed(row.estimate, 3)}`;
  const groups = byCell(rows).map((own) => groupBy(own, ({ channel }) => channel).map(([first]) => first));
  const header = groups[0].map(({ channel }) => `${channel}`);
  const firsts = groups.map(([first]) => first);
  return {
    heading: "Channels of decay, and each one's answer to its probe",
    content: cells.table("", header, firsts, (_, k) => groups[k].map(verdict)),
  };
}

/** The first round, the last, and a few evenly between. */
export function shownRounds(rows: readonly SummaryRow[]): (round: number | null) => boolean {
  const last = rows.reduce((most, { round }) => Math.max(most, round ?? 0), 0);
  const step = Math.max(1, Math.ceil(last / (MOST_ROUNDS - 1)));
  return (round) => round === null || round % step === 0 || round === last;
}

function notesOf(row: SummaryRow): string[] {
  return labelsOf(row).map(([field, value]) => (value === true ? field : `${field} ${plain(value)}`));
}

function oneCell(rows: SummaryRow[]): Content {
  const [{ group }] = rows;
  const table: Table = {
    title: `Measures: ${group}`,
    header: [group, "estimate", "se", "95% interval", "note"],
    rows: rows
      .filter(({ agent }) => agent === null)
      .map((row) => [
        row.stage ? `${row.stage}: ${row.metric}` : row.metric,
        fixed(row.estimate),
        fixed(row.se),
        interval(row.lower, row.upper),
        [row.source, ...notesOf(row), row.reason].filter(Boolean).join("; ") || undefined,
      ]),
  };
  const agents = byAgent(rows);
  if (agents.length === 0) return table;
  const columns = columnsOf(agents[0]);
  const header = ["agent", ...columns.map((metric) => heading(agents[0], metric))];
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
function heading(rows: readonly SummaryRow[], metric: string): string {
  const row = shownRow(rows, metric);
  const stage = row?.stage ?? "aggregation";
  if (row?.channel) return `${row.channel}: ${metric}`;
  return metric === "bottleneck" || stage === "aggregation" ? metric : `${stage}: ${metric}`;
}

/** One group of measures: a line for each cell and shown round. */
export function manyCells(all: SummaryRow[], cells: Cells, title = `Measures: ${all[0].group}`): Table[] {
  const shown = shownRounds(all);
  const overall = all.filter(({ agent, round }) => agent === null && shown(round));
  return groupBy(overall, ({ round }) => round === null).map((rows, part) => {
    const metrics = columnsOf(rows);
    const lines = byCell(rows).flatMap((own) => groupBy(own, ({ round }) => round));
    return cells.table(
      part === 0 ? title : "",
      ["round", ...metrics.map((metric) => heading(rows, metric))],
      lines.map(([first]) => first),
      ({ round }, k) => [round ?? undefined, ...metrics.map((metric) => entry(lines[k], metric))],
    );
  });
}
