import { findingsOf } from "../analysis/inference/monte-carlo.js";
import type { Finding } from "../analysis/measures/measure.js";
import { blockEnd, REPORTED_BLOCKS } from "../analysis/theory/observations.js";
import type { Roots } from "../engine/address.js";
import type { Recorder } from "./recorder.js";
import { playReplicate } from "./replicate.js";

/**
 * Plays a replicate whole, since each round depends on all the tasks of the last, and cuts the sums of its rounds from
 * `firstRound` to `lastRound` into the same `count` blocks of tasks.
 */
export function playInTaskBlocks(
  recorder: Recorder,
  roots: Roots,
  replicate: number,
  count: number,
  [firstRound, lastRound]: readonly [number, number],
): Float64Array[] {
  const { task, tally } = recorder;
  const tasks = task.plan.scenario.tasks.count;
  const blocks = Array.from({ length: count }, () => new Float64Array(recorder.block.length));
  const stretch = { rounds: lastRound + 1, firstTask: 0, endTask: tasks };
  let block = 0;
  playReplicate(task, roots, replicate, stretch, {
    add(record, address, state): void {
      if (address.round < firstRound) return;
      recorder.add(record, address, state);
      if (address.task + 1 < blockEnd(block, count, tasks)) return;
      const start = address.round * tally.sums.length;
      recorder.endRound(address.round);
      blocks[block].set(recorder.block.subarray(start, start + tally.sums.length), start);
      block = (block + 1) % count;
    },
  });
  return blocks;
}

/** A finding without a standard error, since the tasks of one replicate may depend on each other. */
export type LoneFinding = Omit<Finding, "se" | "lower" | "upper">;

/** What the measures conclude from one round of one replicate, whose tasks are cut into blocks. */
export function loneFindings(recorder: Recorder, roots: Roots, replicate: number, round: number): LoneFinding[] {
  const { task, tally } = recorder;
  const count = Math.min(REPORTED_BLOCKS, task.plan.scenario.tasks.count);
  const blocks = playInTaskBlocks(recorder, roots, replicate, count, [round, round]);
  return tally.measures.flatMap((measure, group) => {
    const own = blocks.map((block) => tally.sumsOf(group, block, round));
    return findingsOf(measure, measure.quantities(), own).map(({ se, lower, upper, ...finding }) => finding);
  });
}
