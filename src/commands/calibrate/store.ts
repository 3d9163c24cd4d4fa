import { compactly } from "../../calibration/scenario.js";
import { portablePath } from "../../kernel/portable-path.js";
import { storedOptions } from "../options.js";
import { storeCall } from "../store-call.js";
import type { CalibrateOptions, Calibration } from "./calibrate.js";
import { calibrate } from "./command.js";

type Unstored = "out" | "results" | "workers" | "signal" | "onProgress" | "modules";

/** What bears on a calibration, beside its modules and the logs' content. */
export type CalibrationCall = Omit<CalibrateOptions, Unstored> & { logs: readonly string[] };

/** Makes a result folder of a calibration. Its scenario is the fitted one. */
export async function storeCalibration(
  path: string,
  logs: readonly string[],
  options: CalibrateOptions,
  result: ReturnType<Calibration["toJSON"]>,
): Promise<void> {
  const { agents, parameters, fit, turns, heldOut, subPanels } = result;
  const scenario = { ...result.scenario, calibration: compactly(result.scenario.calibration) };
  const call = {
    logs: logs.map(portablePath),
    ...storedOptions(calibrate.options, options),
    ...(options.key !== undefined && { key: portablePath(options.key) }),
    ...(typeof options.design === "string" && { design: portablePath(options.design) }),
  };
  const tables = { agents, parameters, fit, turns, heldOut, subPanels };
  await storeCall(path, { command: "calibrate", scenario, call, modules: options.modules, tables }, result);
}
