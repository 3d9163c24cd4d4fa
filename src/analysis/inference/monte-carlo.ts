import { groupsOf } from "../../kernel/groups.js";
import { clamp } from "../../stats/clamp.js";
import { type Interval, studentQuantile, unvariedInterval, wilson } from "../../stats/interval.js";
import { average, sumOf } from "../../stats/sums.js";
import { addTo } from "../../stats/vectors.js";
import {
  type Estimate,
  type Finding,
  type History,
  isOutside,
  NO_ESTIMATE,
  type Quantity,
} from "../measures/measure.js";
import { clusterDegrees, tailDegrees } from "./degrees-of-freedom.js";

/** More blocks than this all give one value only if it cannot vary. */
const MOST_TIED_BY_CHANCE = 10;

export function totalOf(blocks: readonly Float64Array[]): Float64Array {
  const total = new Float64Array(blocks[0].length);
  for (const block of blocks) addTo(total, 1, block);
  return total;
}

/** Adds neighbouring blocks up into `groups` of about equal size. */
export function pooledInto(groups: number, blocks: readonly Float64Array[]): Float64Array[] {
  const edge = (group: number): number => Math.round((group * blocks.length) / groups);
  return Array.from({ length: groups }, (_, group) => totalOf(blocks.slice(edge(group), edge(group + 1))));
}

/** A measure's findings, hidden ones included, estimated from independent blocks of its sums. */
export function findingsOf(
  measure: Pick<History, "finish">,
  quantities: readonly Quantity[],
  blocks: readonly Float64Array[],
  sizes?: readonly number[],
): Finding[] {
  const all = estimateAll(quantities, blocks, sizes).map((estimate, k): Finding => ({ ...quantities[k], ...estimate }));
  return measure.finish?.(all) ?? all;
}

/**
 * Each quantity on the pooled sums, with its error by a jackknife that leaves out one block at a time.
 * Blocks must be independent of each other; what is inside a block need not be.
 * Blocks that are clusters come with their `sizes`, since unequal ones give fewer degrees of freedom.
 */
export function estimateAll(
  quantities: readonly Quantity[],
  blocks: readonly Float64Array[],
  sizes?: readonly number[],
): Estimate[] {
  const total = totalOf(blocks);
  const estimates: Estimate[] = [];
  const finite: { at: number; quantity: Quantity; raw: number }[] = [];
  const whole = Symbol();
  quantities.forEach((quantity, at) => {
    const refusal = quantity.refusal?.(total);
    const raw = refusal === undefined ? quantity.value(total, whole) : Number.NaN;
    estimates.push({ ...NO_ESTIMATE, reason: refusal ?? quantity.reason ?? "it is undefined here" });
    if (Number.isFinite(raw)) finite.push({ at, quantity, raw });
  });
  const byGroups = groupsOf(finite, ({ quantity }) => Math.min(blocks.length, quantity.groups ?? blocks.length));
  for (const [groups, defined] of byGroups) {
    const without = defined.map(() => new Float64Array(groups));
    const degreesLeft = defined.map(({ quantity }) => quantity.degreesOfFreedom && new Float64Array(groups));
    const trialsLeft = defined.map(({ quantity }) => sizes && quantity.trials && new Float64Array(groups));
    leaveOut(blocks, total, groups, (rest, left) => {
      const reading = Symbol();
      for (let k = 0; k < defined.length; k++) {
        const { quantity } = defined[k];
        const degrees = degreesLeft[k];
        without[k][left] = quantity.value(rest, reading);
        const trials = trialsLeft[k];
        if (trials && quantity.trials) trials[left] = quantity.trials(rest);
        if (degrees && quantity.degreesOfFreedom) degrees[left] = quantity.degreesOfFreedom(rest);
      }
    });
    const quantile = groups > 1 ? studentQuantile(0.975, groups - 1) : Number.NaN;
    defined.forEach(({ at, quantity, raw }, k) => {
      const degrees = degreesLeft[k];
      const value =
        degrees && quantity.degreesOfFreedom
          ? unbiased(raw, quantity.degreesOfFreedom(total), without[k], degrees)
          : raw;
      if (sizes) {
        const weights = weightsOf(sizes, groups, quantity.trials?.(total), trialsLeft[k]);
        estimates[at] = clusteredEstimate(quantity, total, value, without[k], weights);
      } else {
        const se = jackknifeError(without[k]);
        const own = quantity.heavyTailed && se > 0 ? studentQuantile(0.975, tailDegrees(without[k])) : quantile;
        estimates[at] = estimateOf(quantity, total, value, se, own);
        if (se === 0 && groups <= MOST_TIED_BY_CHANCE) allowForChanceTie(estimates[at], quantity, total);
      }
      if (degrees) estimates[at].uncorrected = raw;
    });
  }
  return estimates;
}

/** A few blocks can give the same share by chance, so its interval is at least that of independent trials. */
function allowForChanceTie(found: Estimate, { range: [least, most], trials }: Quantity, total: Float64Array): void {
  if (!trials || least !== 0 || most !== 1 || found.estimate === null || found.lower === null || found.upper === null)
    return;
  const { lower, upper } = wilson(found.estimate, trials(total));
  if (lower < found.lower) found.lower = lower;
  if (upper > found.upper) found.upper = upper;
}

