import type { Estimate, Quantity } from "../measures/measure.js";
import { type Interval, studentQuantile, wilson } from "../stats/interval.js";

export function totalOf(blocks: readonly Float64Array[]): Float64Array {
  const total = new Float64Array(blocks[0].length);
  for (const block of blocks) for (let k = 0; k < total.length; k++) total[k] += block[k];
  return total;
}

/**
 * Each quantity on the pooled sums, with its error by a jackknife that leaves out one block at a time.
 * Blocks must be independent of each other; what is inside a block need not be.
 */
export function estimateAll(quantities: readonly Quantity[], blocks: readonly Float64Array[]): Estimate[] {
  const total = totalOf(blocks);
  const rest = new Float64Array(total.length);
  const without = quantities.map(() => new Float64Array(blocks.length));
  blocks.forEach((block, left) => {
    for (let k = 0; k < total.length; k++) rest[k] = total[k] - block[k];
    for (let k = 0; k < quantities.length; k++) without[k][left] = quantities[k].value(rest);
  });
  const quantile = blocks.length > 1 ? studentQuantile(0.975, blocks.length - 1) : Number.NaN;
  return quantities.map((quantity, k): Estimate => {
    const raw = quantity.value(total);
    const none = { se: null, lower: null, upper: null };
    if (!Number.isFinite(raw)) return { estimate: null, ...none, reason: quantity.reason ?? "it is undefined here" };
    const estimate = Math.min(quantity.range[1], Math.max(quantity.range[0], raw));
    const se = jackknifeError(without[k]);
    if (Number.isFinite(se)) return { estimate, se, ...intervalOf(quantity, total, estimate, se, quantile) };
    return { estimate, ...none, reason: "its error needs more than one replicate in which it is defined" };
  });
}

export function jackknifeError(leftOut: Float64Array): number {
  const count = leftOut.length;
  const centre = leftOut.reduce((sum, value) => sum + value, 0) / count;
  const error = Math.sqrt((leftOut.reduce((sum, value) => sum + (value - centre) ** 2, 0) * (count - 1)) / count);
  if (count < 2) return Number.NaN;
  // Rounding makes a constant seem to vary.
  return error < 1e-12 * Math.max(1, Math.abs(centre)) ? 0 : error;
}

function intervalOf(quantity: Quantity, total: Float64Array, estimate: number, se: number, quantile: number): Interval {
  const [least, most] = quantity.range;
  const width = most - least;
  const share = (estimate - least) / width;
  const variance = share * (1 - share);
  // A bounded value is treated as a share of as many independent trials as would give its error (Korn and Graubard).
  const trials = se > 0 && variance > 0 ? variance / (se / width) ** 2 : quantity.trials?.(total);
  let { lower, upper } = { lower: estimate - quantile * se, upper: estimate + quantile * se };
  if (Number.isFinite(width) && trials) {
    const scaled = wilson(share, trials, quantile);
    lower = least + width * scaled.lower;
    upper = least + width * scaled.upper;
  }
  lower -= quantity.bias?.(total) ?? 0;
  return { lower: Math.max(least, Math.min(estimate, lower)), upper: Math.min(most, Math.max(estimate, upper)) };
}
