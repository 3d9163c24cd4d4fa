export function cumulativeShares(weights: number[]): Float64Array {
  let sum = 0;
  const totals = Float64Array.from(weights, (weight) => {
    sum += weight;
    return sum;
  });
  return totals.map((total) => total / sum);
}
