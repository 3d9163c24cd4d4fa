import type { Intervention } from "../records/intervention.js";
import { AGENDA, type TaskRecord } from "../records/task-record.js";
import type { Address } from "./address.js";
import { judge } from "./gates/checkpoint.js";
import { formFirstStances } from "./phases/first-stances.js";
import { drawTask } from "./phases/signals.js";
import { EventKind, type Hook } from "./process.js";
import type { RoundState } from "./round-state.js";
import type { Task } from "./task.js";

/** Plays one task. The same state, address and intervention give the same record, bit for bit. */
export function runTask(task: Task, state: RoundState, address: Address, intervention: Intervention): TaskRecord {
  const { plan, record, events } = task;
  task.state = state;
  task.intervention = intervention;
  task.item.derive(address.roots.item, address.replicate, address.round, address.task);
  task.response.derive(address.roots.response, address.replicate, address.round, address.task);
  record.cost = plan.scenario.costs.answer * plan.agents.count;
  events.reset();

  drawTask(task);
  if (plan.slots.count > 0) task.readings.draw();
  formFirstStances(task);
  if (plan.slots.count > 0) {
    const voiced = task.voices.voice();
    runHooks(task, task.phases.voiced);
    task.review.submit(judge(task, AGENDA, voiced));
  }
  if (plan.network.edges > 0) task.discussion.open();
  playUntil(task, plan.deadline);

  if (plan.slots.count > 0) task.comparator.receiveReports();
  task.comparator.decide(plan.deadline);
  runHooks(task, task.phases.decided);
  record.loss = plan.loss(record);
  return record;
}

function playUntil(task: Task, time: number): void {
  const { events } = task;
  while (events.advance(time)) {
    if (events.kind === EventKind.reviewEnds) task.review.end(events.subject);
    else if (events.kind === EventKind.turn) task.discussion.takeTurn(events.subject);
    else task.handlers[events.kind](task, events.subject);
  }
}

function runHooks(task: Task, hooks: readonly Hook[]): void {
  for (let k = 0; k < hooks.length; k++) hooks[k](task);
}
