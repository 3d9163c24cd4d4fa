import { mergedPools, type Pool } from "../../analysis/inference/power/pool.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment } from "../../experiment/studies.js";
import type { RowsJob } from "../../experiment/study-rows.js";
import type { Session } from "../../session/session.js";
import { BATCH_EFFORT, engineEffort, FIRST_STUDY } from "./runner.js";

/** A second or two of one core, within these numbers of rows. */
const POOL_EFFORT = 2e8;
const ROWS = { tasks: [20_000, 200_000], replicates: [400, 20_000] };
/** Rows are simulated as studies of this length, so that no one library of twins decides them. */
export const STUDY = { tasks: 250, replicates: 5 };

export function poolRows(experiment: Experiment, plans: Plans): number {
  const [fewest, most] = ROWS[experiment.unit];
  return Math.min(most, Math.max(fewest, POOL_EFFORT / engineEffort(experiment, plans)));
}

export function fewestPoolRows({ unit }: Experiment): number {
  return ROWS[unit][0];
}

/** A pool of about `rows` rows for each experiment. They share their random numbers. */
export async function simulatePools(
  session: Session,
  experiments: readonly Experiment[],
  rows: number,
): Promise<Pool[]> {
  function* jobs(): Generator<{ pool: number; input: RowsJob }> {
    for (const [pool, experiment] of experiments.entries()) {
      const size = STUDY[experiment.unit];
      const end = FIRST_STUDY.pool + Math.ceil(rows / size);
      const step = Math.max(1, Math.floor(BATCH_EFFORT / engineEffort(experiment, session.plans) / size));
      for (let first = FIRST_STUDY.pool; first < end; first += step) {
        yield { pool, input: { experiment, first, end: Math.min(end, first + step), size, keptUntil: end } };
      }
    }
  }
  const parts = experiments.map((): Pool[] => []);
  if (experiments.length > 0)
    for await (const [{ pool }, part] of session.map("rows", jobs())) parts[pool].push(part.pool as Pool);
  return parts.map(mergedPools);
}
