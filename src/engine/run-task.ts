import { Key } from "../kernel/key.js";
import type { Intervention } from "../records/intervention.js";
import type { TaskRecord } from "../records/task-record.js";
import type { Address, Roots } from "./address.js";
import { EventKind, runHooks } from "./hooks.js";
import { drawPanel, seatPanel } from "./panel/seat.js";
import { admit } from "./phases/agenda.js";
import { formFirstStances } from "./phases/first-stances.js";
import { drawTask } from "./phases/signals.js";
import type { Plan } from "./plan.js";
import type { RoundState } from "./round-state.js";
import type { Task } from "./task.js";

/** Plays one task. The same state, address and intervention give the same record, bit for bit. */
export function runTask(task: Task, state: RoundState, address: Address, intervention: Intervention): TaskRecord {
  const { plan, record, phases } = task;
  const hasClaims = plan.slots.count > 0;
  const hasMechanisms = plan.mechanisms.length > 0;
  open(task, state, address, intervention);

  drawTask(task);
  if (hasClaims) task.readings.draw();
  if (hasClaims && task.precedence.scarce) task.precedence.sortClaims(task.precedence.claims);
  if (task.hasPanel) drawPanel(task);
  runHooks(phases.drawn);
  if (task.hasPanel) seatPanel(task);
  formFirstStances(task, task.minds);
  runHooks(phases.formed);
  if (hasClaims) {
    task.voices.voice();
    runHooks(phases.voiced);
    task.review.submit(admit(task, task.precedence.claims));
  }
  if (plan.revises) task.discussion.open();
  if (hasClaims || plan.revises || hasMechanisms) playUntil(task, plan.deadline);

  if (hasClaims) {
    task.comparator.receiveReports();
    runHooks(phases.reported);
  }
  task.comparator.decide(plan.deadline, false);
  if (hasMechanisms) {
    runHooks(phases.decided);
    playUntil(task, plan.lock);
  }
  record.loss = plan.loss(record);
  runHooks(phases.closed);
  return record;
}

function open(task: Task, state: RoundState, address: Address, intervention: Intervention): void {
  // In V8, storing a reference costs more than checking that it is already there.
  if (task.state !== state) task.state = state;
  if (task.address !== address) task.address = address;
  if (intervention !== task.intervention) task.intervene(intervention);
  task.item.derive(address.roots.item, address.replicate, address.round, address.task);
  task.response.derive(address.roots.response, address.replicate, address.round, address.task);
  if (task.plan.mechanisms.length > 0) task.record.mechanisms = {};
  task.purse.open();
  task.events.reset();
}

function playUntil(task: Task, time: number): void {
  const { events } = task;
  while (events.advance(time)) {
    if (events.kind === EventKind.reviewEnds) task.review.end(events.subject);
    else if (events.kind === EventKind.turn) task.discussion.takeTurn(events.subject);
    else task.handlers[events.kind](events.subject);
  }
}

/** What a replicate draws once. Studies whose tasks must be independent draw it afresh for each `part`. */
export function openingState(plan: Plan, roots: Roots, replicate: number, part = -1): RoundState {
  // No task has round −1.
  const replicateKey = new Key().derive(roots.response, replicate, -1, part);
  const state = {
    graph: plan.network.graph(replicateKey),
    shift: new Float64Array(plan.features.declared),
    strength: plan.agents.strength,
    order: plan.agents.listed,
    voice: plan.agents.voice,
    memories: [],
    mechanisms: {},
    library: new Key().derive(roots.item, replicate, -1, part),
  };
  for (const mechanism of plan.mechanisms) mechanism.init?.(state, replicateKey, plan);
  return state;
}
