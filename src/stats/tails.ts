import jStat from "jstat";
import { normalCdf } from "./normal.js";
import { sumOf } from "./sums.js";

// The binomial and t tails go through the incomplete beta function: jstat's own are wrong far out and at large sizes.

/** P(X ≤ successes) for a binomial X. */
export function binomialCdf(successes: number, trials: number, chance: number): number {
  return successes >= trials ? 1 : jStat.ibeta(1 - chance, trials - successes, successes + 1);
}

/** The two-sided sign test, which on discordant pairs is McNemar's exact test. */
export function signTest(above: number, below: number): number {
  return Math.min(1, 2 * binomialCdf(Math.min(above, below), above + below, 0.5));
}

/** P(|T| ≥ |t|) for Student's T, which is normal if `degrees` is infinite. */
export function studentTwoSided(t: number, degrees: number): number {
  if (degrees === Infinity) return 2 * normalCdf(-Math.abs(t));
  return jStat.ibeta(degrees / (degrees + t * t), degrees / 2, 0.5);
}

/** The chances of a binomial's counts from `first` on, leaving out those too small to matter. */
export function binomialChances(trials: number, chance: number): { first: number; chances: Float64Array } {
  const mode = Math.min(trials, Math.floor((trials + 1) * chance));
  const reach = Math.ceil(7 * Math.sqrt(Math.max(0, trials * chance * (1 - chance)))) + 10;
  const first = Math.max(0, mode - reach);
  const chances = new Float64Array(Math.min(trials, mode + reach) - first + 1);
  const odds = chance / Math.max(0, 1 - chance);
  chances[mode - first] = 1;
  for (let at = mode - first + 1; at < chances.length; at++)
    chances[at] = (chances[at - 1] * odds * (trials - first - at + 1)) / (first + at);
  for (let at = mode - first - 1; at >= 0; at--)
    chances[at] = (chances[at + 1] * (first + at + 1)) / (odds * (trials - first - at));
  const total = sumOf(chances);
  for (let at = 0; at < chances.length; at++) chances[at] /= total;
  return { first, chances };
}

/** P(X ≤ statistic) for a chi-squared X. */
export function chiSquareCdf(statistic: number, degrees: number): number {
  return jStat.lowRegGamma(degrees / 2, statistic / 2);
}
