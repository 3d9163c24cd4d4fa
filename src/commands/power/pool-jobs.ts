import { mergedPools, type Pool } from "../../analysis/inference/power/pool.js";
import type { Plans } from "../../experiment/plans.js";
import type { RowsJob } from "../../experiment/pool-rows.js";
import type { Experiment } from "../../experiment/studies.js";
import type { Session } from "../../session/session.js";
import { clamp } from "../../stats/clamp.js";
import { BATCH_EFFORT, engineEffort, FIRST_STUDY } from "./runner.js";

/** A second or two of one core, within these numbers of rows. */
const POOL_EFFORT = 2e8;
const ROWS = { tasks: [20_000, 200_000], replicates: [400, 20_000] };
/** Rows are simulated as studies of this length, so that no one library of twins decides them. */
export const STUDY = { tasks: 250, replicates: 5 };

export function poolRows(experiment: Experiment, plans: Plans): number {
  const [fewest, most] = ROWS[experiment.unit];
  return clamp(POOL_EFFORT / engineEffort(experiment, plans), fewest, most);
}

export function fewestPoolRows({ unit }: Experiment): number {
  return ROWS[unit][0];
}

/** Cuts the studies from `first` up to `end` into jobs of a fraction of a second. */
export function* rowJobs(
  { experiment, first: start, end, keptUntil }: Omit<RowsJob, "size">,
  plans: Plans,
): Generator<RowsJob> {
  const size = STUDY[experiment.unit];
  const step = Math.max(1, Math.floor(BATCH_EFFORT / engineEffort(experiment, plans) / size));
  for (let first = start; first < end; first += step)
    yield { experiment, first, end: Math.min(end, first + step), size, keptUntil };
}

/** A pool of about `rows` rows for each experiment. They share their random numbers. */
export async function simulatePools(
  session: Session,
  experiments: readonly Experiment[],
  rows: number,
): Promise<Pool[]> {
  function* jobs(): Generator<{ pool: number; input: RowsJob }> {
    for (const [pool, experiment] of experiments.entries()) {
      const end = FIRST_STUDY.pool + Math.ceil(rows / STUDY[experiment.unit]);
      for (const input of rowJobs({ experiment, first: FIRST_STUDY.pool, end, keptUntil: end }, session.plans))
        yield { pool, input };
    }
  }
  const parts = experiments.map((): Pool[] => []);
  if (experiments.length > 0)
    for await (const [{ pool }, part] of session.map("rows", jobs())) parts[pool].push(part.pool as Pool);
  return parts.map(mergedPools);
}
