import type { Conclusion } from "../tests/conclusion.js";
import { twoSharesPower } from "./exact.js";
import { SMALLEST_SIZE } from "./size-grid.js";

/** The exact power takes longer with the root of the size, so the search ends here. */
const LARGEST_SIZE = 1e6;

interface Plan extends Pick<Conclusion, "direction"> {
  readonly alpha: number;
  readonly target: number;
}

/**
 * The size per arm at which the `proportions` test reaches the target, if two arms with these shares of successes have
 * independent tasks of their own. Null if none up to a million does.
 */
export function unpairedSize(shares: readonly number[], { alpha, target, direction }: Plan): number | null {
  const powerAt = twoSharesPower(shares, alpha);
  const reaches = (size: number): boolean => {
    const [below, above] = powerAt(size);
    return (direction === "greater" ? 0 : below.chance) + (direction === "less" ? 0 : above.chance) >= target;
  };
  let [short, enough] = [SMALLEST_SIZE - 1, SMALLEST_SIZE];
  while (!reaches(enough)) {
    if (enough === LARGEST_SIZE) return null;
    [short, enough] = [enough, Math.min(LARGEST_SIZE, 2 * enough)];
  }
  while (enough - short > 1) {
    const middle = Math.floor((short + enough) / 2);
    if (reaches(middle)) enough = middle;
    else short = middle;
  }
  return enough;
}
