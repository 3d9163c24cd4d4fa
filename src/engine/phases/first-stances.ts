import { NO_ANSWER } from "../../records/task-record.js";
import { abstains } from "../abstention.js";
import type { Buffers } from "../buffers.js";
import { traceStances } from "../trace.js";
import type { Minds } from "../updates/minds.js";

/** Turn 0: each agent answers from its signal and its own readings, and alone unless the start is not blind. */
export function formFirstStances(task: Buffers, minds: Minds): void {
  const { firstStances } = task.record;
  minds.formFirst();
  for (let agent = 0; task.plan.agents.mayAbstain && agent < firstStances.length; agent++) {
    if (abstains(task, agent)) firstStances[agent] = NO_ANSWER;
  }
  if (task.trace !== undefined) traceStances(task.trace, 0, 0, firstStances, task.seated.agents);
}
