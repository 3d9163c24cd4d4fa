import { cellRuns, simulateRuns } from "./cells.js";
import { checkHalfLife, type HalfLifeRow, halfLifeOf, withTransmission } from "./selectivity.js";
import { type ScenarioSource, Session, type StudyOptions } from "./session.js";
import { type SummaryRow, summarise } from "./summary.js";
import type { Tables } from "./tables.js";

export type HalfLifeResult = Tables<{ summary: SummaryRow[]; halfLife: HalfLifeRow[] }>;

/** Selectivity by round, and the round at which it has fallen to half. */
export function halfLife(scenario: ScenarioSource, options: StudyOptions = {}): Promise<HalfLifeResult> {
  return Session.open(scenario, options, { command: "half-life", check: checkHalfLife }, async (session) => {
    const cells: SummaryRow[][] = [];
    const halfLives: HalfLifeRow[] = [];
    for await (const simulated of simulateRuns(session, cellRuns(session, withTransmission))) {
      cells.push(summarise(simulated));
      halfLives.push(halfLifeOf(simulated));
    }
    return session.finish({ summary: cells.flat(), halfLife: halfLives });
  });
}
