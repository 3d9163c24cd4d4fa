import { uniformStream } from "../../kernel/stream.js";
import { resampleWeights } from "./bootstrap.js";

/** A large pilot's units are dealt into this many groups, which are resampled whole. A small one's stand alone. */
const MOST_GROUPS = 500;

export function groupCount(units: number): number {
  return Math.min(units, MOST_GROUPS);
}

/**
 * How often each group is in one resample of a pilot; a unit's group is its number modulo their count. A stored pilot
 * names its resamples by number, so that the log can be read on the very items behind each refit.
 */
export function groupsInResample(resample: number, units: number): Float64Array {
  return resampleWeights(groupCount(units), uniformStream(resample, "pilot resample"));
}
