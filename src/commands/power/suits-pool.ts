import { type Exact, exactPowerOf } from "../../analysis/inference/power/exact.js";
import { isPaired, type Test } from "../../analysis/inference/tests/test.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment } from "../../experiment/studies.js";
import { engineEffort, POOLED_EFFORT } from "./runner.js";

/** Resampling pays only if playing a row costs this many times as much as drawing one. */
const WORTH_RESAMPLING = 20;

/** The exact power of an experiment's test, if it has one. */
export function exactOf({ hypotheses }: Experiment): Exact | undefined {
  const [{ test, design }] = hypotheses;
  return hypotheses.length === 1 ? exactPowerOf(test, isPaired(design)) : undefined;
}

/** Tasks under one library of twins are not independent, and those under a user's mechanism may not be. */
export function hasIndependentRows({ arms, unit }: Experiment): boolean {
  return unit !== "tasks" || !arms.some(({ scenario }) => scenario.twins || scenario.sentinels || scenario.mechanisms);
}

/**
 * Whether one pool of rows can stand in for fresh studies, and is worth it. The rows must be independent, and each test
 * must rest on the mean and spread of its contrast.
 */
export function suitsPool(experiment: Experiment, plans: Plans): boolean {
  const { arms, hypotheses, allocation, mayPool, pool } = experiment;
  if (!mayPool || pool || !hasIndependentRows(experiment)) return false;
  if (exactOf(experiment)) return true;
  const plain = hypotheses.every(({ test }) => {
    const { scale, readsTwins, costly, outside } = plans.registry.get<Test>("test", test);
    return !scale && !readsTwins && !costly && !outside;
  });
  return plain && !allocation && engineEffort(experiment, plans) >= WORTH_RESAMPLING * POOLED_EFFORT * arms.length;
}
