const BITS = 30;

/**
 * Per dimension after the first: a primitive polynomial's bits, then the first direction numbers. They are those of
 * S. Joe and F. Y. Kuo (2008), as SciPy carries them.
 */
const DIRECTIONS = `
  3 1, 7 1 3, 11 1 3 1, 13 1 1 1, 19 1 1 3 3, 25 1 3 5 13, 37 1 1 5 5 17, 41 1 1 5 5 5, 47 1 1 7 11 19, 55 1 1 5 1 1,
  59 1 1 1 3 11, 61 1 3 5 5 31, 67 1 3 3 9 7 49, 91 1 1 1 15 21 21, 97 1 3 1 13 27 49, 103 1 1 1 15 7 5,
  109 1 3 1 15 13 25, 115 1 1 5 5 19 61, 131 1 3 7 11 23 15 103, 137 1 3 7 13 13 15 69, 143 1 1 3 13 7 35 63,
  145 1 3 5 9 1 25 53, 157 1 3 1 13 9 35 107, 167 1 3 1 5 27 61 31, 171 1 1 5 11 19 41 61, 185 1 3 5 3 3 13 69,
  191 1 1 7 13 1 19 1, 193 1 3 7 5 13 19 59, 203 1 1 3 9 25 29 41, 211 1 3 5 13 23 1 55, 213 1 3 7 3 13 59 17,
  229 1 3 1 3 5 53 69, 239 1 1 5 5 23 33 13, 241 1 1 7 7 1 61 123, 247 1 1 7 9 13 61 49, 253 1 3 3 5 3 55 33,
  285 1 3 1 15 31 13 49 245, 299 1 3 5 15 31 59 63 97, 301 1 3 1 11 11 11 77 249`.split(",");

export const SOBOL_DIMENSIONS = DIRECTIONS.length + 1;

/** A design in the unit cube: one coordinate of one of its points. */
export type UnitDesign = (point: number, dimension: number) => number;

/** Sobol's sequence in Gray-code order. Given a stream, it gets a random linear scramble and digital shift. */
export function sobol(dimensions: number, uniform?: () => number): UnitDesign {
  const columns = Array.from({ length: dimensions }, (_, dimension) => {
    const directions = directionsOf(dimension);
    if (!uniform) return { directions, shift: 0 };
    // Each digit changes only itself and finer ones, which keeps the points' balance.
    const images = directions.map((_, bit) => (1 << bit) | Math.floor(uniform() * (1 << bit)));
    return { directions: directions.map((bits) => combine(images, bits)), shift: Math.floor(uniform() * 2 ** BITS) };
  });
  return (point, dimension) => {
    const { directions, shift } = columns[dimension];
    return (shift ^ combine(directions, point ^ (point >> 1))) / 2 ** BITS;
  };
}

/** The exclusive or of the vectors that `bits` chooses. */
function combine(vectors: readonly number[], bits: number): number {
  let sum = 0;
  for (let k = 0; bits >> k > 0; k++) if ((bits >> k) & 1) sum ^= vectors[k];
  return sum;
}

function directionsOf(dimension: number): number[] {
  if (dimension === 0) return Array.from({ length: BITS }, (_, k) => 1 << (BITS - 1 - k));
  const [polynomial, ...odd] = DIRECTIONS[dimension - 1].trim().split(" ").map(Number);
  const degree = odd.length;
  for (let k = degree; k < BITS; k++) {
    let next = odd[k - degree];
    for (let back = 1; back <= degree; back++) if ((polynomial >> (degree - back)) & 1) next ^= odd[k - back] << back;
    odd.push(next);
  }
  return odd.map((value, k) => value << (BITS - 1 - k));
}
