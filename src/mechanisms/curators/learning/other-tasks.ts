import { rootsOf } from "../../../engine/address.js";
import type { MechanismContext } from "../../../engine/mechanism.js";
import type { TaskRecord } from "../../../records/task-record.js";

/** Enough to place an accuracy within 0.008, in one standard error. */
const TASKS_PER_BATCH = 4000;
/** The tasks spread over many replicates, so that no one drawn graph or variant decides them. */
const TASKS_PER_REPLICATE = 20;

/** Plays fixed batches of first-round tasks that no study plays, and shows each record to `visit`. */
export function playOtherTasks(plan: MechanismContext, batches: number, visit: (record: TaskRecord) => void): void {
  const { scenario } = plan;
  const rehearsal = plan.rehearsal("others");
  const roots = rootsOf(0, { item: "benchmark", response: "benchmark" });
  const length = Math.min(TASKS_PER_REPLICATE, scenario.tasks.count);
  for (let replicate = 0; replicate * length < TASKS_PER_BATCH * batches; replicate++) {
    const state = rehearsal.openingState(roots, replicate);
    const address = { roots, replicate, round: 0, task: 0 };
    for (; address.task < length; address.task++) {
      const record = rehearsal.play(state, address);
      rehearsal.observe();
      visit(record);
    }
  }
}
