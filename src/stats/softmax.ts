/** e^(−gap) for gap ≥ 0, within 10⁻¹⁴ and several times faster than `Math.exp`. */
const decay = tabulatedDecay(128, 40);

/** The table is a constant of a closure, which V8 reads fastest. A bundler would turn a module's into a variable. */
function tabulatedDecay(steps: number, reach: number): (gap: number) => number {
  const table = Float64Array.from({ length: reach * steps + 1 }, (_, k) => Math.exp(-k / steps));
  const width = 1 / steps;
  return (gap) => {
    if (!(gap < reach)) return Math.exp(-gap);
    const step = (gap * steps + 0.5) | 0;
    const rest = step * width - gap;
    const square = rest * rest;
    return table[step] * (1 + rest + square * (0.5 + rest * (1 / 6) + square * (1 / 24)));
  };
}

/**
 * Writes the odds of each option against the likeliest, from the log-odds that start at `from`, and returns their sum.
 * A right `guess` at the likeliest spares a search, whose branches the processor cannot predict.
 */
export function relativeOdds(logOdds: Float64Array, from: number, guess: number, out: Float64Array): number {
  const top = logOdds[from + guess];
  let total = 0;
  for (let k = 0, count = out.length | 0; k < count; k++) {
    const gap = top - logOdds[from + k];
    if (gap < 0) return relativeOdds(logOdds, from, likeliest(logOdds, from, count), out);
    const odds = decay(gap);
    out[k] = odds;
    total += odds;
  }
  return total;
}

function likeliest(logOdds: Float64Array, from: number, count: number): number {
  let best = 0;
  for (let k = 1; k < count; k++) if (logOdds[from + k] > logOdds[from + best]) best = k;
  return best;
}

/** Turns the log-odds that start at `from` into probabilities, as many as `out` holds. */
export function softmax(logOdds: Float64Array, from: number, out: Float64Array): void {
  const total = relativeOdds(logOdds, from, likeliest(logOdds, from, out.length), out);
  for (let k = 0; k < out.length; k++) out[k] /= total;
}

/** The odds against the likeliest, which has the log-odds `top`, and their sum. Fits use it, since it is exact and `relativeOdds` is not. */
export function oddsOf(logOdds: readonly number[]): { top: number; odds: number[]; sum: number } {
  const top = Math.max(...logOdds);
  const odds = logOdds.map((own) => Math.exp(own - top));
  return { top, odds, sum: odds.reduce((all, own) => all + own) };
}
