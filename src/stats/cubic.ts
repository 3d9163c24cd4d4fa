/** The four grid points around a position, with their weights in cubic interpolation. */
export interface Stencil {
  readonly first: number;
  readonly weights: readonly number[];
}

/** On a grid of the points 0 to `last`. A position outside the grid is clamped to it. */
export function stencilAt(position: number, last: number): Stencil {
  const inside = Math.min(Math.max(position, 0), last);
  const second = Math.min(Math.max(Math.floor(inside), 1), last - 2);
  const t = inside - second;
  return {
    first: second - 1,
    weights: [
      (-t * (t - 1) * (t - 2)) / 6,
      ((t + 1) * (t - 1) * (t - 2)) / 2,
      (-(t + 1) * t * (t - 2)) / 2,
      ((t + 1) * t * (t - 1)) / 6,
    ],
  };
}

/** The value at a position on a grid of the points 0 to `last`, by cubic interpolation. */
export function interpolate(position: number, last: number, valueAt: (point: number) => number): number {
  const { first, weights } = stencilAt(position, last);
  return weights.reduce((sum, weight, k) => sum + weight * valueAt(first + k), 0);
}

/** Interpolates an even function, such as one of a standard deviation, by mirroring the grid at 0. */
export function interpolateEven(position: number, last: number, valueAt: (point: number) => number): number {
  if (Number.isInteger(position)) return valueAt(position);
  return interpolate(position + 1, last + 1, (point) => valueAt(Math.abs(point - 1)));
}
