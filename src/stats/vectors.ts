export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] * b[k];
  return sum;
}

/** Adds `factor` times `source` to `target`. */
export function addTo(target: Float64Array, factor: number, source: ArrayLike<number>): void {
  for (let k = 0; k < target.length; k++) target[k] += factor * source[k];
}

/** A matrix, given by its rows, times a vector. */
export function times(rows: readonly ArrayLike<number>[], vector: ArrayLike<number>): Float64Array {
  const product = new Float64Array(rows.length);
  for (let k = 0; k < rows.length; k++) product[k] = dot(rows[k], vector);
  return product;
}

/** The largest absolute value. */
export function maxAbs(values: Float64Array): number {
  let most = 0;
  for (let k = 0; k < values.length; k++) most = Math.max(most, Math.abs(values[k]));
  return most;
}

/** The rows and columns of a square matrix that are at these places, in this order. */
export function submatrix(matrix: readonly (readonly number[])[], places: readonly number[]): number[][] {
  return places.map((row) => places.map((column) => matrix[row][column]));
}
