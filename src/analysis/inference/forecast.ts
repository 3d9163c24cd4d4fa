import { clamp } from "../../stats/clamp.js";
import { studentQuantile } from "../../stats/interval.js";
import { average } from "../../stats/sums.js";
import { dot } from "../../stats/vectors.js";
import type { Estimate, Quantity } from "../measures/measure.js";

/** A value from the whole pilot, and from each resample of it. */
interface Resampled {
  readonly estimate: number;
  readonly draws: readonly number[];
}

/** The same value in the nearest arm that the log shows: in the log, and in the model of that arm. */
export interface Miss {
  readonly log: Resampled & { /** Without each group of units in turn. */ readonly leftOut: readonly number[] };
  readonly model: Resampled;
  readonly range: Quantity["range"];
}

/**
 * A forecast's error from the sampling of the pilot, as terms whose squares add up to its variance. Forecasts from one
 * pilot have matching terms, so the error of a difference is the difference of the errors.
 */
interface PilotError {
  /** One for each group of the log's units. */
  readonly ofLog: readonly number[];
  /** One for each refit: what the log's own value does not explain. */
  readonly ofDraws: readonly number[];
}

export interface Forecast extends Resampled {
  readonly error: PilotError;
  /** How far it moves when the log's value moves by 1. */
  readonly slope: number;
}

/** A value of the model, moved as `model` must be to become `log`. A bounded value moves less near its bounds, and so stays within them. */
function corrected(value: number, model: number, log: number, [least, most]: Quantity["range"]): number {
  if (value === model) return log;
  if (!Number.isFinite(most - least)) return clamp(value + log - model, least, most);
  const end = value < model ? least : most;
  return end + ((value - end) * (log - end)) / (model - end);
}

/** Deviations from the mean. A value that is undefined in some resample counts as not deviating there. */
function centred(values: readonly number[]): number[] {
  const mean = average(values.filter(Number.isFinite));
  return values.map((value) => (Number.isFinite(value) ? value - mean : 0));
}

/**
 * The model's value, corrected by its miss, with the pilot's error. A few dozen refits measure that error only roughly.
 * So the part that follows the log's own value is taken from the log's jackknife, and only the rest from the refits.
 */
export function forecastOf(model: Resampled, miss?: Miss): Forecast {
  const estimate = miss
    ? corrected(model.estimate, miss.model.estimate, miss.log.estimate, miss.range)
    : model.estimate;
  const paired = miss?.log.draws.length === model.draws.length && model.draws.length > 2;
  const values = model.draws.map((value, k) =>
    paired ? corrected(value, miss.model.draws[k], miss.log.draws[k], miss.range) : value,
  );
  const deviations = centred(values);
  const ofLog = paired ? centred(miss.log.draws) : deviations.map(() => 0);
  const variation = dot(ofLog, ofLog);
  const slope = variation > 1e-18 ? dot(ofLog, deviations) / variation : Number(miss !== undefined);
  const degrees = Math.max(1, values.filter(Number.isFinite).length - 1 - Number(paired));
  const groups = miss?.log.leftOut.length ?? 1;
  return {
    estimate,
    draws: deviations.map((deviation) => estimate + deviation),
    slope,
    error: {
      ofLog: centred(miss?.log.leftOut ?? []).map((own) => -slope * own * Math.sqrt((groups - 1) / groups)),
      ofDraws: deviations.map((deviation, k) => (deviation - slope * ofLog[k]) / Math.sqrt(degrees)),
    },
  };
}

/** A weighted sum of forecasts from one pilot. */
export function weightedSum(weights: readonly number[], forecasts: readonly Forecast[]): Forecast {
  const total = (of: (forecast: Forecast) => readonly number[]): number[] => {
    const lists = forecasts.map(of);
    const length = Math.max(...lists.map((list) => list.length));
    return Array.from({ length }, (_, at) =>
      lists.reduce((sum, list, k) => sum + (weights[k] && weights[k] * (list[at] ?? 0)), 0),
    );
  };
  const [estimate] = total((forecast) => [forecast.estimate]);
  const moves = total((forecast) => forecast.draws.map((value) => value - forecast.estimate));
  return {
    estimate,
    draws: moves.map((move) => estimate + move),
    slope: 0,
    error: { ofLog: total(({ error }) => error.ofLog), ofDraws: total(({ error }) => error.ofDraws) },
  };
}

/** The standard error, and its degrees of freedom by Satterthwaite's rule. */
export function spreadOf({ ofLog, ofDraws }: PilotError): { se: number; degrees: number } {
  const parts = [ofLog, ofDraws].map((terms) => ({
    variance: dot(terms, terms),
    degrees: Math.max(1, terms.length - 1),
  }));
  const variance = parts[0].variance + parts[1].variance;
  const squares = parts.reduce((sum, part) => sum + part.variance ** 2 / part.degrees, 0);
  return { se: Math.sqrt(variance), degrees: squares > 0 ? variance ** 2 / squares : Number.POSITIVE_INFINITY };
}

function halfWidth(error: PilotError): number {
  const { se, degrees } = spreadOf(error);
  return studentQuantile(0.975, degrees) * se;
}

/** What more is known of a forecast's interval. */
interface Shape {
  readonly range?: Quantity["range"];
  /** The log's own interval, which is skewed near a bound and does not collapse at one. */
  readonly log?: Estimate;
  /** Set if the simulation's error cancels out of the forecast. */
  readonly exact?: boolean;
}

/** The forecast with a 95% interval for both errors: the pilot's, and that of the `simulated` value. */
export function withBothErrors(simulated: Estimate, forecast: Forecast, { range, log, exact }: Shape = {}): Estimate {
  const { estimate, slope, error } = forecast;
  if (simulated.estimate === null || (simulated.se === null && !exact)) return { ...simulated, estimate };
  const reach = (own: Estimate, end: "lower" | "upper"): number => Math.abs((own[end] ?? 0) - (own.estimate ?? 0));
  const side = (end: "lower" | "upper", opposite: "lower" | "upper"): number =>
    Math.hypot(
      exact ? 0 : reach(simulated, end),
      log ? slope * reach(log, slope < 0 ? opposite : end) : 0,
      halfWidth(log ? { ...error, ofLog: [] } : error),
    );
  const [least, most] = range ?? [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  return {
    estimate,
    se: Math.hypot(exact ? 0 : (simulated.se ?? 0), spreadOf(error).se),
    lower: Math.max(Math.min(least, estimate), estimate - side("lower", "upper")),
    upper: Math.min(Math.max(most, estimate), estimate + side("upper", "lower")),
  };
}
