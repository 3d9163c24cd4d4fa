import type { PlanView } from "../../../engine/plan-view.js";
import { abstaining } from "../../../engine/protocols/abstention.js";
import type { Protocol } from "../../../engine/protocols/protocol.js";
import type { TaskView } from "../../../engine/task-view.js";
import { InputError } from "../../../kernel/input-error.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import type { Section } from "../../../scenario/schema.js";
import { blankDecision } from "../protocols/blank.js";
import { inForce } from "./office.js";
import type { Visit } from "./visit.js";

/** Weighs a case that a human has heard, and may give an order for the tasks that arrive from `time` on. */
export type Order = (view: number, time: number) => void;

/** The protocol to which a human may change. */
export function otherProtocol(plan: PlanView, { protocol: name }: Section<"escalation">): Protocol {
  const refuse = (cause: string): never => {
    throw new InputError(cause, ["escalation", "protocol"]);
  };
  if (name === undefined) return refuse("is needed for change-protocol: name the protocol to change to");
  if (name === plan.scenario.decision.protocol) refuse("is the protocol already in use");
  let other: Protocol;
  try {
    other = plan.protocolNamed(name);
  } catch (error) {
    if (error instanceof InputError) refuse(error.message);
    throw error;
  }
  if (other.asks) refuse(`${name} asks only some of the agents, and all have been asked`);
  const lacksInput = other.readsClaims && !plan.protocol.readsClaims;
  if (other.oracle || lacksInput || other.needs?.some((need) => !plan.needs.has(need))) {
    refuse(`${name} reads what is not gathered under ${plan.scenario.decision.protocol}`);
  }
  return abstaining(other, plan.scenario.abstention);
}

export function changeProtocol(
  task: TaskView,
  visit: () => Visit,
  other: Protocol,
  settings: Section<"escalation">,
): Order {
  const { plan, record, comparator, phases } = task;
  const { ruling, docket } = record.curation;
  const trial = blankDecision("", plan.options);
  let usual = NO_ANSWER;
  phases.ruled.unshift(() => {
    usual = record.answer;
    if (!inForce(visit().office.changedAt, visit().arrival)) return;
    Object.assign(ruling, { protocol: settings.protocol, status: "accepted", kept: [], dissenter: -1 });
    record.logOdds.fill(0);
    // The usual protocol has been paid for, though it is no longer in use.
    task.purse.payCalls(other, comparator.view, comparator.protocol);
    other.decide(comparator.view, record);
  });
  return (view, time) => {
    const { office, changes } = visit();
    if (office.changedAt !== null) return;
    other.decide(comparator.view, trial);
    const lead = office.lead + +(trial.answer === view) - +(usual === view);
    const changedAt = lead >= settings.patience ? time : null;
    if (changedAt !== null) docket.referral.actions.push("change-protocol");
    changes.push(() => Object.assign(office, { lead, changedAt }));
  };
}

export function disableAgent(task: TaskView, visit: () => Visit, { patience }: Section<"escalation">): Order {
  const { plan, record } = task;
  silence(task, (agent) => inForce(visit().office.disabledAt[agent], visit().arrival));
  return (view, time) => {
    const { office, changes } = visit();
    const active = [...office.strikes.keys()].filter((agent) => office.disabledAt[agent] === null);
    const strikes = office.strikes.map((count, agent) => {
      const stance = record.finalStances[agent];
      return stance === NO_ANSWER ? count : count + (stance === view ? -1 : 1);
    });
    const reporters = active.filter((agent) => plan.network.reporters.includes(agent));
    const [worst] = active
      .filter((agent) => strikes[agent] >= patience && reporters.some((reporter) => reporter !== agent))
      .sort((a, b) => strikes[b] - strikes[a]);
    if (worst !== undefined) record.curation.docket.referral.actions.push("disable-agent");
    changes.push(() => {
      Object.assign(office, { strikes });
      if (worst !== undefined) office.disabledAt[worst] = time;
    });
  };
}

/** A disabled agent states no stance, belief or claim. Its hooks come first, so that nothing files what it would have said. */
function silence(task: TaskView, isDisabled: (agent: number) => boolean): void {
  const { plan, record, phases, beliefs, likelihoods } = task;
  const { options, agents, slots } = plan;
  const mute = (stances: Int32Array, held: Float64Array) => (): void => {
    for (let agent = 0; agent < agents.count; agent++) {
      if (!isDisabled(agent)) continue;
      stances[agent] = NO_ANSWER;
      held.fill(0, agent * options, (agent + 1) * options);
      likelihoods.fill(0, agent * options, (agent + 1) * options);
    }
  };
  phases.formed.unshift(mute(record.firstStances, record.firstBeliefs));
  phases.revised.unshift(mute(record.finalStances, beliefs));
  phases.deciding.unshift(mute(record.finalStances, beliefs));
  phases.voiced.unshift(() => {
    for (let row = 0; row < slots.readings; row++) if (isDisabled(slots.author[row])) record.claims.voiced[row] = 0;
  });
}
