import type { Plans } from "../../experiment/plans.js";
import { type Experiment, type StudiesJob, studyTaskEffort } from "../../experiment/studies.js";
import type { Simulate, StudyRequest } from "../../inference/power/solver.js";
import { emptyTally, mergeTally } from "../../inference/power/tally.js";
import type { Session } from "../session.js";

/** A fraction of a second. Batches depend on the scenario alone, so sums do not depend on the workers. */
const BATCH_EFFORT = 1e7;

export function effortPerTask({ arms }: Experiment, plans: Plans): number {
  return arms.reduce((sum, { scenario }) => sum + studyTaskEffort(plans.plan(scenario)), 0);
}

/** Simulates the studies of one cell on the session's workers. */
export function simulator(session: Session, cellIndex: number, experiment: Experiment): Simulate {
  const effort = effortPerTask(experiment, session.plans);
  let done = 0;
  return async (request) => {
    const length = request.sizes[request.sizes.length - 1];
    const expected = done + request.count * length + request.tasksAhead;
    const tally = emptyTally(request.sizes);
    const perBatch = Math.max(1, Math.floor(BATCH_EFFORT / (effort * length)));
    for await (const [{ input }, part] of session.map("studies", batches(experiment, request, perBatch))) {
      mergeTally(tally, part);
      done += (input.end - input.first) * length;
      session.progress((cellIndex + done / expected) / session.design.cellCount);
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
