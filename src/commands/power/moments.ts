import { isDeepStrictEqual } from "node:util";
import { type Aim, type Feature, meanIn, type Pool, shifted, tilted } from "../../analysis/inference/power/pool.js";
import type { Experiment } from "../../experiment/studies.js";
import { sumOf } from "../../stats/sums.js";

/** A mean counts as reached within this much. */
const SLACK = 1e-4;
/** The rate of a rare event is about its variance, and must be met to this share of it. */
const RARE_SLACK = 2e-3;
const ROUNDING = 1e-7;

/** What power depends on, for one hypothesis: each arm's mean, and the mean square of a row's contrast. */
export interface Moments<Value = number> {
  readonly arms: readonly Value[];
  readonly square: Value;
}

export function mapMoments<From, To>(moments: Moments<From>, change: (value: From, at: number) => To): Moments<To> {
  return { arms: moments.arms.map(change), square: change(moments.square, moments.arms.length) };
}

/** The moment at one position: an arm's, or after the last arm the square's. */
export function momentAt<Value>({ arms, square }: Moments<Value>, at: number): Value {
  return at < arms.length ? arms[at] : square;
}

function weighted({ arms }: Experiment, k: number, weights: readonly number[]): Feature {
  return (row) => weights.reduce((sum, weight, arm) => sum + (weight && weight * row[k * arms.length + arm]), 0);
}

export function contrastOf(experiment: Experiment, k: number): Feature {
  return weighted(experiment, k, experiment.hypotheses[k].design.weights);
}

export function featuresOf(experiment: Experiment, k: number): Moments<Feature> {
  const { arms } = experiment;
  const contrast = contrastOf(experiment, k);
  return { arms: arms.map((_, arm) => (row) => row[k * arms.length + arm]), square: (row) => contrast(row) ** 2 };
}

export function momentsIn(pool: Pool, experiment: Experiment): Moments[] {
  return experiment.hypotheses.map((_, k) => mapMoments(featuresOf(experiment, k), (of) => meanIn(pool, of)));
}

/** Whether the tested arms of a hypothesis all have the same value of `key`. */
export function testedShare({ arms, hypotheses }: Experiment, k: number, key: "item" | "response"): boolean {
  return new Set(arms.filter((_, arm) => hypotheses[k].design.weights[arm]).map(({ keys }) => keys[key])).size === 1;
}

function meets(pool: Pool, aims: readonly Aim[]): boolean {
  return aims.every(({ of, mean }) => {
    const miss = Math.abs(meanIn(pool, of) - mean);
    const variance = meanIn(pool, (row) => (of(row) - mean) ** 2);
    return miss < Math.min(SLACK * Math.max(1, Math.abs(mean)), ROUNDING + RARE_SLACK * variance);
  });
}

/**
 * The pool with these moments. Rows of outcomes that are 0 or 1 are reweighted, and other outcomes are shifted. The
 * square is matched only where arms share their answers, which is when a log can show it.
 */
export function withMoments(pool: Pool, experiment: Experiment, wanted: readonly Moments[]): Pool {
  const [means, squares]: Aim[][] = [[], []];
  for (const [k, { design }] of experiment.hypotheses.entries()) {
    const { arms, square } = mapMoments(featuresOf(experiment, k), (of, at) => ({ of, mean: momentAt(wanted[k], at) }));
    if (!design.binary) continue;
    means.push(...arms.filter(({ mean }) => Number.isFinite(mean)));
    if (testedShare(experiment, k, "response") && Number.isFinite(square.mean)) squares.push(square);
  }
  // Where both cannot be had, the means come first.
  const withSquares = tilted(pool, [...means, ...squares]);
  const reweighted = meets(withSquares, means) ? withSquares : tilted(pool, means);
  const gaps = momentsIn(reweighted, experiment).flatMap(({ arms }, k) =>
    arms.map((mean, arm) => (experiment.hypotheses[k].design.binary ? 0 : wanted[k].arms[arm] - mean || 0)),
  );
  return shifted(reweighted, gaps);
}

/**
 * The pool in which hypotheses have these contrasts; undefined if it cannot have them. The control keeps its level. Arms
 * that share items also disagree at least as often as they did, since a smaller effect would otherwise look easier to find.
 */
export function withEffects(
  pool: Pool,
  experiment: Experiment,
  effects: readonly (number | undefined)[],
): Pool | undefined {
  const { hypotheses } = experiment;
  const set = [...effects.keys()].filter((k) => effects[k] !== undefined);
  if (set.length === 0) return pool;
  const contrasts = set.map((k): Aim => ({ of: contrastOf(experiment, k), mean: effects[k] ?? 0 }));
  const kept = (of: Feature): Aim => ({ of, mean: meanIn(pool, of) });

  const binary = set.filter((k) => hypotheses[k].design.binary);
  const hasGaps = pool.rows.some((row) => row.some(Number.isNaN));
  const controls = binary.slice(0, 1).flatMap((k) => {
    const side = (sign: number): Feature =>
      weighted(
        experiment,
        k,
        hypotheses[k].design.weights.map((weight) => Math.max(0, sign * weight)),
      );
    const control = kept(side(-1));
    if (!hasGaps || testedShare(experiment, k, "item")) return [control];
    // The contrast reads only whole rows, but a test of arms apart also uses those in which the other arm has no outcome.
    return [control, { of: side(1), mean: control.mean + (effects[k] ?? 0) }];
  });
  const aims = [...contrasts.filter((_, at) => binary.includes(set[at])), ...controls];
  let moved = tilted(pool, aims);
  if (!meets(moved, aims)) return undefined;
  const squares = binary
    .filter((k) => testedShare(experiment, k, "item"))
    .map((k) => kept(featuresOf(experiment, k).square))
    .filter(({ of, mean }) => meanIn(moved, of) < mean);
  const disagreeing = squares.length > 0 ? tilted(pool, [...aims, ...squares]) : moved;
  if (meets(disagreeing, aims)) moved = disagreeing;

  for (const [at, k] of set.entries()) {
    const { design, outcome } = hypotheses[k];
    if (design.binary) continue;
    // Moving each arm in proportion to its weight leaves alone the contrasts that are orthogonal to this one.
    const { weights } = design;
    const step = (contrasts[at].mean - meanIn(moved, contrasts[at].of)) / sumOf(weights.map((weight) => weight ** 2));
    const level = weights.some((weight) => weight < 0) && sumOf(weights) === 0 ? Math.min(...weights) : 0;
    const by = hypotheses.flatMap((other) =>
      weights.map((weight) => (isDeepStrictEqual(other.outcome, outcome) ? step * (weight - level) : 0)),
    );
    moved = shifted(moved, by);
  }
  return meets(moved, contrasts) ? moved : undefined;
}