/**
 * How much of a quantity each group of clusters holds: its trials, if those add up over the groups, and else its size.
 * So the accuracy of an agent who met three clusters rests on three, however many the others met.
 */
function weightsOf(sizes: readonly number[], groups: number, trials = 0, trialsLeft?: Float64Array): Float64Array {
  const own = trialsLeft?.map((left) => trials - left);
  if (own && trials > 0 && Math.abs(sumOf(own) - trials) < 1e-9 * trials) return own;
  const edge = (group: number): number => Math.floor((group * sizes.length) / groups);
  return new Float64Array(groups).map((_, group) => sumOf(sizes.slice(edge(group), edge(group + 1))));
}

function clusteredEstimate(
  quantity: Quantity,
  total: Float64Array,
  value: number,
  without: Float64Array,
  weights: Float64Array,
): Estimate {
  const leftOut = without.filter((_, group) => weights[group] > 0);
  const se = jackknifeError(leftOut);
  if (!Number.isFinite(se)) return estimateOf(quantity, total, value, se, Number.NaN);
  const bySize = clusterDegrees(weights);
  const degrees = quantity.heavyTailed && se > 0 ? Math.min(bySize, tailDegrees(leftOut)) : bySize;
  // With no variation there is no telling how alike a cluster's items are, so each cluster counts as one trial.
  const { trials } = quantity;
  const capped = trials
    ? { ...quantity, trials: (sums: Float64Array) => Math.min(trials(sums), bySize + 1) }
    : quantity;
  return estimateOf(capped, total, value, se, studentQuantile(0.975, degrees));
}

/** Splits the blocks into `groups` consecutive groups, and calls `visit` with the total without each group in turn. */
function leaveOut(
  blocks: readonly Float64Array[],
  total: Float64Array,
  groups: number,
  visit: (rest: Float64Array, left: number) => void,
): void {
  const rest = new Float64Array(total.length);
  for (let left = 0, next = 0; left < groups; left++) {
    rest.set(total);
    for (; next < Math.floor(((left + 1) * blocks.length) / groups); next++) addTo(rest, -1, blocks[next]);
    visit(rest, left);
  }
}

/** Removes a bias of c / (degrees of freedom), whatever c is: Quenouille's correction, for groups of any sizes. */
function unbiased(raw: number, degrees: number, without: Float64Array, degreesLeft: Float64Array): number {
  let shift = 0;
  let lost = 0;
  for (let left = 0; left < without.length; left++) {
    shift += degreesLeft[left] * (without[left] - raw);
    lost += degrees - degreesLeft[left];
  }
  return without.length > 1 ? raw - shift / lost : Number.NaN;
}

function estimateOf(quantity: Quantity, total: Float64Array, value: number, se: number, quantile: number): Estimate {
  if (!Number.isFinite(value)) return { ...NO_ESTIMATE, reason: "removing its bias needs more than one replicate" };
  // Noise can carry a ratio past the range of its true value. Such an estimate is kept; only an excess from rounding is clipped.
  const outside = isOutside(quantity.range, value);
  const estimate = outside ? value : clamp(value, quantity.range[0], quantity.range[1]);
  if (!Number.isFinite(se)) {
    return { ...NO_ESTIMATE, estimate, reason: "its error needs more than one replicate in which it is defined" };
  }
  if (outside) return { estimate, se, lower: estimate - quantile * se, upper: estimate + quantile * se };
  return { estimate, se, ...intervalOf(quantity, total, estimate, se, quantile) };
}

export function jackknifeError(leftOut: Float64Array): number {
  const count = leftOut.length;
  const centre = average(leftOut);
  const error = Math.sqrt((leftOut.reduce((sum, value) => sum + (value - centre) ** 2, 0) * (count - 1)) / count);
  if (count < 2) return Number.NaN;
  // An error this small is the rounding of a constant, and is reported as 0.
  return error < 1e-12 * Math.max(1, Math.abs(centre)) ? 0 : error;
}

function intervalOf(
  quantity: Quantity,
  total: Float64Array,
  estimate: number,
  jackknifed: number,
  quantile: number,
): Interval {
  const { range, usualRange = range } = quantity;
  const [least, most] = usualRange[0] < estimate && estimate <= usualRange[1] ? usualRange : range;
  const width = most - least;
  const share = (estimate - least) / width;
  const variance = share * (1 - share);
  const trials = quantity.trials?.(total);
  const se = Math.max(jackknifed, quantity.leastError?.(total, estimate) ?? 0);
  let [lower, upper] = [estimate - quantile * se, estimate + quantile * se];
  if (Number.isFinite(width) && se > 0 && (jackknifed > 0 || trials === undefined) && variance > 0) {
    // A bounded value is treated as a share of as many independent trials as would give its error (Korn and Graubard).
    const scaled = wilson(share, variance / (se / width) ** 2, quantile);
    [lower, upper] = [least + width * scaled.lower, least + width * scaled.upper];
  } else if (Number.isFinite(width) && jackknifed === 0 && trials) {
    ({ lower, upper } = unvariedInterval(estimate, [least, most], trials, quantile));
  }
  lower -= quantity.bias?.(total) ?? 0;
  return { lower: Math.max(least, Math.min(estimate, lower)), upper: Math.min(most, Math.max(estimate, upper)) };
}
