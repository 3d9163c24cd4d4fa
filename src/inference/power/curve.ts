import { type Interval, studentQuantile, wilson } from "../../stats/interval.js";
import { RunningMean } from "../../stats/running-mean.js";
import { powerAt, rejections, studyCount, type Tally } from "./tally.js";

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

/** A function of the arms' means, averaged over all studies, which are the independent units. */
export function meanOverStudies(tally: Tally, value: (armMeans: readonly number[]) => number): MeanEstimate {
  const running = new RunningMean();
  for (const means of tally.armMeans) running.add(value(means));
  const se = Math.sqrt(running.squaredError);
  const half = se * studentQuantile(0.975, running.count - 1);
  return { estimate: running.mean, se, lower: running.mean - half, upper: running.mean + half };
}

/** The curve at one of the tally's sizes. Power counts significant results of either sign. */
export function curvePoint(tally: Tally, size: number, effect: MeanEstimate): CurvePoint {
  const point = tally.sizes.indexOf(size);
  const simulations = studyCount(tally);
  const power = powerAt(tally, point);
  const se = Math.sqrt((power * (1 - power)) / simulations);
  const failed = tally.failed[point];
  return { size, power, se, ...wilson(power, simulations), simulations, failed, ...distortion(tally, point, effect) };
}

function distortion(
  tally: Tally,
  point: number,
  effect: MeanEstimate,
): Pick<CurvePoint, "wrongSign" | "exaggeration" | "reason"> {
  const significant = rejections(tally, point);
  const undefinedAs = (reason: string) => ({ wrongSign: null, exaggeration: null, reason });
  if (!isNonzero(effect)) return undefinedAs("the true effect cannot be told from 0");
  if (significant === 0) return undefinedAs("no study was significant");
  return {
    wrongSign: (effect.estimate > 0 ? tally.negative : tally.positive)[point] / significant,
    exaggeration: tally.magnitude[point] / significant / Math.abs(effect.estimate),
    reason: null,
  };
}

/** Stricter than the 95% interval, because the effect is about to be divided by. */
export function isNonzero(effect: MeanEstimate): boolean {
  return Math.abs(effect.estimate) > effect.upper - effect.lower;
}
