const STEPS = [1, 1.1, 1.25, 1.4, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9];
const POWERS = [-4, -3, -2, -1, 0, 1, 2, 3];
const LARGEST = 1e4;

// Parsed, not multiplied, so that an edge is the very number a user would type.
const POSITIVE = [...POWERS.flatMap((power) => STEPS.map((step) => Number(`${step}e${power}`))), LARGEST];

/** The lower edges of bins of round numbers, equally fine at every scale from 10⁻⁴ to 10⁴. */
export const EDGES = Float64Array.from([
  Number.NEGATIVE_INFINITY,
  ...POSITIVE.map((edge) => -edge),
  0,
  ...POSITIVE,
]).sort();

/** The last bin whose edge `value` reaches. */
export function binOf(value: number): number {
  let bin = 0;
  for (let left = EDGES.length; left > 1; ) {
    const half = left >> 1;
    bin += half & -(value >= EDGES[bin + half]);
    left -= half;
  }
  return bin;
}

/** Where `value` lies in its bin, rising from 0 to 1. The two open-ended bins are squeezed to fit. */
export function placeIn(bin: number, value: number): number {
  if (bin === 0) return -LARGEST / value;
  if (bin === EDGES.length - 1) return 1 - LARGEST / value;
  return (value - EDGES[bin]) / (EDGES[bin + 1] - EDGES[bin]);
}
