import type { MeanEstimate } from "../../analysis/inference/power/curve.js";
import { type StudyCounts, studyCount, topOf } from "../../analysis/inference/power/tally.js";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment, Hypothesis } from "../../experiment/studies.js";
import { leadOf } from "./claim.js";
import type { Measured } from "./false-positives.js";

/** Why a study gets no size, however large it may be: its claim is false in the model, its test is not valid, or its pilot says too little. */
export interface Obstacle {
  readonly kind: "effect" | "test" | "pilot";
  readonly reason: string;
}

/** The full width of the 95% interval, or about four standard errors, and what rounding may add. */
function doubt({ lower, upper }: MeanEstimate): number {
  return upper - lower + 1e-12;
}

export function forHypothesis({ hypotheses }: Experiment, k: number): string {
  return hypotheses.length > 1 ? ` for ${hypotheses[k].name}` : "";
}

function trueEffect(experiment: Experiment, k: number, { estimate }: MeanEstimate): string {
  return `the true effect${forHypothesis(experiment, k)}, ${Number(estimate.toPrecision(3))},`;
}

/** A claim that is false in the model is shown only by mistake, and ever more rarely as the study grows. */
export function falseClaim(experiment: Experiment, effects: readonly MeanEstimate[]): Obstacle | undefined {
  const k = experiment.hypotheses.findIndex(
    (hypothesis, at) => leadOf(hypothesis, effects[at].estimate) < -doubt(effects[at]),
  );
  if (k < 0) return undefined;
  const { rule, direction, margin } = experiment.hypotheses[k];
  const opposed = direction === (effects[k].estimate > 0 ? "less" : "greater");
  let fault = `does not pass the margin of ${margin}`;
  if (rule === "equivalence") fault = `lies outside the margin of ±${margin}`;
  else if (opposed && Math.abs(effects[k].estimate) > doubt(effects[k])) fault = "points against the planned direction";
  return { kind: "effect", reason: `no size will do: ${trueEffect(experiment, k, effects[k])} ${fault}` };
}

/** A declared effect is known exactly, however few studies were simulated. */
function isDeclaredClear(hypothesis: Hypothesis): boolean {
  return hypothesis.effect !== undefined && leadOf(hypothesis, hypothesis.effect) > 0;
}

/** Simulation cannot prove that an effect is exactly at its boundary, so this only says that it may be. */
export function borderlineClaim(experiment: Experiment, effects: readonly MeanEstimate[]): string | undefined {
  const k = experiment.hypotheses.findIndex(
    (hypothesis, at) =>
      !isDeclaredClear(hypothesis) && Math.abs(leadOf(hypothesis, effects[at].estimate)) <= doubt(effects[at]),
  );
  if (k < 0) return undefined;
  const { margin } = experiment.hypotheses[k];
  const boundary = margin > 0 ? `the margin of ${margin}` : "0";
  return `${trueEffect(experiment, k, effects[k])} cannot be told from ${boundary}, at which no size will do`;
}

/** Names the tests that may be to blame, if no study of the largest size could be analysed. */
export function neverComputed({ hypotheses, unit }: Experiment, tally: StudyCounts): string | undefined {
  const { sizes, failed, each } = tally;
  if (failed[sizes.length - 1] < studyCount(tally)) return undefined;
  const silent = hypotheses.filter((_, k) => each[(k + 1) * sizes.length - 1] === 0);
  const names = [...new Set(silent.map(({ test }) => `the test "${test}"`))].join(" or ") || "a test";
  const needs = silent.some(({ margin }) => margin > 0) ? "; against a margin, a result needs se and degrees" : "";
  return `${names} could not be computed in any study of ${topOf(tally)} ${unit}${needs}`;
}

/** By hypothesis: why its test cannot be relied on, or undefined if it can. */
export function testFaults(experiment: Experiment, nulls: readonly Measured[], plans: Plans): (string | undefined)[] {
  return experiment.hypotheses.map(({ test }, k) => {
    const { row, vouched } = nulls[k];
    const named = `the ${test} test${forHypothesis(experiment, k)}`;
    if (row.holds === false) {
      const where = `${row.simulations} null studies of ${row.size} ${experiment.unit}`;
      return `${named} does not hold its α of ${experiment.alpha}: it succeeds in ${row.rate?.toFixed(3)} of ${where}`;
    }
    if (vouched || !plans.registry.get<Test>("test", test).fragile) return undefined;
    return `${named} often does not hold its α, and no null world shows that it does here`;
  });
}
