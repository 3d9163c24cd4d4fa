import type { CurvePoint, MeanEstimate } from "../../analysis/inference/power/curve.js";
import type { RequiredSize } from "../../analysis/inference/power/required-size.js";
import type { Conclusion } from "../../analysis/inference/tests/conclusion.js";
import type { Source } from "../../analysis/rows.js";
import type { InCell } from "../../report/cells.js";
import type { CostUnit } from "../../report/cost-unit.js";
import type { PowerSettings } from "../../scenario/power-schema.js";
import type { Assurance, AssuredSize } from "./assurance.js";
import type { Affordable } from "./budget.js";
import type { FalsePositives } from "./false-positives.js";
import type { Obstacle } from "./obstacles.js";
import type { Unpaired } from "./unpaired.js";

/** Where there is an obstacle, not even a lower bound is given. */
type GivenSize = Omit<RequiredSize, "lower"> & { lower: number | null };

export interface CurveRow extends InCell, CurvePoint, Partial<Assurance> {
  /** The false-positive rate of the first hypothesis, in its null world. */
  falsePositive: number | null;
  /** With a pilot: the part of `se` that is the simulation's own. */
  simulationSe?: number;
}

/** It has the fields of `Affordable` if there is a budget, and those of assurance if there are draws. */
export interface RequiredRow extends InCell, GivenSize, Partial<Affordable & Assurance & AssuredSize & Unpaired> {
  unit: PowerSettings["unit"];
  target: number;
  alpha: number;
  test: string;
  /** Null for a factorial design, whose factors each have their own. */
  shares: PowerSettings["shares"] | null;
  simulations: number;
  /** The study's cost at that size, in the scenario's `costs`. */
  cost: number | null;
  costUnit?: CostUnit;
  /** That cost in money, if `power.price` is given. */
  price?: number | null;
  /** Where the effect that is sized for comes from: `power.effect`, a pilot, or a scenario that has no pilot. */
  basis: "declared" | "pilot" | "model";
  /** The first hypothesis's effect for which `size` has the target power. From a pilot it is nearer 0 than the estimate. */
  effect: number | null;
  /** With a pilot: the size if its estimates were exact, and that size's interval from the simulation's error alone. */
  plainSize?: number | null;
  simulationLower?: number | null;
  simulationUpper?: number | null;
  /**
   * Set if no size is given at all: `effect` if the claim is false in the model, `test` if a test is not valid, and
   * `pilot` if the pilot leaves the effect too much in doubt.
   */
  obstacle: Obstacle["kind"] | null;
  /** Why `size` or `upper` is null. */
  reason: string | null;
  /** With a budget: the size at which the search gave up because of it, if it did. */
  stoppedAt?: number | null;
}

/** One hypothesis: its true contrast, and its own power at the required size. */
export interface EffectRow extends InCell, MeanEstimate, Conclusion {
  hypothesis: string;
  outcome: string;
  test: string;
  /** What the contrast is measured in, if not the outcome's own units. */
  scale: string | null;
  power: number;
  /** The first and the last arm's means, for the first hypothesis of a two-arm design. */
  control: number | null;
  treatment: number | null;
  /** With a pilot: the part of `se` that is the simulation's own. */
  simulationSe?: number;
  /** With a pilot: the effect that it forecasts, with a 95% interval. It differs from `estimate` if that is declared. */
  pilotEstimate?: number;
  pilotLower?: number;
  pilotUpper?: number;
}

export interface ArmRow extends InCell {
  arm: string;
  /** The arm's mean outcome, and its weight in the contrast, under the first hypothesis. */
  mean: number;
  weight: number;
  /** Its own tasks or replicates at the required size, which is that of the largest arm. */
  size: number | null;
  /** Whether the pilot's log shows this arm, corrects the model of it, or has no part. */
  source: Source;
}

export interface NullRow extends InCell, FalsePositives {}

/** The answer to `solveFor` along a path. */
export interface SolvedRow extends InCell {
  path: string;
  from: number;
  to: number;
  /** Per arm. */
  size: number;
  /** The first value from `from` that reaches the target, and its 95% interval. An end that is open is null. */
  value: number | null;
  lower: number | null;
  upper: number | null;
  /** The true contrast of the first hypothesis at those three values. */
  effect: number | null;
  effectAtLower: number | null;
  effectAtUpper: number | null;
  /** The value that the other tables describe: `value`, or else the best tried. Its power is from fresh studies. */
  shownAt: number;
  power: number;
  powerLower: number;
  powerUpper: number;
  /** The studies at each value near the answer, and how many times a value was simulated. */
  simulations: number;
  evaluations: number;
  reason: string | null;
}

/** One cell in the search for the cheapest design. `close` could not be told from the cheapest. */
export interface DesignRow extends InCell, GivenSize {
  status: "cheapest" | "close" | "dearer" | "out of reach" | "invalid test" | "effect in doubt";
  simulations: number;
  cost: number | null;
  costLower: number | null;
  costUpper: number | null;
  price?: number | null;
}

export interface WarningRow extends InCell {
  message: string;
}

export type PowerLists = {
  curve: CurveRow[];
  required: RequiredRow[];
  effect: EffectRow[];
  arms: ArmRow[];
  nullWorld: NullRow[];
  solved: SolvedRow[];
  designs: DesignRow[];
  warnings: WarningRow[];
};
