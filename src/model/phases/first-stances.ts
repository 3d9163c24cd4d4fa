import { NO_ANSWER } from "../../records/task-record.js";
import { chooseStances } from "../argmax.js";
import { Purpose } from "../purpose.js";
import type { Task } from "../task.js";
import { traceStances } from "../trace.js";

/** Turn 0: each agent answers alone, from its signal and its own readings. */
export function formFirstStances(task: Task): void {
  const { firstStances, firstBeliefs } = task.record;
  if (firstBeliefs !== task.likelihoods) formBeliefs(task);
  chooseStances(firstBeliefs, task.draw, 0, firstStances);
  if (task.plan.agents.mayAbstain) abstain(task);
  if (task.trace !== undefined) traceStances(task.trace, 0, firstStances);
}

function formBeliefs({ plan, record, likelihoods, holdings }: Task): void {
  const { options } = plan;
  const { count, overconfidence } = plan.agents;
  const { firstBeliefs } = record;
  const { distinct } = holdings;
  for (let agent = 0, at = 0; agent < count; agent++) {
    const scale = overconfidence[agent];
    for (const end = at + options; at < end; at++) firstBeliefs[at] = scale * (likelihoods[at] + distinct[at]);
  }
}

function abstain({ plan, record, response }: Task): void {
  const chances = plan.agents.abstain;
  for (let agent = 0; agent < chances.length; agent++) {
    if (response.uniform(Purpose.abstain, agent, 0) < chances[agent]) record.firstStances[agent] = NO_ANSWER;
  }
}
