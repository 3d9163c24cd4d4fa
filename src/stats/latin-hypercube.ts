import type { UnitDesign } from "./sobol.js";

/** Along every dimension, each of `points` equal slices holds one point, at a random place in it. */
export function latinHypercube(points: number, dimensions: number, uniform: () => number): UnitDesign {
  const columns = Array.from({ length: dimensions }, () => {
    const column = new Float64Array(points);
    for (let slice = 0; slice < points; slice++) {
      const place = Math.floor(uniform() * (slice + 1));
      column[slice] = column[place];
      column[place] = (slice + uniform()) / points;
    }
    return column;
  });
  return (point, dimension) => columns[dimension][point];
}
