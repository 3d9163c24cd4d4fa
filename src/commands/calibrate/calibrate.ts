import { basename, dirname, resolve } from "node:path";
import { logKind } from "../../analysis/logs/detect.js";
import { findLogs } from "../../analysis/logs/find-logs.js";
import type { ReadOptions } from "../../analysis/logs/read-options.js";
import type { FitOptions } from "../../calibration/fit.js";
import { fitGates } from "../../calibration/gates.js";
import type { FitQuality } from "../../calibration/held-out.js";
import { type ParameterRow, parameterRows } from "../../calibration/parameters.js";
import { scenarioYaml } from "../../calibration/scenario.js";
import { STRUCTURES } from "../../calibration/structure.js";
import { InputError } from "../../kernel/input-error.js";
import { checkNewFile, writeNewFile } from "../../runner/new-file.js";
import { checkFolderFor } from "../../runner/read-folder.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import type { Tables } from "../../session/tables.js";
import { fromAnswers } from "./from-answers.js";
import { fromClaims } from "./from-claims.js";
import { readDesign } from "./overlay.js";
import type { Part } from "./part.js";
import { storeCalibration } from "./store.js";

const DRAWS = 40;
const MOST_DRAWS = 1000;

export interface CalibrateOptions
  extends ReadOptions,
    FitOptions,
    Pick<StudyOptions, "workers" | "signal" | "onProgress" | "set" | "modules"> {
  /** A study to lay over the fitted world. `set` overrides its keys. */
  design?: ScenarioSource;
  /** Lets the design's readings or update rules change the pilot's accuracy, where by default it is preserved. */
  lift?: boolean;
  /** Bootstrap refits, for intervals and assurance; 40 by default. */
  draws?: number;
  /** The turn at which agents answered alone; 0 by default. */
  turn?: number;
  /** A new file for the scenario. Without it nothing is written. */
  out?: string;
  /** A result folder for the fit and the scenario, which `report` reads. */
  results?: string;
}

type Lists = Pick<Part, "agents" | "fit" | "turns" | "heldOut" | "subPanels"> & { parameters: ParameterRow[] };

interface Findings {
  items: number;
  /** How good the fit is, on held-out items. Absent for a claim log alone. */
  quality?: FitQuality;
  /** Ready for `run`, `power` and `prereg`. */
  scenario: ScenarioInput;
  /** What was assumed, and where the scenario misses the log. */
  notes: string[];
}

export type Calibration = Tables<Lists, Findings>;

/** Fits a scenario to the log in one or more files, and holds it against that log. */
export async function calibrate(
  logs: string | readonly string[],
  options: CalibrateOptions = {},
): Promise<Findings & Lists> {
  const { draws = DRAWS, out, results } = options;
  const { files, models, notes: passedOver } = findLogs([logs].flat(), options);
  if (files.length === 0) throw new InputError("no log was given");
  if (!Number.isInteger(draws) || draws < 0 || draws === 1 || draws > MOST_DRAWS) {
    throw new InputError(`draws must be 0, or a whole number from 2 to ${MOST_DRAWS}, not ${draws}`);
  }
  if (options.correlation !== undefined && !STRUCTURES.includes(options.correlation)) {
    throw new InputError(`correlation must be one of ${STRUCTURES.join(", ")}, not ${options.correlation}`);
  }
  const kinds = files.map((file) => logKind(file, options));
  if (kinds.includes("beliefs"))
    throw new InputError(
      `${files[kinds.indexOf("beliefs")]} is a belief log, which audit reads and calibrate does not`,
    );
  const [answers, claims] = ["answers", "claims"].map((kind) => files.filter((_, k) => kinds[k] === kind));
  if (
    answers.length === 0 &&
    (options.correlation || options.turn !== undefined || options.domains === false || options.lift)
  ) {
    throw new InputError("--correlation, --turn, --no-domains and --lift can have no effect without an answer log");
  }
  if (
    options.design === undefined &&
    ((options.lift && claims.length === 0) || Object.keys(options.set ?? {}).length > 0)
  ) {
    throw new InputError("--set and --lift can have no effect without --design");
  }
  const design = options.design === undefined ? undefined : await readDesign(options.design, options);
  if (out !== undefined) checkNewFile(out);
  if (results !== undefined) checkFolderFor("calibrate", results);
  if (out !== undefined && results !== undefined && [resolve(out), dirname(resolve(out))].includes(resolve(results))) {
    throw new InputError("--out must lie outside --results, which gets the scenario too, as scenario.yaml");
  }
  const gates = claims.length > 0 ? fitGates(claims, options, draws) : undefined;
  const part =
    gates && answers.length === 0
      ? await fromClaims(claims[0], gates, design, options)
      : await fromAnswers(answers, gates, design, { ...options, models, draws });

  options.signal?.throwIfAborted();
  options.onProgress?.({ share: 1 });

  const { pilot, quality, caveats, packs, fitted, agents, fit, turns, heldOut, subPanels } = part;
  const calibration = {
    pilot: { files: files.map((file) => basename(file)), ...pilot },
    ...(quality && { fit: quality }),
    notes: caveats,
    ...(packs && { packs }),
    fitted,
    draws: part.draws.length > 1 ? part.draws : [],
  };
  const scenario = { ...part.scenario, calibration };
  const notes = [...passedOver, ...caveats, ...part.notes];
  const parameters = parameterRows(fitted, calibration.draws);
  const result = {
    ...(quality && { quality }),
    items: pilot.items,
    scenario,
    notes,
    agents,
    parameters,
    fit,
    turns,
    heldOut,
    subPanels,
  };
  if (results !== undefined) await storeCalibration(results, files, { ...options, ...(models && { models }) }, result);
  if (out !== undefined) writeNewFile(out, scenarioYaml(scenario, quality ? [quality.summary, ...notes] : notes));
  return result;
}
