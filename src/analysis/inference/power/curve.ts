import { type Interval, studentInterval, studentQuantile, wilson } from "../../../stats/interval.js";
import { RunningMean } from "../../../stats/running-mean.js";
import type { Conclusion } from "../tests/conclusion.js";
import { powerAt, type StudyCounts, type StudySummary, studyCount } from "./tally.js";

export interface MeanEstimate extends Interval {
  estimate: number;
  se: number;
}

export interface CurvePoint extends Interval {
  size: number;
  power: number;
  se: number;
  simulations: number;
  /** Studies whose test could not be computed. */
  failed: number;
  /** Among significant results: the share with the wrong sign, and the mean |estimate| over the true |effect|. */
  wrongSign: number | null;
  exaggeration: number | null;
  /** Why those two are null. */
  reason: string | null;
}

/** A value averaged over the studies in which it is defined. They are the independent units. */
export function meanOverStudies(tally: StudyCounts, value: (study: StudySummary) => number): MeanEstimate {
  const { mean, se, count } = new RunningMean(tally.studies.map(value));
  return { estimate: mean, se, ...studentInterval(mean, se, count - 1) };
}

/** The true contrast of one hypothesis. */
export function effectIn(tally: StudyCounts, k: number): MeanEstimate {
  const { ofPool, studies } = tally;
  if (!ofPool) return meanOverStudies(tally, ({ effects }) => effects[k]);
  const [estimate, se] = [studies[0].effects[k], ofPool.errors[k]];
  return { estimate, se, ...studentInterval(estimate, se, Number.POSITIVE_INFINITY) };
}

/** The curve at one of the tally's sizes. */
export function curvePoint(tally: StudyCounts, size: number, effect: MeanEstimate, { rule }: Conclusion): CurvePoint {
  const point = tally.sizes.indexOf(size);
  const simulations = studyCount(tally);
  const power = powerAt(tally, point);
  const se = Math.sqrt((power * (1 - power)) / simulations);
  // Studies that are drawn from a pool count as fractions of one.
  const failed = Math.ceil(tally.failed[point]);
  const found = { size, power, se, ...wilson(power, simulations), simulations, failed };
  return { ...found, ...distortion(tally, point, effect, rule) };
}

function distortion(
  tally: StudyCounts,
  point: number,
  effect: MeanEstimate,
  rule: Conclusion["rule"],
): Pick<CurvePoint, "wrongSign" | "exaggeration" | "reason"> {
  const significant = tally.each[point];
  const undefinedAs = (reason: string) => ({ wrongSign: null, exaggeration: null, reason });
  if (rule === "equivalence") return undefinedAs("equivalence claims no sign or size");
  if (!isNonzero(effect)) return undefinedAs("the true effect cannot be told from 0");
  if (significant === 0) return undefinedAs("no study was significant");
  return {
    wrongSign: (effect.estimate > 0 ? significant - tally.positive[point] : tally.positive[point]) / significant,
    exaggeration: tally.magnitude[point] / significant / Math.abs(effect.estimate),
    reason: null,
  };
}

/** Whether the effect is clearly not 0. This is stricter than its 95% interval, because the effect is used as a divisor. */
export function isNonzero(effect: MeanEstimate): boolean {
  return Math.abs(effect.estimate) > effect.upper - effect.lower;
}

export interface AveragedPower extends Interval {
  power: number;
  se: number;
}

/**
 * Power averaged over two or more worlds, at each size. The worlds are a sample, so they are the units: the band is
 * Wilson's for as many independent studies as would give the same error, and never more than were run.
 */
export function averagedPower(worlds: readonly StudyCounts[]): AveragedPower[] {
  const studies = worlds.reduce((sum, tally) => sum + studyCount(tally), 0);
  const quantile = studentQuantile(0.975, worlds.length - 1);
  return worlds[0].sizes.map((_, point) => {
    const { mean: power, squaredError } = new RunningMean(worlds.map((tally) => powerAt(tally, point)));
    const variance = power * (1 - power);
    const worth = squaredError > 0 ? Math.min(studies, variance / squaredError) : studies;
    return { power, se: Math.sqrt(variance / worth), ...wilson(power, worth, quantile) };
  });
}
