import { groupBy } from "../../kernel/groups.js";
import type { ClauseRow } from "./verdicts.js";

export const OF_LOGS = "These verdicts judge an experiment's logs: nothing was simulated.";

/** What was left out of the estimates, once for each domain. */
export function leftOutOf(clauses: readonly ClauseRow[], label: (row: ClauseRow) => string): string[] {
  return groupBy(
    clauses.filter(({ note }) => note),
    ({ domain, note }) => `${domain}\n${note}`,
  ).map((alike) => {
    const [{ domain, note }] = alike;
    const all = alike.length === clauses.filter((row) => row.domain === domain).length;
    return `In ${domain}${all ? "" : `, for ${[...new Set(alike.map(label))].join("; ")}`}: ${note}`;
  });
}
