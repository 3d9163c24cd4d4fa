import type { ComparisonRow } from "../../analysis/audit/answers-compare.js";
import type { SummaryRow } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import { Cells } from "../../report/cells.js";
import type { Content, Document, Entry, Plain, Table } from "../../report/document.js";
import { assignments, fixed, interval, plain, pValue } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { byAgent, MOST_COLUMNS, manyCells, summaryTables } from "../../report/summary/tables.js";
import type { AuditResult } from "./audit.js";

export function present(
  { summary, comparisons, halfLife, unavailable, notes }: Plain<AuditResult>,
  labels: Labels,
): Document {
  // What has no value is listed once, at the end.
  const lacking = new Set(unavailable.map(({ metric }) => metric));
  const given = summary.filter(({ metric, estimate }) => estimate !== null || !lacking.has(metric));
  const isPart = ({ cell }: SummaryRow): boolean => Object.keys(cell).length > 0;
  const ofExperiment = summary.some(({ cell }) => "arm" in cell);
  const byGroup = (rows: SummaryRow[]): SummaryRow[][] => groupBy(rows, ({ group }) => group);
  const reasons = groupBy(unavailable, ({ reason }) => reason).map(
    (rows) => `  ${rows.map(({ metric }) => metric).join(", ")}: ${rows[0].reason}`,
  );
  return {
    content: [
      byGroup(given.filter((row) => !isPart(row))).map((rows) => [overallTables(rows, labels), agentTable(rows)]),
      ofExperiment
        ? armTables(given)
        : byGroup(summary.filter(isPart)).map((rows) => manyCells(rows, new Cells(rows, labels))),
      comparisonTable(comparisons),
      {
        header: ["half-life of selectivity", "rounds", "95% interval", "note"],
        rows: halfLife.map((row) => [
          row.status,
          fixed(row.estimate, 2),
          interval(row.lower, row.upper, 2),
          row.reason ?? "",
        ]),
      },
      { items: notes.map(({ note }) => note) },
      reasons.length > 0 && { items: ["Not available", ...reasons] },
      !ofExperiment && "--json gives every row, with each agent's.",
    ],
  };
}

/** An experiment's arms were logged for different metrics, so each has a table of its own. */
function armTables(rows: SummaryRow[]): Content {
  return groupBy(rows, ({ cell }) => JSON.stringify(cell)).map((own) => ({
    heading: assignments(own[0].cell).join("; "),
    content: {
      header: ["metric", "stage", "round", "estimate", "95% interval", "n", "note"],
      rows: own.map((row) => [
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
function agentTable(rows: SummaryRow[]): Content {
  const agents = byAgent(rows);
  if (agents.length === 0) return false;
  const metrics = [...new Set(agents[0].map(({ metric }) => metric))].slice(0, MOST_COLUMNS);
  const entries = (row?: SummaryRow): Entry[] => [fixed(row?.estimate), interval(row?.lower, row?.upper)];
  return {
    header: ["agent", ...metrics.flatMap((metric) => [metric, "95% interval"])],
    rows: agents.map((own) => [
      own[0].agent,
      ...metrics.flatMap((metric) => entries(own.find((row) => row.metric === metric))),
    ]),
  };
}

function comparisonTable(rows: ComparisonRow[]): Table {
  const [split = ""] = rows.flatMap(({ cell }) => Object.keys(cell));
  const side = (name: string, turn: string | null): string => (turn ? `${name} (${turn} turn)` : name);
  const counts = ["items", "A right", "B right", "only A", "only B"];
  return {
    header: [split, "A", "B", ...counts, "A − B", "se", "95% interval", "p", "test"],
    rows: rows.map((row) => [
      split && plain(row.cell[split] ?? "(all)"),
      side(row.a, row.turnA),
      side(row.b, row.turnB),
      row.n,
      ...[row.accuracyA, row.accuracyB].map((accuracy) => fixed(accuracy)),
      ...[row.onlyA, row.onlyB].map((count) => Number(count.toFixed(2))),
      fixed(row.estimate),
      fixed(row.se),
      interval(row.lower, row.upper),
      pValue(row.p),
      row.test ?? row.reason ?? "",
    ]),
  };
}
