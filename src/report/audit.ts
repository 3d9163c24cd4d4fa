import type { AuditResult } from "../study/audit.js";
import type { HalfLifeRow } from "../study/selectivity.js";
import type { SummaryRow } from "../study/summary.js";
import { manyCells, summaryText } from "./summary.js";
import { fixed, groupBy, interval, paragraphs, printable, textTable } from "./text.js";

export function auditText(result: AuditResult): string {
  const { summary, halfLife, unavailable, notes } = result.toJSON();
  // What has no value is listed once, at the end.
  const lacking = new Set(unavailable.map(({ metric }) => metric));
  const given = summary.filter(({ metric, estimate }) => estimate !== null || !lacking.has(metric));
  const isPart = ({ cell }: SummaryRow): boolean => Object.keys(cell).length > 0;
  const byGroup = (rows: SummaryRow[]): SummaryRow[][] => groupBy(rows, ({ group }) => group);
  const reasons = groupBy(unavailable, ({ reason }) => reason).map((rows) =>
    printable(`  ${rows.map(({ metric }) => metric).join(", ")}: ${rows[0].reason}`),
  );
  return paragraphs(
    ...byGroup(given.filter((row) => !isPart(row))).map(summaryText),
    ...byGroup(summary.filter(isPart)).map(manyCells),
    halfLife.length > 0 && halfLifeText(halfLife),
    notes.map(({ note }) => printable(note)).join("\n"),
    reasons.length > 0 && ["Not available", ...reasons].join("\n"),
    "--json gives every row, with each agent's.",
  );
}

function halfLifeText(rows: HalfLifeRow[]): string {
  return textTable(
    ["half-life of selectivity", "rounds", "95% interval", "note"],
    rows.map(({ status, estimate, lower, upper, reason }) => [
      status,
      fixed(estimate, 2),
      interval(lower, upper, 2),
      reason ?? "",
    ]),
  );
}
