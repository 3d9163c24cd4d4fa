import type { Scenario } from "../scenario/schema.js";

export interface FitWarning {
  message: string;
}

/** A poor fit bears on every number that the model gives, so each command repeats it. */
export function fitWarnings({ calibration }: Scenario): FitWarning[] {
  return calibration?.fit?.verdict === "poor" ? [{ message: calibration.fit.summary }] : [];
}
