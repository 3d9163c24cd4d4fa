import type { Warning } from "../analysis/rows.js";
import type { Scenario } from "../scenario/schema.js";
import { pilotOf } from "./anchor.js";

/** A poor fit bears on every number that the model gives, so each command repeats it. */
export function fitWarnings({ calibration }: Scenario): Warning[] {
  return calibration?.fit?.verdict === "poor" ? [{ message: calibration.fit.summary }] : [];
}

/** How many clusters the pilot's items were sampled in, unless they were sampled one by one. */
export function clustersIn(scenario: Scenario): number | undefined {
  const items = pilotOf(scenario)?.items ?? [];
  const units = (items.at(-1)?.unit ?? -1) + 1;
  return units < items.length ? units : undefined;
}
