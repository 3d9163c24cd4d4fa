import { parse } from "node:path";
import { InputError } from "../kernel/input-error.js";
import { polls } from "../logs/answer-log.js";
import { type ReadOptions, readLog } from "../logs/read-log.js";
import { claimNewFile } from "../runner/new-file.js";
import type { ScenarioInput } from "../scenario/schema.js";
import { compareWithLog, type FitRow } from "./calibration/comparison.js";
import { fitPolls } from "./calibration/fit.js";
import type { Member } from "./calibration/members.js";
import { fittedScenario, scenarioYaml } from "./calibration/scenario.js";
import type { StudyOptions } from "./session.js";
import { type Row, type Tables, toTables } from "./tables.js";

export interface CalibrateOptions extends ReadOptions, Pick<StudyOptions, "workers" | "signal"> {
  /** The number of answers a task allows; by default it is counted or fitted from the log. */
  options?: number;
  /** The turn at which agents answered alone; 0 by default. */
  turn?: number;
  /** A new file for the scenario. Without it nothing is written. */
  out?: string;
}

export type AgentRow = Row & Omit<Member, "agent">;
type Lists = { agents: AgentRow[]; fit: FitRow[] };

interface Findings {
  items: number;
  /** Ready for `run` and `power`. */
  scenario: ScenarioInput;
  /** What was assumed, and where the scenario misses the log. */
  notes: string[];
}

export type Calibration = Findings & Omit<Tables<Lists>, "toJSON"> & { toJSON(): Findings & Lists };

/** Fits a scenario to the log in one or more files, and holds it against that log. */
export async function calibrate(
  logs: string | readonly string[],
  options: CalibrateOptions = {},
): Promise<Calibration> {
  const { turn = 0, out } = options;
  const files = [logs].flat();
  if (files.length === 0) throw new InputError("no log was given");
  const save = out === undefined ? undefined : claimNewFile(out);
  const log = readLog(files, options);
  const first = [...polls(log, turn)];
  if (first.length === 0) {
    const earliest = log.turn.reduce((least, next) => Math.min(least, next));
    throw new InputError(
      `the log has no turn ${turn}. If agents answered alone at turn ${earliest}, pass --turn ${earliest}`,
    );
  }
  const fit = fitPolls(log, first, options.options);
  const scenario = fittedScenario(parse(files[0]).name, first.length, fit);
  const comparison = await compareWithLog(first, fit, scenario, options);
  const findings = { items: first.length, scenario, notes: [...fit.notes, ...comparison.notes] };
  save?.(scenarioYaml(scenario, findings.notes));
  const lists: Lists = { agents: fit.members.map(({ agent: _, ...row }) => row), fit: comparison.rows };
  return { ...findings, ...(await toTables(lists)), toJSON: () => ({ ...findings, ...lists }) };
}
