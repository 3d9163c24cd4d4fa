export function sumOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let k = 0; k < values.length; k++) sum += values[k];
  return sum;
}

export function average(values: ArrayLike<number>): number {
  return sumOf(values) / values.length;
}

export function cumulativeShares(weights: number[]): Float64Array {
  let sum = 0;
  const totals = Float64Array.from(weights, (weight) => {
    sum += weight;
    return sum;
  });
  return totals.map((total) => total / sum);
}

/** The sum of products over the ordered pairs of different places. */
export function pairProducts(values: readonly number[]): number {
  return sumOf(values) ** 2 - values.reduce((sum, value) => sum + value * value, 0);
}

/** Each value less the mean of all. */
export function deviationsOf(values: readonly number[]): number[] {
  const mean = average(values);
  return values.map((value) => value - mean);
}
