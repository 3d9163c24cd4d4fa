import type { Draw } from "../kernel/key.js";

/** The position of the largest of `count` values that start at `from`. Draw `index` breaks a tie evenly. */
export function argmax(values: Float64Array, from: number, count: number, draw: Draw, index: number): number {
  let best = 0;
  let equals = 0;
  // Arithmetic in place of branches: which option leads is a coin toss that the processor cannot predict.
  for (let k = 1; k < count; k++) {
    const value = values[from + k];
    const top = values[from + best];
    equals |= +(value === top);
    best += (k - best) & -+(value > top);
  }
  return equals === 0 ? best : breakTie(values, from, count, best, draw, index);
}

function breakTie(values: Float64Array, from: number, count: number, best: number, draw: Draw, index: number): number {
  const top = values[from + best];
  let tied = 0;
  for (let k = best; k < count; k++) tied += +(values[from + k] === top);
  if (tied < 2) return best;
  let chosen = best;
  for (let skip = (draw.uniform(index) * tied) | 0; skip > 0; skip -= +(values[from + chosen] === top)) chosen++;
  return chosen;
}
