import { sobol, type UnitDesign } from "./sobol.js";

/** The design is this many independent scrambles, one after another. Their spread gives its error. */
export const SCRAMBLES = 8;

/** Each base point takes A, B, and for each dimension A with that coordinate from B, in this order. */
export function runsPerPoint(dimensions: number): number {
  return dimensions + 2;
}

/** Saltelli's design for sensitivity indices, on `points` base points: a multiple of `SCRAMBLES`. */
export function saltelli(points: number, dimensions: number, uniform: () => number): UnitDesign {
  const scrambles = Array.from({ length: SCRAMBLES }, () => sobol(2 * dimensions, uniform));
  const [runs, each] = [runsPerPoint(dimensions), points / SCRAMBLES];
  return (index, dimension) => {
    const [point, run] = [Math.floor(index / runs), index % runs];
    const fromB = run === 1 || run === dimension + 2;
    return scrambles[Math.floor(point / each)](point % each, fromB ? dimensions + dimension : dimension);
  };
}
