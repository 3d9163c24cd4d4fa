import { average, sumOf } from "../../stats/sums.js";

/**
 * Satterthwaite's degrees of freedom for the jackknife variance of a mean over clusters of these sizes, worked out for
 * independent items as Bell and McCaffrey do. Equal clusters give one fewer than there are, and a few large ones give few.
 */
export function clusterDegrees(sizes: ArrayLike<number>): number {
  const held = Array.from(sizes).filter((size) => size > 0);
  if (held.length < 2) return Number.NaN;
  const total = sumOf(held);
  // A cluster's expected part in the variance is its size over that of the rest. The parts are correlated, since
  // every cluster is measured from the same mean, and `products` sums that over the pairs of clusters.
  let [parts, squares, products] = [0, 0, 0];
  for (const size of held) {
    const part = size / (total - size);
    parts += part;
    products += part * part * squares;
    squares += part * part;
  }
  return (parts * parts) / (squares + 2 * products);
}

/**
 * Satterthwaite's degrees of freedom for a jackknife variance, from the kurtosis of the left-out values.
 * Normal values give about one fewer than there are. If a few blocks carry most of the variance, it gives few.
 */
export function tailDegrees(leftOut: Float64Array): number {
  const count = leftOut.length;
  const centre = average(leftOut);
  let [second, fourth] = [0, 0];
  for (const value of leftOut) {
    const square = (value - centre) * (value - centre);
    second += square;
    fourth += square * square;
  }
  const degrees = 2 / (fourth / (second * second) - (count - 3) / (count * (count - 1)));
  return Math.min(degrees, count - 1);
}
