import type { Sums } from "../../experiment/tally.js";

/** A page has no disk, so it keeps all sums in memory. `engine/limits.ts` refuses a cell with too many. */
export class SumsFile {
  store(block: Float64Array): Sums {
    return block;
  }
}
