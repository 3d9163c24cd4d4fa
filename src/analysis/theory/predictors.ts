import type { Stage } from "../../records/task-record.js";
import { type Observation, SYSTEM, type Unit } from "./observations.js";

/** Predictors are measured on occasion 0, and the outcomes that they predict on this later one. */
export const FRESH = 1;

export const SILENT_ARM = { silent: "the system with no claim voiced, which shows the quality of its selector" };
/** The groups that the whole framework and its rivals are read from. */
export const WHOLE = ["accuracy", "errors", "transmission", "evidence", "fidelity"];

export function utility(unit: Unit): number {
  return -unit.observe(["accuracy"], SYSTEM, FRESH).value("loss");
}

/** How many unique claims get this far, with no regard to their truth: the mean of T⁺ and T⁻. */
export function throughput(seen: Observation, stage: Stage): number {
  return (seen.value("soundTransmission", { stage }) + seen.value("falseTransmission", { stage })) / 2;
}

/** By the members' Brier score, which is less noisy than their accuracy. */
export function ability(seen: Observation): number {
  return -seen.value("memberBrier");
}

/**
 * What the protocol gains on the mean member when it has only their answers to choose from. Measured with the claims,
 * it would be the system's utility under another name.
 */
export function selectorQuality(unit: Unit): number {
  const silent = unit.observe(["accuracy", "errors"], "silent");
  return silent.value("memberBrier") - silent.value("brier");
}

/**
 * τ as a predictor. A vote's record keeps only the claims that agree with the winner, which makes its τ the decision's
 * accuracy under another name. So this counts the unique true claims that the comparator had, whoever won.
 */
export function survival(seen: Observation): number {
  return seen.value("uniqueRead");
}

/** The reserve (D_R, B⁺), its selective transmission (J, τ), and its fidelity (V*, η, and so their gap). */
export function framework(seen: Observation): number[] {
  const values = (...metrics: string[]): number[] => metrics.map((metric) => seen.value(metric));
  return [
    ...values("residualDiversity", "soundDivergence", "selectivity"),
    survival(seen),
    ...values("realisableValue", "efficacy"),
  ];
}
