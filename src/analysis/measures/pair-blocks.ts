import { PAIR_STATISTICS, type Pairs } from "./pair-statistics.js";
import type { SharedItems } from "./shared-items.js";

/** For each statistic, its sum over the pairs for which it is defined, and their number. */
const SIZE = 2 * PAIR_STATISTICS.length;

interface PairBlocks extends Pairs {
  readonly blocks: Float64Array[];
  /** How many pairs share an item. */
  readonly count: number;
}

/**
 * Means over pairs, ready for the jackknife. Millions of pairs are too many to keep for each block, so a block's sums
 * are what leaving it out takes from the totals. That is exact for the whole and for the whole less any one block.
 */
export function pairBlocks(items: SharedItems, agents: number, blockCount: number, tasks: number): PairBlocks {
  const blocks = Array.from({ length: blockCount }, () => new Float64Array(SIZE));
  const total = new Float64Array(SIZE);
  const wholes = new Float64Array(agents * SIZE);
  const rest = new Float64Array(SIZE);
  const score = (table: Float64Array, into: Float64Array, from: number): void => {
    for (let k = 0; k < PAIR_STATISTICS.length; k++) {
      const value = PAIR_STATISTICS[k](table[0], table[1], table[2], table[3]);
      into[from + 2 * k] = value || 0;
      into[from + 2 * k + 1] = +!Number.isNaN(value);
    }
  };
  let count = 0;
  let shared = 0;
  items.visit(
    (_, second, table) => {
      score(table, wholes, second * SIZE);
      for (let k = 0; k < SIZE; k++) total[k] += wholes[second * SIZE + k];
      count++;
      shared += table[0] + table[1] + table[2] + table[3];
    },
    (second, block, table) => {
      score(table, rest, 0);
      for (let k = 0; k < SIZE; k++) blocks[block][k] += wholes[second * SIZE + k] - rest[k];
    },
  );
  const taken = total.map((_, k) => blocks.reduce((sum, block) => sum + block[k], 0));
  const at = (sums: Float64Array, k: number): number => total[k] - (taken[k] - sums[k]);
  return {
    ...{ blocks, count },
    shared: () => shared,
    tasks: () => Math.min(tasks, shared),
    total: (sums, statistic) => at(sums, 2 * PAIR_STATISTICS.indexOf(statistic)),
    mean(sums, statistic): number {
      const k = 2 * PAIR_STATISTICS.indexOf(statistic);
      return at(sums, k + 1) > 0 ? at(sums, k) / at(sums, k + 1) : Number.NaN;
    },
  };
}
