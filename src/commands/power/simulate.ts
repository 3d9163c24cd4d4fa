import type { Simulate } from "../../analysis/inference/power/solver.js";
import { emptyTally, mergeTally, type StudyCounts } from "../../analysis/inference/power/tally.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment, StudiesJob } from "../../experiment/studies.js";
import { expectedTally, pooledTally } from "./pooled-studies.js";
import { BATCH_EFFORT, effortPerRow, type OnShare, type StudyRun, type StudyRunner } from "./runner.js";
import { exactOf, suitsPool } from "./suits-pool.js";

/** Simulates every study of the runs, side by side on the runner. */
async function studyByStudy(
  runner: StudyRunner,
  runs: readonly StudyRun[],
  onRows?: (rows: number) => void,
): Promise<StudyCounts[]> {
  const tallies = runs.map(({ sizes, experiment }) => emptyTally(sizes, experiment.hypotheses.length));
  for await (const [{ run, input }, part] of runner.map("studies", batches(runs, runner.plans))) {
    mergeTally(tallies[run], part);
    onRows?.((input.end - input.first) * input.sizes[input.sizes.length - 1]);
  }
  return tallies;
}

/** Each run's tally, from a pool where one will do. `onRows` is told of the rows per arm that it stands for, as they are done. */
export async function simulateAll(
  runner: StudyRunner,
  runs: readonly StudyRun[],
  onRows: (rows: number) => void = () => {},
): Promise<StudyCounts[]> {
  const resample = async (run: StudyRun): Promise<StudyCounts> => (await studyByStudy(runner, [run]))[0];
  const pooled: (StudyCounts | undefined)[] = [];
  for (const run of runs) {
    const { experiment, count, sizes } = run;
    let reported = 0;
    const onShare = (share: number): void => {
      onRows(Math.max(0, share - reported) * count * sizes[sizes.length - 1]);
      reported = Math.max(reported, share);
    };
    let tally: StudyCounts | undefined;
    const exact = exactOf(experiment);
    const { pool } = experiment;
    // The exact sums count every row, and a test leaves out those whose outcome is undefined.
    if (exact && pool?.rows.every((row) => row.every(Number.isFinite))) tally = expectedTally(run, pool, exact);
    else if (suitsPool(experiment, runner.plans)) tally = await pooledTally(runner, run, resample, onShare);
    if (tally) onShare(1);
    pooled.push(tally);
  }
  const rest = runs.filter((_, k) => !pooled[k]);
  const fresh = rest.length > 0 ? await studyByStudy(runner, rest, onRows) : [];
  return pooled.map((tally) => tally ?? (fresh.shift() as StudyCounts));
}

/** `onProgress` is told what share of the expected work is done. Studies are numbered from `offset`. */
export function simulator(runner: StudyRunner, experiment: Experiment, onProgress: OnShare, offset = 0): Simulate {
  let done = 0;
  return async ({ first, count, sizes, tasksAhead }) => {
    const expected = done + count * sizes[sizes.length - 1] + tasksAhead;
    const [tally] = await simulateAll(runner, [{ experiment, first: offset + first, count, sizes }], (rows) => {
      done += rows;
      onProgress(done / expected);
    });
    return tally;
  };
}

export function* batches(runs: readonly StudyRun[], plans: Plans): Generator<{ run: number; input: StudiesJob }> {
  for (const [run, { experiment, first: start, count, sizes }] of runs.entries()) {
    const perBatch = Math.max(
      1,
      Math.floor(BATCH_EFFORT / (effortPerRow(experiment, plans) * sizes[sizes.length - 1])),
    );
    for (let first = start; first < start + count; first += perBatch) {
      yield { run, input: { experiment, first, end: Math.min(start + count, first + perBatch), sizes } };
    }
  }
}

/** Reports the progress of one part of some work, which spans `from` to `to` of the whole. */
export function stretch(onProgress: OnShare, from: number, to: number): OnShare {
  return (share) => onProgress(from + (to - from) * share);
}
