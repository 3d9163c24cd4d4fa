import { InputError } from "../kernel/input-error.js";
import type { TaskRecord } from "../records/task-record.js";
import type { Plan } from "./plan.js";
import { Prices } from "./prices.js";
import type { ComparatorView, Protocol } from "./protocols/protocol.js";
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

/** Where it varies who is asked, the most that they can cost. */
function firstAnswersPrice(plan: Plan): number {
  const { listed, price } = plan.agents;
  const asked = askedAgents(plan);
  const dearestFirst = listed.filter((agent) => asked[agent]).sort((first, second) => price[second] - price[first]);
  return new Prices(plan).of(dearestFirst.subarray(0, plan.panel?.largest));
}

/** The most that one decision can cost, in the calls to its judges. */
function decisionPrice(plan: Plan): number {
  return new Prices(plan).dearest * [plan.protocol, ...plan.mechanisms].reduce((sum, { calls = 0 }) => sum + calls, 0);
}

/** Refuses a budget under which no task could come to a decision. */
export function checkBudget(plan: Plan): void {
  const { budget } = plan.scenario;
  if (budget === undefined) return;
  const [answers, judges] = [firstAnswersPrice(plan), decisionPrice(plan)];
  if (budget + ROUNDING >= answers + judges) return;
  const more = judges > 0 ? `, and the decision's own calls, which cost up to ${judges}` : "";
  const all = plan.protocol.asks ? " if all are asked" : "";
  throw new InputError(`does not cover the agents' first answers, which cost ${answers}${all}${more}`, ["budget"]);
}

/** Keeps one task's cost, and holds it within the budget. */
export class Purse implements PurseView {
  private readonly prices: Prices;
  private readonly asked: Uint8Array;
  private readonly firstAnswers: number;
  /** What is set aside for the first answers, where it varies who is asked, until that is known. */
  private readonly reserved: number;
  private readonly decision: number;
  private readonly budget: number;
  /** The budget, less what is set aside for the first decision until that is made. */
  private limit = 0;
  private readonly price: Float64Array;
  /** The agents who could be asked for a first answer on this task. */
  private called: ArrayLike<number>;

  constructor(
    plan: Plan,
    private readonly record: TaskRecord,
  ) {
    this.prices = new Prices(plan);
    this.asked = askedAgents(plan);
    this.price = plan.agents.price;
    this.called = plan.agents.listed;
    const varies = plan.layout.panel || plan.protocol.asks !== undefined;
    this.firstAnswers = varies ? 0 : firstAnswersPrice(plan);
    this.reserved = varies ? firstAnswersPrice(plan) : 0;
    this.decision = decisionPrice(plan);
    this.budget = (plan.scenario.budget ?? Number.POSITIVE_INFINITY) + ROUNDING;
  }

  /** Starts a task by paying for its first answers, unless it varies who is asked. */
  open(): void {
    this.record.cost = this.firstAnswers;
    this.record.judgingCost = 0;
    this.limit = this.budget - this.decision - this.reserved;
  }

  /** Pays for the first answers of the agents on a panel. */
  payPanel(agents: Int32Array): void {
    this.called = agents;
    this.record.cost += this.prices.among(agents, this.asked);
    this.limit = this.budget - this.decision;
  }

  /** Pays for the first answers of the agents whom the protocol asked. */
  payAsked(agents: ArrayLike<number>): void {
    this.called = agents;
    this.record.cost += this.prices.of(agents);
    this.limit = this.budget - this.decision;
  }

  /** Adds what each agent's first answer cost on this task to its place in `spent`. */
  addFirstAnswers(spent: Float64Array): void {
    const { called, asked, price } = this;
    // A mechanism may drop a task, which then costs nothing.
    if (this.record.cost === 0) return;
    for (let k = 0; k < called.length; k++) spent[called[k]] += asked[called[k]] * price[called[k]];
  }

  priceOf(agents: ArrayLike<number>): number {
    return this.prices.of(agents);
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
    this.payJudging(calls * this.prices.usual);
  }

  payCalls(protocol: Protocol, view: ComparatorView, replaces?: Protocol): void {
    this.payJudging(this.prices.ofCalls(protocol, view, replaces));
  }

  private payJudging(price: number): void {
    this.record.cost += price;
    this.record.judgingCost += price;
    this.limit = Math.min(this.budget, this.limit + price);
  }

  /** Pays for asking some agents again and sets the price of another decision aside, if the budget covers both. */
  reopen(agents: ArrayLike<number>): boolean {
    this.limit = this.budget - this.decision;
    if (this.spend(this.prices.of(agents))) return true;
    this.decided();
    return false;
  }
}
