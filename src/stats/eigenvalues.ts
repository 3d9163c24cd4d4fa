/**
 * The eigenvalues of a symmetric matrix, in no order. It reads the lower triangle, row by row, and overwrites it.
 * ml-matrix always finds the vectors too, which is too slow for a jackknife in every round.
 */
export function symmetricEigenvalues(rows: Float64Array[]): Float64Array {
  const beside = new Float64Array(rows.length);
  for (let last = rows.length - 1; last > 0; last--) beside[last - 1] = reflect(rows, last);
  const diagonal = new Float64Array(rows.length).map((_, k) => rows[k][k]);
  for (let first = 0; first < rows.length; first++) {
    for (let sweeps = 0; sweeps < 60; sweeps++) {
      let end = first;
      while (Math.abs(beside[end]) > 1e-15 * (1 + Math.abs(diagonal[end]))) end++;
      if (end === first) break;
      sweep(diagonal, beside, first, end);
    }
  }
  return diagonal;
}

/** Householder's reflection, which clears row `last` up to the entry beside the diagonal. Returns that entry. */
function reflect(rows: Float64Array[], last: number): number {
  const axis = rows[last];
  let squares = 0;
  for (let k = 0; k < last; k++) squares += axis[k] * axis[k];
  if (last === 1 || squares < 1e-40) return axis[last - 1];
  const entry = axis[last - 1] > 0 ? -Math.sqrt(squares) : Math.sqrt(squares);
  const half = squares - axis[last - 1] * entry;
  axis[last - 1] -= entry;

  const image = new Float64Array(last);
  for (let i = 0; i < last; i++) {
    const row = rows[i];
    const own = axis[i];
    let sum = row[i] * own;
    for (let j = 0; j < i; j++) {
      sum += row[j] * axis[j];
      image[j] += row[j] * own;
    }
    image[i] = sum;
  }
  let along = 0;
  for (let k = 0; k < last; k++) along += image[k] * axis[k];
  for (let i = 0; i < last; i++) {
    const row = rows[i];
    const own = axis[i];
    const moved = (image[i] - (along / (2 * half)) * own) / half;
    image[i] = moved;
    for (let j = 0; j <= i; j++) row[j] -= own * image[j] + moved * axis[j];
  }
  return entry;
}

/** One step of the QL method with Wilkinson's shift, on the tridiagonal block from `first` to `end`. */
function sweep(diagonal: Float64Array, beside: Float64Array, first: number, end: number): void {
  const slope = (diagonal[first + 1] - diagonal[first]) / (2 * beside[first]);
  const root = Math.sqrt(slope * slope + 1);
  let bulge = diagonal[end] - diagonal[first] + beside[first] / (slope < 0 ? slope - root : slope + root);
  let sine = 1;
  let cosine = 1;
  let moved = 0;
  for (let k = end - 1; k >= first; k--) {
    const across = sine * beside[k];
    const kept = cosine * beside[k];
    const length = Math.sqrt(across * across + bulge * bulge);
    beside[k + 1] = length;
    if (length === 0) {
      diagonal[k + 1] -= moved;
      beside[end] = 0;
      return;
    }
    sine = across / length;
    cosine = bulge / length;
    const lower = diagonal[k + 1] - moved;
    const turn = (diagonal[k] - lower) * sine + 2 * cosine * kept;
    moved = sine * turn;
    diagonal[k + 1] = lower + moved;
    bulge = cosine * turn - kept;
  }
  diagonal[first] -= moved;
  beside[first] = bulge;
  beside[end] = 0;
}
