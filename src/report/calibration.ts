import type { Calibration } from "../study/calibrate.js";
import type { FitRow } from "../study/calibration/comparison.js";
import { fixed, paragraphs, plain, printable, textTable } from "./text.js";

const MOST_AGENTS = 30;

export function calibrationText(calibration: Calibration, out?: string): string {
  const { items, scenario, agents, fit, notes } = calibration.toJSON();
  const { tasks, correlation, calibration: record } = scenario;
  const solved = record?.packs !== undefined;
  const agentTable = textTable(
    ["agent", "asked", "accuracy", "abstain", ...(solved ? ["signal alone"] : [])],
    agents
      .slice(0, MOST_AGENTS)
      .map(({ name, asked, accuracy, abstain, signalAccuracy }) => [
        name,
        `${asked}`,
        fixed(accuracy),
        fixed(abstain),
        ...(solved ? [fixed(signalAccuracy)] : []),
      ]),
  );
  const titles: Partial<Record<FitRow["metric"], string>> = {
    bestAgentAccuracy: `best agent (${agents[0].name})`,
    voteAccuracy: "vote accuracy",
    voteMinusBestAgent: "vote minus best agent",
  };
  const fitTable = textTable(
    ["", "log", "scenario", "miss", ""],
    fit.map(({ metric, observed, fitted, se, matched, missed, reason }) => [
      titles[metric] ?? metric,
      fixed(observed),
      fixed(fitted),
      fixed(observed === null ? null : fitted - observed),
      reason ??
        `${matched ? "fitted" : missed ? "missed" : "not fitted"}${se === null ? "" : `; simulated, ±${fixed(se)}`}`,
    ]),
  );
  return paragraphs(
    `${agents.length} agents on ${items} items: options ${tasks?.options}, ` +
      `correlation ${plain(correlation)}, difficultySd ${tasks?.difficultySd}; ${record?.draws?.length} bootstrap draws`,
    agentTable + (agents.length > MOST_AGENTS ? `\nand ${agents.length - MOST_AGENTS} more` : ""),
    fitTable,
    notes.map((note) => `Note: ${printable(note)}`).join("\n"),
    out === undefined
      ? "Pass --out FILE to save the scenario."
      : `Wrote ${printable(out)}, ready for run, power and prereg.`,
  );
}
