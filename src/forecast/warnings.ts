import type { Warning } from "../analysis/rows.js";
import type { Scenario } from "../scenario/schema.js";

/** A poor fit bears on every number that the model gives, so each command repeats it. */
export function fitWarnings({ calibration }: Scenario): Warning[] {
  return calibration?.fit?.verdict === "poor" ? [{ message: calibration.fit.summary }] : [];
}
