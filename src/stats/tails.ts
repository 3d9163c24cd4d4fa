import jStat from "jstat";

// Both go through the incomplete beta function: jstat's own binomial and t are wrong far out and at large sizes.

/** P(X ≤ successes) for a binomial X. */
export function binomialCdf(successes: number, trials: number, chance: number): number {
  return successes >= trials ? 1 : jStat.ibeta(1 - chance, trials - successes, successes + 1);
}

/** P(|T| ≥ |t|) for Student's T. */
export function studentTwoSided(t: number, degrees: number): number {
  return jStat.ibeta(degrees / (degrees + t * t), degrees / 2, 0.5);
}
