import type { Plans } from "../../experiment/plans.js";
import { type Experiment, rowEffort, type StudiesJob } from "../../experiment/studies.js";
import type { Simulate, StudyRequest } from "../../inference/power/solver.js";
import { emptyTally, mergeTally } from "../../inference/power/tally.js";
import type { Test } from "../../inference/tests/test.js";
import type { Session } from "../session.js";

/** A fraction of a second. Batches depend on the scenario alone, so sums do not depend on the workers. */
const BATCH_EFFORT = 1e7;
/** What fitting a model at every size adds, for each arm's row. */
const FIT_EFFORT = 2000;

export function isCostly({ hypotheses }: Experiment, { registry }: Plans): boolean {
  return hypotheses.some(({ test }) => registry.get<Test>("test", test).costly);
}

export function effortPerRow(experiment: Experiment, plans: Plans): number {
  const fit = isCostly(experiment, plans) ? FIT_EFFORT : 0;
  return experiment.arms.reduce((sum, { scenario }) => sum + fit + rowEffort(plans.plan(scenario), experiment.unit), 0);
}

/** Simulates studies on the session's workers. `onProgress` is told what share of the expected work is done. */
export function simulator(session: Session, experiment: Experiment, onProgress: (share: number) => void): Simulate {
  const effort = effortPerRow(experiment, session.plans);
  let done = 0;
  return async (request) => {
    const length = request.sizes[request.sizes.length - 1];
    const expected = done + request.count * length + request.tasksAhead;
    const tally = emptyTally(request.sizes, experiment.hypotheses.length);
    const perBatch = Math.max(1, Math.floor(BATCH_EFFORT / (effort * length)));
    for await (const [{ input }, part] of session.map("studies", batches(experiment, request, perBatch))) {
      mergeTally(tally, part);
      done += (input.end - input.first) * length;
      onProgress(done / expected);
    }
    return tally;
  };
}

function* batches(experiment: Experiment, request: StudyRequest, perBatch: number): Generator<{ input: StudiesJob }> {
  const end = request.first + request.count;
  for (let first = request.first; first < end; first += perBatch) {
    yield { input: { experiment, first, end: Math.min(end, first + perBatch), sizes: request.sizes } };
  }
}
