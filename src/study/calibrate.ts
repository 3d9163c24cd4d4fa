import { basename, parse } from "node:path";
import { InputError } from "../kernel/input-error.js";
import { polls } from "../logs/answer-log.js";
import { type ReadOptions, readLog } from "../logs/read-log.js";
import { claimNewFile } from "../runner/new-file.js";
import type { ScenarioInput } from "../scenario/schema.js";
import { refits } from "./calibration/bootstrap.js";
import { coarseDraws } from "./calibration/coarse-draws.js";
import { compareWithLog, type FitRow } from "./calibration/comparison.js";
import { type FitOptions, fitPolls } from "./calibration/fit.js";
import type { Member } from "./calibration/members.js";
import { readDesign } from "./calibration/overlay.js";
import { type ParameterRow, parameterRows } from "./calibration/parameters.js";
import { fittedScenario, pathsOf, scenarioYaml } from "./calibration/scenario.js";
import { STRUCTURES } from "./calibration/structure.js";
import { type Study, studyInWorld } from "./calibration/study.js";
import { type SubPanelRow, subPanels } from "./calibration/sub-panels.js";
import { withTraits } from "./calibration/traits.js";
import type { ScenarioSource, StudyOptions } from "./session.js";
import { type Row, type Tables, toTables } from "./tables.js";

const DRAWS = 40;
const MOST_DRAWS = 1000;

export interface CalibrateOptions
  extends ReadOptions,
    FitOptions,
    Pick<StudyOptions, "workers" | "signal" | "set" | "modules"> {
  /** A study to lay over the fitted world. `set` overrides its keys. */
  design?: ScenarioSource;
  /** Lets the design's readings add to the pilot's accuracy, where by default it is preserved. */
  lift?: boolean;
  /** Bootstrap refits, for assurance; 40 by default. */
  draws?: number;
  /** The turn at which agents answered alone; 0 by default. */
  turn?: number;
  /** A new file for the scenario. Without it nothing is written. */
  out?: string;
}

export type AgentRow = Row &
  Omit<Member, "agent" | "byDomain"> & {
    /** The accuracy that the scenario gives it: its signal's, before any readings. */
    signalAccuracy: number;
  };
type Lists = { agents: AgentRow[]; parameters: ParameterRow[]; fit: FitRow[]; subPanels: SubPanelRow[] };

interface Findings {
  items: number;
  /** Ready for `run`, `power` and `prereg`. */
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
  const { turn = 0, draws = DRAWS, out } = options;
  const files = [logs].flat();
  if (files.length === 0) throw new InputError("no log was given");
  if (!Number.isInteger(draws) || draws < 0 || draws === 1 || draws > MOST_DRAWS) {
    throw new InputError(`draws must be 0, or a whole number from 2 to ${MOST_DRAWS}, not ${draws}`);
  }
  if (options.correlation !== undefined && !STRUCTURES.includes(options.correlation)) {
    throw new InputError(`correlation must be one of ${STRUCTURES.join(", ")}, not ${options.correlation}`);
  }
  if (options.design === undefined && (options.lift || Object.keys(options.set ?? {}).length > 0)) {
    throw new InputError("--set and --lift can have no effect without --design");
  }
  const design = options.design === undefined ? undefined : await readDesign(options.design, options);
  const save = out === undefined ? undefined : claimNewFile(out);
  const log = readLog(files, options);
  const first = [...polls(log, turn)];
  if (first.length === 0) {
    const earliest = log.turn.reduce((least, next) => Math.min(least, next));
    throw new InputError(
      `the log has no turn ${turn}. If agents answered alone at turn ${earliest}, pass --turn ${earliest}`,
    );
  }
  const alone = fitPolls(log, first, options);
  const { worlds, turns } = withTraits(log, turn, alone, refits(log, first, alone, draws));
  const [fit] = worlds;
  const pilot = fittedScenario(parse(files[0]).name, fit, turns);
  const study: Study = design
    ? await studyInWorld(pilot, design, worlds, options)
    : { scenario: pilot, worlds, caveats: [], notes: [] };
  const comparison = await compareWithLog(first, fit, pilot, options);

  const [world, ...drawn] = study.worlds;
  const lost = draws - drawn.length;
  const caveats = [
    ...fit.notes,
    ...(design ? [comparison.voteNote] : comparison.notes),
    ...study.caveats,
    ...(lost > 0 ? [`${lost} of ${draws} resamples gave no correlation and so no draw: the pilot is too small.`] : []),
  ];
  const calibration = {
    pilot: { files: files.map((file) => basename(file)), agents: fit.members.length, items: first.length },
    notes: caveats,
    ...(study.packs && { packs: study.packs }),
    fitted: {
      ...(options.options === undefined && { "tasks.options": fit.options }),
      ...(turns > 0 && !design && { "discussion.turns": turns }),
      ...pathsOf(world, fit),
      ...Object.fromEntries(fit.members.map(({ name }, k) => [`agents.${k}.name`, name])),
    },
    draws: drawn.length > 1 ? coarseDraws(drawn).map((draw) => pathsOf(draw, fit)) : [],
  };
  const scenario = { ...study.scenario, calibration };
  const findings = { items: first.length, scenario, notes: [...caveats, ...study.notes] };
  save?.(scenarioYaml(scenario, findings.notes));
  const agents = fit.members.map(({ agent: _, byDomain: _cells, ...row }, k) => ({
    ...row,
    signalAccuracy: world.members[k].accuracy,
  }));
  const lists: Lists = {
    agents,
    parameters: parameterRows(pathsOf(world, fit), calibration.draws),
    fit: comparison.rows,
    subPanels: subPanels(first, fit),
  };
  return { ...findings, ...(await toTables(lists)), toJSON: () => ({ ...findings, ...lists }) };
}
