import { studentTwoSided } from "../../stats/tails.js";
import type { TestResult } from "./test.js";

/** `scale` is the size of the outcomes, which tells their variation from rounding error. */
export function tResult(estimate: number, error: number, degrees: number, scale: number): TestResult | null {
  if (!Number.isFinite(estimate)) return null;
  const rounding = 1e-12 * Math.abs(scale);
  if (error > rounding) return { estimate, p: studentTwoSided(estimate / error, degrees) };
  // Arms that are equal throughout show no difference. A constant gap has no t statistic.
  return Math.abs(estimate) <= rounding ? { estimate: 0, p: 1 } : null;
}
