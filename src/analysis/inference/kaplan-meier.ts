import { wilson } from "../../stats/interval.js";
import type { Estimate } from "../measures/measure.js";
import { NO_ESTIMATE } from "../measures/measure.js";
import { halfCrossing } from "./half-life.js";

/** The round by which a replicate had fallen to half, or else the last in which it was seen at all. */
interface Lifetime {
  readonly round: number;
  readonly crossed: boolean;
}

/** The share of replicates that have not crossed by the end of a round. */
export interface SurvivalPoint extends Estimate {
  round: number;
  atRisk: number;
  /** How many crossed in this round. */
  crossed: number;
}

/**
 * One replicate's half-life, from its own J by round, with the estimator that is used for the mean. Null if J does not
 * start above 0, since it cannot then fall to half.
 */
export function lifetimeOf(series: Float64Array, recoveries: readonly number[]): Lifetime | null {
  if (!(series[0] > 0)) return null;
  const crossing = halfCrossing(series, recoveries);
  const round = series.findIndex((value, at) => at >= crossing && !Number.isNaN(value));
  return round >= 0
    ? { round, crossed: true }
    : { round: series.findLastIndex((value) => !Number.isNaN(value)), crossed: false };
}

/** The product-limit curve, with Greenwood's error, and Wilson's interval at the size that would give that error. */
export function kaplanMeier(lifetimes: readonly Lifetime[], rounds: number): SurvivalPoint[] {
  const [crossings, exits] = [new Float64Array(rounds), new Float64Array(rounds)];
  for (const { round, crossed } of lifetimes) {
    crossings[round] += +crossed;
    exits[round]++;
  }
  let [left, estimate, greenwood, size] = [lifetimes.length, 1, 0, lifetimes.length];
  return Array.from(crossings, (crossed, round): SurvivalPoint => {
    const atRisk = left;
    left -= exits[round];
    if (atRisk === 0 && estimate > 0) {
      const reason = lifetimes.length > 0 ? "no replicate was seen this long" : "no replicate starts with J above 0";
      return { round, ...NO_ESTIMATE, atRisk, crossed, reason };
    }
    if (crossed > 0) estimate *= 1 - crossed / atRisk;
    // At 0 and 1 Greenwood's error is 0, so the interval uses a count of replicates as its sample size.
    if (estimate === 1) size = atRisk;
    else if (estimate > 0) {
      greenwood += crossed / (atRisk * (atRisk - crossed));
      size = (1 - estimate) / (estimate * greenwood);
    }
    return { round, estimate, se: estimate * Math.sqrt(greenwood), ...wilson(estimate, size), atRisk, crossed };
  });
}
