import { InputError } from "../kernel/input-error.js";
import type { TaskRecord } from "../records/task-record.js";
import type { Plan } from "./plan.js";
import type { PurseView } from "./task-view.js";

/** Prices such as 0.1 do not add up exactly, so a budget is allowed this much more. */
const ROUNDING = 1e-9;

/**
 * Per agent: 1 if a real deployment would have to ask it. The others are still simulated, so that the measures can
 * describe the whole panel, but nothing that they do is paid for.
 */
function askedAgents({ scenario, protocol, network, traits, agents }: Plan): Uint8Array {
  const { reads } = protocol;
  const othersMatter =
    network.edges > 0 || traits.asksEveryone || (traits.reordersAgents && !scenario.discussion.blind);
  return Uint8Array.from(agents.listed, (agent) => +(!reads || othersMatter || reads.includes(agent)));
}

/** Under a panel, the most that they can cost. */
function firstAnswersPrice(plan: Plan): number {
  const paid = askedAgents(plan).reduce((sum, asked) => sum + asked, 0);
  return plan.scenario.costs.answer * Math.min(paid, plan.panel?.largest ?? paid);
}

/** The most that one decision can cost, in the calls to its judges. */
function decisionPrice({ scenario, protocol, mechanisms }: Plan): number {
  return scenario.costs.answer * [protocol, ...mechanisms].reduce((sum, { calls = 0 }) => sum + calls, 0);
}

/** Refuses a budget under which no task could come to a decision. */
export function checkBudget(plan: Plan): void {
  const { budget } = plan.scenario;
  if (budget === undefined) return;
  const [answers, judges] = [firstAnswersPrice(plan), decisionPrice(plan)];
  if (budget + ROUNDING >= answers + judges) return;
  const more = judges > 0 ? `, and the decision's own calls, which cost up to ${judges}` : "";
  throw new InputError(`does not cover the agents' first answers, which cost ${answers}${more}`, ["budget"]);
}

/** Keeps one task's cost, and holds it within the budget. */
export class Purse implements PurseView {
  /** The price of asking an agent or a judge once. */
  readonly call: number;
  private readonly asked: Uint8Array;
  private readonly firstAnswers: number;
  /** What is set aside for the first answers of a panel, until it is known who is asked. */
  private readonly reserved: number;
  private readonly decision: number;
  private readonly budget: number;
  /** The budget, less what is set aside for the first decision until that is made. */
  private limit = 0;

  constructor(
    plan: Plan,
    private readonly record: TaskRecord,
  ) {
    this.call = plan.scenario.costs.answer;
    this.asked = askedAgents(plan);
    this.firstAnswers = plan.layout.panel ? 0 : firstAnswersPrice(plan);
    this.reserved = plan.layout.panel ? firstAnswersPrice(plan) : 0;
    this.decision = decisionPrice(plan);
    this.budget = (plan.scenario.budget ?? Number.POSITIVE_INFINITY) + ROUNDING;
  }

  /** Starts a task by paying for its first answers, unless they are a panel's. */
  open(): void {
    this.record.cost = this.firstAnswers;
    this.record.judgingCost = 0;
    this.limit = this.budget - this.decision - this.reserved;
  }

  /** Pays for the first answers of the agents on a panel. */
  payPanel(agents: Int32Array): void {
    let paid = 0;
    for (let k = 0; k < agents.length; k++) paid += this.asked[agents[k]];
    this.record.cost += paid * this.call;
    this.limit = this.budget - this.decision;
  }

  /** Frees what was set aside and not used, once the first decision is made. */
  decided(): void {
    this.limit = this.budget;
  }

  affords(price: number): boolean {
    return this.record.cost + price <= this.limit;
  }

  spend(price: number): boolean {
    if (!this.affords(price)) return false;
    this.record.cost += price;
    return true;
  }

  spendOn(agent: number, price: number): boolean {
    return this.spend(price * this.asked[agent] * this.record.asked[agent]);
  }

  payJudges(calls: number): void {
    const price = calls * this.call;
    this.record.cost += price;
    this.record.judgingCost += price;
    this.limit = Math.min(this.budget, this.limit + price);
  }

  /** Pays for asking some agents again and sets the price of another decision aside, if the budget covers both. */
  reopen(agents: number): boolean {
    this.limit = this.budget - this.decision;
    if (this.spend(agents * this.call)) return true;
    this.decided();
    return false;
  }
}
