import type { ComparisonRow } from "../../analysis/audit/answers-compare.js";
import { AUDIT_METRICS } from "../../analysis/audit/metrics.js";
import type { SummaryRow } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import { Cells } from "../../report/cells.js";
import type { Content, Document, Entry, Plain, Table } from "../../report/document.js";
import { fixed, interval, plain, pValue } from "../../report/format.js";
import { type Labels, valueWords } from "../../report/labels.js";
import { byAgent, MOST_COLUMNS, manyCells, summaryTables } from "../../report/summary/tables.js";
import type { AuditResult } from "./audit.js";

/** What the fields of an audit's cells are called. They are not scenario keys. */
const PARTS: Readonly<Record<string, string>> = { agents: "number of agents", readsClaims: "decision reads claims" };

export function present(
  { summary, comparisons, halfLife, unavailable, notes }: Plain<AuditResult>,
  usual: Labels,
): Document {
  const labels = usual.with(AUDIT_METRICS);
  // What has no value is listed once, at the end.
  const lacking = new Set(unavailable.map(({ metric }) => metric));
  const given = summary.filter(({ metric, estimate }) => estimate !== null || !lacking.has(metric));
  const isPart = ({ cell }: SummaryRow): boolean => Object.keys(cell).length > 0;
  const ofExperiment = summary.some(({ cell }) => "arm" in cell);
  const byGroup = (rows: SummaryRow[]): SummaryRow[][] => groupBy(rows, ({ group }) => group);
  const reasons = groupBy(unavailable, ({ reason }) => reason).map(
    (rows) => `  ${rows.map(({ metric }) => labelAndName(metric, labels)).join(", ")}: ${rows[0].reason}`,
  );
  return {
    content: [
      byGroup(given.filter((row) => !isPart(row))).map((rows) => [
        overallTables(rows, labels),
        agentTable(rows, labels),
      ]),
      ofExperiment ? armTables(given, labels) : byGroup(summary.filter(isPart)).map((rows) => partTables(rows, labels)),
      comparisonTable(comparisons),
      {
        header: [labels.metric("halfLife"), "rounds", "95% interval", "note"],
        rows: halfLife.map((row) => [
          row.status,
          fixed(row.estimate, 2),
          interval(row.lower, row.upper, 2),
          row.reason ?? "",
        ]),
      },
      { items: notes.map(({ note }) => note) },
      reasons.length > 0 && { items: ["Not available", ...reasons] },
      !ofExperiment &&
        "--json gives every row, with each agent's. `dissensus list metrics` says what each metric means.",
    ],
  };
}

/** A metric's label, with the name that scripts know it by where the two differ. */
function labelAndName(metric: string, labels: Labels): string {
  const label = labels.metric(metric);
  return label === metric ? label : `${label} (${metric})`;
}

function partName(cell: SummaryRow["cell"]): string {
  return Object.entries(cell)
    .map(([field, value]) => `${PARTS[field] ?? field}: ${valueWords(value === "" ? null : value)}`)
    .join("; ");
}

/** A table has no column for what does not vary, so a lone part is named above its table. */
function partTables(rows: SummaryRow[], labels: Labels): Content {
  const cells = new Cells(rows, labels);
  const tables = manyCells(rows, cells);
  if (cells.count === 1) return { heading: partName(rows[0].cell), content: tables };
  // The split keeps its own name: a log's panel is not the scenario key `panel`.
  const [split] = Object.keys(rows[0].cell);
  return tables.map((table) => ({ ...table, header: [split, ...table.header.slice(1)] }));
}

/** An experiment's arms were logged for different metrics, so each has a table of its own. */
function armTables(rows: SummaryRow[], labels: Labels): Content {
  return groupBy(rows, ({ cell }) => JSON.stringify(cell)).map((own) => ({
    heading: partName(own[0].cell),
    content: {
      header: ["metric", "name", "stage", "round", "estimate", "95% interval", "n", "note"],
      rows: own.map((row) => [
        labels.metric(row.metric, row.group),
        row.metric,
        row.stage ?? "",
        row.round ?? "",
        fixed(row.estimate),
        interval(row.lower, row.upper),
        row.n,
        row.reason ?? "",
      ]),
    },
  }));
}

function overallTables(rows: SummaryRow[], labels: Labels): Content {
  const overall = rows.filter(({ agent }) => agent === null);
  return overall.length > 0 && summaryTables(overall, new Cells(overall, labels));
}

/** It gives intervals, not standard errors: an agent may have few items, and if all came out alike its error is 0. */
function agentTable(rows: SummaryRow[], labels: Labels): Content {
  const agents = byAgent(rows);
  if (agents.length === 0) return false;
  const metrics = [...new Set(agents[0].map(({ metric }) => metric))].slice(0, MOST_COLUMNS);
  const entries = (row?: SummaryRow): Entry[] => [fixed(row?.estimate), interval(row?.lower, row?.upper)];
  return {
    header: ["agent", ...metrics.flatMap((metric) => [labels.metric(metric, rows[0].group), "95% interval"])],
    rows: agents.map((own) => [
      own[0].agent,
      ...metrics.flatMap((metric) => entries(own.find((row) => row.metric === metric))),
    ]),
  };
}

function comparisonTable(rows: ComparisonRow[]): Table {
  const [split = ""] = rows.flatMap(({ cell }) => Object.keys(cell));
  const side = (name: string, turn: string | null): string => (turn ? `${name} (${turn} turn)` : name);
  // A tied vote counts by its share, so the counts need not be whole.
  const digits = rows.every(({ onlyA, onlyB }) => Number.isInteger(onlyA) && Number.isInteger(onlyB)) ? 0 : 2;
  const counts = ["items", "A right", "B right", "only A", "only B"];
  return {
    header: [split, "A", "B", ...counts, "A − B", "se", "95% interval", "p", "test"],
    rows: rows.map((row) => [
      split && plain(row.cell[split] ?? "(all)"),
      side(row.a, row.turnA),
      side(row.b, row.turnB),
      row.n,
      ...[row.accuracyA, row.accuracyB].map((accuracy) => fixed(accuracy)),
      ...[row.onlyA, row.onlyB].map((count) => fixed(count, digits)),
      fixed(row.estimate),
      fixed(row.se),
      interval(row.lower, row.upper),
      pValue(row.p),
      row.test ?? row.reason ?? "",
    ]),
  };
}
