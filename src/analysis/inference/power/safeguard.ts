import { clamp } from "../../../stats/clamp.js";
import { type Interval, studentQuantile } from "../../../stats/interval.js";
import { normalCdf, normalQuantile } from "../../../stats/normal.js";
import type { RequiredSize } from "./required-size.js";

// Power depends on a pilot through one number: the effect in standard deviations of a row, times the root of the size.
// So the pilot's error in that number carries over to power and to sizes as it would for a z test.

/** A safeguard size has this chance of a real power no more than `SHORTFALL` below the target. */
const CONFIDENCE = 0.9;
const SHORTFALL = 0.05;
/** A size that the pilot's error multiplies by more than this says more about the pilot than about the study. */
export const MOST_INFLATION = 2;

/** How unsure one hypothesis's standardised effect is. */
export interface Doubt {
  /** How far the effect lies inside what the hypothesis claims, in standard deviations of a row. */
  readonly lead: number;
  readonly se: number;
  readonly degrees: number;
  /** The test's critical value, on the normal scale. */
  readonly critical: number;
  /** The least and the most that the lead can be, if the effect is declared and the outcome bounds a row's spread. */
  readonly range?: readonly [number, number];
}

const relativeError = ({ lead, se }: Doubt): number => (lead > 0 ? se / lead : Number.POSITIVE_INFINITY);

/** How far below and above its estimate the lead may be, as shares of it, at 95%. */
function reachOf(doubt: Doubt): { down: number; up: number } {
  const { lead, degrees, range } = doubt;
  const reach = studentQuantile(0.975, degrees) * relativeError(doubt);
  if (!range) return { down: reach, up: reach };
  // Only the spread is then in doubt, and its error is in proportion to it.
  return {
    down: Math.max(0, 1 - Math.max(Math.exp(-reach), range[0] / lead)),
    up: Math.max(0, Math.min(Math.exp(reach), range[1] / lead) - 1),
  };
}

/** The hypothesis whose effect is least sure. */
export function worstOf(doubts: readonly Doubt[]): Doubt | undefined {
  return doubts.toSorted((a, b) => relativeError(b) - relativeError(a) || 0)[0];
}

/** How much larger an effect the target takes than a power `SHORTFALL` below it. */
function tolerance({ critical }: Doubt, target: number): number {
  return (critical + normalQuantile(target)) / (critical + normalQuantile(Math.max(target - SHORTFALL, 0.75 * target)));
}

/** The share of the estimated effect to size for. It is 0 if even the effect's sign is in doubt. */
export function safeShare(doubt: Doubt, target: number): number {
  const least = 1 - studentQuantile(CONFIDENCE, doubt.degrees) * relativeError(doubt);
  return clamp(least * tolerance(doubt, target), 0, 1);
}

/** How many times larger a pilot would keep the inflation within its limit, if the effect is as this one estimates. */
export function pilotFactor(doubt: Doubt, target: number): number {
  const allowed = (1 - MOST_INFLATION ** -0.5 / tolerance(doubt, target)) / normalQuantile(CONFIDENCE);
  return (relativeError(doubt) / allowed) ** 2;
}

/** The size and its interval for an effect that is this share of the simulated one. */
export function sizeAtShare({ size, lower, upper }: RequiredSize, share: number): RequiredSize {
  const scaled = (own: number): number => Math.ceil(own / share ** 2);
  return { size: size && scaled(size), lower: scaled(lower), upper: upper && scaled(upper) };
}

/** The interval of the size that is really needed. It has no upper end if the effect may be 0. */
export function neededSize(
  { size, lower, upper }: RequiredSize,
  doubt: Doubt,
  target: number,
): Pick<RequiredSize, "lower" | "upper"> {
  const quantile = studentQuantile(0.975, doubt.degrees);
  const { down, up } = reachOf(doubt);
  const centre = size ?? lower;
  const least = centre / (1 + Math.hypot(up, Math.sqrt(centre / lower) - 1)) ** 2;
  // With an effect near 0 the simulated size says nothing, and the most favourable effect is read off directly.
  const direct = ((doubt.critical + normalQuantile(target)) / (Math.max(0, doubt.lead) + quantile * doubt.se)) ** 2;
  const left = upper === null ? 0 : 1 - Math.hypot(down, 1 - Math.sqrt(centre / upper));
  return {
    lower: Math.max(2, Math.floor(Math.min(lower, size === null ? direct : least))),
    upper: left > 0 ? Math.ceil(centre / left ** 2) : null,
  };
}

/** The band of a simulated power at one size, widened by the pilot's error. `least` is the power with no effect. */
export function powerBand(band: Interval & { power: number }, size: number, doubt: Doubt, least: number): Interval {
  const { critical, se, degrees } = doubt;
  const [low, high] = [band.lower, band.upper].map((end) => normalQuantile(clamp(end, 1e-9, 1 - 1e-9)));
  // A power of 0 or 1 has no place on the normal scale, so the band's nearer end stands in.
  const centre = band.power === 1 ? low : band.power === 0 ? high : normalQuantile(band.power);
  // Where the curve lies below a z test's, the error is scaled down with it.
  const moved = (share: number): number =>
    doubt.lead > 0
      ? share * Math.min(doubt.lead * Math.sqrt(size), Math.max(centre + critical, 1e-9))
      : studentQuantile(0.975, degrees) * se * Math.sqrt(size);
  const { down, up } = reachOf(doubt);
  return {
    lower: Math.max(Math.min(least, band.lower), normalCdf(centre - Math.hypot(moved(down), centre - low))),
    upper: Math.max(band.upper, normalCdf(centre + Math.hypot(moved(up), high - centre))),
  };
}

/** The simulated powers at which real power may first be the target, and at which it surely is. Null if never. */
export function targetsInDoubt(doubt: Doubt, target: number): (number | null)[] {
  const { down, up } = reachOf(doubt);
  return [1 + up, 1 - down].map((share) =>
    share > 0 ? normalCdf((doubt.critical + normalQuantile(target)) / share - doubt.critical) : null,
  );
}
