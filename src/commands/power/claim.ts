import type { Hypothesis } from "../../experiment/studies.js";
import { normalQuantile } from "../../stats/normal.js";

/** How far the true contrast lies inside what the hypothesis claims. It is negative if the claim is false. */
export function leadOf({ rule, direction, margin }: Hypothesis, estimate: number): number {
  if (rule === "equivalence") return margin - Math.abs(estimate);
  return { either: Math.abs(estimate), greater: estimate, less: -estimate }[direction] - margin;
}

/** 1 if the lead grows with the contrast at this estimate, and −1 if it shrinks. */
export function leadSlope(hypothesis: Hypothesis, estimate: number): number {
  return Math.sign(leadOf(hypothesis, estimate + 1e-9) - leadOf(hypothesis, estimate));
}

/** The contrast at which the hypothesis just fails. */
export function boundaryOf({ direction, margin }: Hypothesis): number {
  return direction === "less" ? 0 - margin : margin;
}

/** The test's critical value, on the normal scale. Equivalence takes two one-sided tests, each at the whole α. */
export function criticalOf({ rule }: Hypothesis, alpha: number): number {
  return normalQuantile(1 - (rule === "equivalence" ? alpha : alpha / 2));
}
