import type { Exact } from "../../analysis/inference/power/exact.js";
import { meanIn, type Pool } from "../../analysis/inference/power/pool.js";
import { emptyTally, type StudyCounts, scaledTally } from "../../analysis/inference/power/tally.js";
import type { Experiment } from "../../experiment/studies.js";
import { groupsOf } from "../../kernel/groups.js";
import { remembered } from "../../kernel/remembered.js";
import { sumOf } from "../../stats/sums.js";
import { GrowingPool } from "./growing-pool.js";
import { contrastOf, featuresOf, withEffects } from "./moments.js";
import { FIRST_STUDY, type StudyRun, type StudyRunner } from "./runner.js";
import { exactOf } from "./suits-pool.js";

// A tally from a pool stands for the fresh studies that were asked for. The pool is made large enough for that, so
// intervals that count those studies carry its error.

/** Resampling runs this many studies for each that is asked for. It then adds a third of the variance allowed, and the pool the rest. */
const RESAMPLES = 3;

/** By an experiment's arms, which its other tests share, and then by what is read of them and for what purpose. */
const pools = new WeakMap<Experiment["arms"], Map<string, GrowingPool>>();

function poolFor({ experiment, first }: StudyRun): GrowingPool {
  // A search's pool is not the one on which its winner is then sized.
  const offset = first < FIRST_STUDY.assurance ? 0 : first - (first % FIRST_STUDY.budget);
  const id = JSON.stringify([
    offset,
    experiment.hypotheses.map(({ name, outcome, design }) => [name, outcome, design.weights]),
  ]);
  const known = remembered(pools, experiment.arms, () => new Map());
  return remembered(known, id, () => new GrowingPool(experiment, offset));
}

/** Gives a tally the means of its pool, with these standard errors for the contrasts. */
function withMeans(
  tally: StudyCounts,
  { experiment, count, sizes }: StudyRun,
  pool: Pool,
  errors: number[],
): StudyCounts {
  const effects = errors.map((_, k) => meanIn(pool, contrastOf(experiment, k)));
  const armMeans = featuresOf(experiment, 0).arms.map((of) => meanIn(pool, of));
  const contrast = contrastOf(experiment, 0);
  const alike = [...groupsOf(pool.rows.keys(), (row) => contrast(pool.rows[row])).values()];
  const usual = alike.reduce((most, rows) => Math.max(most, sumOf(rows.map((row) => pool.weights[row]))), 0);
  return {
    ...tally,
    studies: Array(count).fill({ effects, armMeans, dropped: 0, cost: pool.cost }),
    ofPool: { errors, unusual: 1 - (usual / sumOf(pool.weights)) ** sizes[sizes.length - 1] },
  };
}

/** What the studies of a run would conclude on average, if their rows came from this pool. */
export function expectedTally(run: StudyRun, pool: Pool, exact: Exact, errors?: number[]): StudyCounts {
  const { experiment, count, sizes } = run;
  const [{ direction }] = experiment.hypotheses;
  const powerAt = exact(pool, experiment.alpha, experiment.allocation);
  const tally = emptyTally(sizes, 1);
  const [fewer, more] = [direction === "greater" ? 0 : count, direction === "less" ? 0 : count];
  for (const [point, size] of sizes.entries()) {
    const [below, above] = powerAt(size);
    tally.successes[point] = tally.each[point] = Math.min(count, fewer * below.chance + more * above.chance);
    tally.positive[point] = Math.min(count, more * above.chance);
    tally.magnitude[point] = fewer * below.magnitude + more * above.magnitude;
  }
  const contrast = contrastOf(experiment, 0);
  const variance = meanIn(pool, (row) => contrast(row) ** 2) - meanIn(pool, contrast) ** 2;
  return withMeans(tally, run, pool, errors ?? [Math.sqrt(Math.max(0, variance) / (count * sizes[sizes.length - 1]))]);
}

/** A run's tally from a pool of its rows. Undefined if the pool turns out not to serve. */
export async function pooledTally(
  runner: StudyRunner,
  run: StudyRun,
  resample: (run: StudyRun) => Promise<StudyCounts>,
  onShare: (share: number) => void,
): Promise<StudyCounts | undefined> {
  const { experiment, first, count, sizes } = run;
  const exact = exactOf(experiment);
  const growing = poolFor(run);
  await growing.grow(runner, exact ? count : (count * RESAMPLES) / (RESAMPLES - 1), sizes, onShare);
  if (growing.hasGaps) return undefined;
  const [found, errors] = [growing.pool(), growing.contrasts().map(({ se }) => se)];
  if (!found) return undefined;
  const pool =
    (experiment.isBalanced && experiment.hypotheses[0].design.binary && withEffects(found, experiment, [0])) || found;
  if (exact) return expectedTally(run, pool, exact, errors);
  const drawn = await resample({
    experiment: { ...experiment, pool },
    first: RESAMPLES * first,
    count: RESAMPLES * count,
    sizes,
  });
  return withMeans(scaledTally(drawn, 1 / RESAMPLES), run, pool, errors);
}
