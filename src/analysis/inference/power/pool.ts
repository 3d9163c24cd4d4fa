import { maximise, type NewtonStep } from "../../../stats/newton.js";
import { sumOf } from "../../../stats/sums.js";
import { information } from "../../../stats/symmetric.js";
import { dot, maxAbs } from "../../../stats/vectors.js";

/** The different rows that a study can have, and how likely each is. A row holds every hypothesis's outcome in every arm. */
export interface Pool {
  readonly rows: readonly (readonly number[])[];
  readonly weights: readonly number[];
  /** The mean cost of a row. */
  readonly cost: number;
}

/** A number read from a row; NaN where it is undefined. */
export type Feature = (row: readonly number[]) => number;

export interface Aim {
  readonly of: Feature;
  readonly mean: number;
}

/** Keeps the search finite where the aims repeat each other or cannot all be met. It moves a mean by about 1e-9. */
const RIDGE = 1e-9;
/** No row is ruled out for good, so that a later tilt can bring it back. */
const LEAST_WEIGHT = 1e-12;

/** Adds up pools whose weights are counts. Equal rows become one. */
export function mergedPools(parts: readonly Pool[]): Pool {
  const merged = new Map<string, { row: readonly number[]; weight: number }>();
  for (const { rows, weights } of parts) {
    rows.forEach((row, k) => {
      const entry = merged.get(row.join()) ?? { row, weight: 0 };
      merged.set(row.join(), entry);
      entry.weight += weights[k];
    });
  }
  const entries = [...merged.values()];
  const counts = parts.map(({ weights }) => sumOf(weights));
  const costs = parts.map(({ cost }) => cost);
  return {
    rows: entries.map(({ row }) => row),
    weights: entries.map(({ weight }) => weight),
    cost: dot(counts, costs) / sumOf(counts),
  };
}

/** At most so many rows, taken at even steps through the weights. */
export function thinnedPool(pool: Pool, most: number): Pool {
  if (pool.rows.length <= most) return pool;
  const step = sumOf(pool.weights) / most;
  let reached = step / 2;
  const taken = pool.weights.map((weight) => {
    const before = Math.floor(reached / step);
    reached += weight;
    return Math.floor(reached / step) - before;
  });
  return { ...pool, rows: pool.rows.filter((_, k) => taken[k] > 0), weights: taken.filter((times) => times > 0) };
}

/** Over the rows in which it is defined. */
export function meanIn({ rows, weights }: Pool, of: Feature): number {
  let [sum, total] = [0, 0];
  for (let k = 0; k < rows.length; k++) {
    const value = of(rows[k]);
    if (Number.isNaN(value)) continue;
    sum += weights[k] * value;
    total += weights[k];
  }
  return sum / total;
}

/**
 * The same rows, reweighted as little as possible to have these means: exponential tilting, which is nearest in
 * relative entropy. Outcomes stay 0 or 1, and independent arms stay independent. Aims out of reach are approached.
 */
export function tilted(pool: Pool, aims: readonly Aim[]): Pool {
  if (aims.length === 0) return pool;
  const columns = aims.map(({ of, mean }) => Float64Array.from(pool.rows, (row) => of(row) - mean || 0));
  const weights = new Float64Array(pool.rows.length);
  const slopes = new Float64Array(aims.length);
  const value = (point: Float64Array): number => {
    weights.set(
      pool.weights.map((own, k) => columns.reduce((sum, column, at) => sum + point[at] * column[k], Math.log(own))),
    );
    const top = weights.reduce((most, own) => Math.max(most, own));
    for (let k = 0; k < weights.length; k++) weights[k] = Math.exp(weights[k] - top);
    const total = sumOf(weights);
    for (let k = 0; k < weights.length; k++) weights[k] /= total;
    return -top - Math.log(total) - (RIDGE * dot(point, point)) / 2;
  };
  const step = (): NewtonStep | null => {
    const misses = columns.map((column) => dot(weights, column));
    const gradient = slopes.map((slope, at) => -misses[at] - RIDGE * slope);
    const centred = columns.map((column, at) => column.map((own) => own - misses[at]));
    const move = information(centred, weights, { ridge: RIDGE })?.solve(gradient.slice());
    return move ? { step: move, move: maxAbs(move), converged: maxAbs(gradient) < 1e-9 } : null;
  };
  maximise({ value, step }, slopes);
  return { ...pool, weights: Array.from(weights, (weight) => Math.max(weight, LEAST_WEIGHT)) };
}

/** The same rows, with a constant added to each column. */
export function shifted(pool: Pool, by: readonly number[]): Pool {
  return by.some(Boolean) ? { ...pool, rows: pool.rows.map((row) => row.map((value, at) => value + by[at])) } : pool;
}
