const STEPS = 128;
const REACH = 40;
const table = Float64Array.from({ length: REACH * STEPS + 1 }, (_, k) => Math.exp(-k / STEPS));

/** e^(−gap) for gap ≥ 0, within 10⁻¹⁴ and several times faster than `Math.exp`. */
function decay(gap: number): number {
  if (!(gap < REACH)) return Math.exp(-gap);
  const step = (gap * STEPS + 0.5) | 0;
  const rest = step * (1 / STEPS) - gap;
  const square = rest * rest;
  return table[step] * (1 + rest + square * (0.5 + rest * (1 / 6) + square * (1 / 24)));
}

/** Turns the log-odds that start at `from` into probabilities, as many as `out` holds. */
export function softmax(logOdds: Float64Array, from: number, out: Float64Array): void {
  const count = out.length;
  let top = logOdds[from];
  for (let k = 1; k < count; k++) if (logOdds[from + k] > top) top = logOdds[from + k];
  let total = 0;
  for (let k = 0; k < count; k++) {
    out[k] = decay(top - logOdds[from + k]);
    total += out[k];
  }
  for (let k = 0; k < count; k++) out[k] /= total;
}
