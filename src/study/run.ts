import { cellRuns, checkSums, simulateRuns } from "./cells.js";
import { type ScenarioSource, Session, type StudyOptions } from "./session.js";
import { type SummaryRow, summarise } from "./summary.js";
import type { Tables } from "./tables.js";

export type RunResult = Tables<{ summary: SummaryRow[] }>;

/** Simulates every cell of a scenario. */
export function run(scenario: ScenarioSource, options: StudyOptions = {}): Promise<RunResult> {
  return Session.open(scenario, options, { command: "run", check: checkSums }, async (session) => {
    const cells: SummaryRow[][] = [];
    for await (const simulated of simulateRuns(session, cellRuns(session))) cells.push(summarise(simulated));
    return session.finish({ summary: cells.flat() });
  });
}
