import type { MeanEstimate } from "../../analysis/inference/power/curve.js";
import { unpairedSize } from "../../analysis/inference/power/unpaired.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment } from "../../experiment/studies.js";
import { clamp } from "../../stats/clamp.js";
import { hasIndependentRows } from "./suits-pool.js";

/** The size per arm if each arm had tasks of its own, and its 95% interval. Null where it is not worked out. */
export interface Unpaired {
  unpairedSize: number | null;
  unpairedLower: number | null;
  unpairedUpper: number | null;
}

export const NO_UNPAIRED: Unpaired = { unpairedSize: null, unpairedLower: null, unpairedUpper: null };

/**
 * Where McNemar's test is the whole analysis, the same study without shared tasks takes the `proportions` test, whose
 * power follows from the arms' means alone. The interval carries the error of their difference.
 */
export function ifUnpaired(
  experiment: Experiment,
  plans: Plans,
  target: number,
  [control, treatment]: readonly number[],
  effect: MeanEstimate,
): Unpaired {
  const { arms, hypotheses, alpha, unit } = experiment;
  const [{ test, direction }] = hypotheses;
  const isPlain = hypotheses.length === 1 && test === "mcnemar" && unit === "tasks" && hasIndependentRows(experiment);
  if (!isPlain || arms.some(({ scenario }) => plans.plan(scenario).variesByReplicate)) return NO_UNPAIRED;
  if (!(effect.lower * effect.upper > 0)) return NO_UNPAIRED;
  const sizeAt = (gap: number): number | null => {
    const shares = [-1, 1].map((side) => clamp((control + treatment + side * gap) / 2, 0, 1));
    return unpairedSize(shares, { alpha, target, direction });
  };
  const sizes = [effect.estimate, effect.lower, effect.upper].map(sizeAt);
  if (!sizes.every((size) => size !== null)) return NO_UNPAIRED;
  return { unpairedSize: sizes[0], unpairedLower: Math.min(...sizes), unpairedUpper: Math.max(...sizes) };
}
