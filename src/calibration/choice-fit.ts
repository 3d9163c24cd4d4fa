import type { ChoiceWeights } from "../engine/updates/choice.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { clamp } from "../stats/clamp.js";
import { Symmetric } from "../stats/symmetric.js";
import { addTo, dot, times } from "../stats/vectors.js";
import { likeliestChoice, weightsFrom } from "./choice-likelihood.js";
import { type Course, loggedCourse } from "./course.js";

/** Where a debate ends, and how closely the fit is asked to end there. The vote is left out, so that it tests the fit. */
const AIMS = [
  { metric: "turnMemberAccuracy", tolerance: 0.003 },
  { metric: "unanimity", tolerance: 0.015 },
] as const;
const STEPS = 4;
/** The most that a weight is moved to measure its slope. */
const LONGEST_PROBE = 1;
/** The rule accepts no larger weights. */
const LIMIT = 100;

export interface ChoiceFit {
  readonly weights: ChoiceWeights;
  /** The weights of a resample: its own likeliest ones, moved as the fit's were. */
  refit(sample: readonly RecordedItem[]): ChoiceWeights;
}

const written = (weights: Float64Array): ChoiceWeights =>
  weightsFrom(weights.map((weight) => Math.round(100 * clamp(weight, -LIMIT, LIMIT)) / 100 + 0));

/**
 * Fits the rule `choice` to a log's debates. The likeliest weights describe single steps, and their small errors add up
 * over a debate: its agents end too seldom agreed. So they are moved as little as the likelihood allows, until the
 * debates that `play` simulates end as the log's did (Gauss–Newton steps, with the likelihood as the prior).
 */
export function fitChoice(
  items: readonly RecordedItem[],
  options: number,
  play: (weights: ChoiceWeights) => Course,
): ChoiceFit | undefined {
  const likeliest = likeliestChoice(items, options);
  if (!likeliest) return undefined;
  const { weights: start, covariance } = likeliest;
  const endOf = (course: Course): number[] => AIMS.map(({ metric }) => course.share(metric, -1) || 0);
  const wanted = endOf(loggedCourse(items, options));
  let reached = endOf(play(written(start)));
  const probes = covariance.map((row, k) => {
    const length = Math.min(LONGEST_PROBE, 2 * Math.sqrt(row[k]) + 0.05);
    const moved = endOf(play(written(start.with(k, start[k] + length))));
    return moved.map((value, aim) => (value - reached[aim]) / length);
  });
  const slopes = AIMS.map((_, aim) => probes.map((probe) => probe[aim]));
  const directions = slopes.map((slope) => times(covariance, slope));
  const system = Symmetric.dense(
    AIMS.length,
    (row, column) => dot(slopes[row], directions[column]) + (row === column ? AIMS[row].tolerance ** 2 : 0),
  );
  system.factor();

  // The search is over how far to go along each direction. A step that does not lower the misfit is halved.
  const at = (lengths: Float64Array): Float64Array => {
    const weights = start.slice();
    for (const [aim, direction] of directions.entries()) addTo(weights, lengths[aim], direction);
    return weights;
  };
  const misfit = (lengths: Float64Array, end: readonly number[]): number => {
    const move = at(lengths).map((weight, k) => weight - start[k]);
    const missed = AIMS.map(({ tolerance }, aim) => (end[aim] - wanted[aim]) / tolerance);
    return dot(lengths, times(slopes, move)) + dot(missed, missed);
  };
  let lengths = new Float64Array(AIMS.length);
  for (let step = 0, share = 1; step < STEPS; step++) {
    const gaps = lengths.map((length, aim) => wanted[aim] - reached[aim] - AIMS[aim].tolerance ** 2 * length);
    const change = system.solve(gaps);
    const tried = lengths.map((length, aim) => length + share * change[aim]);
    const end = endOf(play(written(at(tried))));
    if (misfit(tried, end) < misfit(lengths, reached)) [lengths, reached] = [tried, end];
    else share /= 2;
  }
  const weights = at(lengths);
  return {
    weights: written(weights),
    refit(sample): ChoiceWeights {
      const own = likeliestChoice(sample, options)?.weights ?? start;
      return written(weights.map((weight, k) => weight + own[k] - start[k]));
    },
  };
}
