import type { PlanView } from "./plan-view.js";
import { type ComparatorView, callersOf, callsOf, NO_AGENT, type Protocol } from "./protocols/protocol.js";

/** What calls cost. Where all cost `costs.answer` they are multiplied, which is faster than a sum and rounds once. */
export class Prices {
  readonly usual: number;
  /** The most that one call can cost. */
  readonly dearest: number;
  /** Per agent, unless all have the usual price. */
  private readonly own: Float64Array | undefined;

  constructor({ scenario, agents: { price } }: PlanView) {
    this.usual = scenario.costs.answer;
    this.dearest = price.reduce((most, own) => Math.max(most, own), this.usual);
    this.own = price.some((own) => own !== this.usual) ? price : undefined;
  }

  /** Of one call of each of these agents. */
  of(agents: ArrayLike<number>): number {
    const { own, usual } = this;
    if (own === undefined) return usual * agents.length;
    let sum = 0;
    for (let k = 0; k < agents.length; k++) sum += agents[k] === NO_AGENT ? usual : own[agents[k]];
    return sum;
  }

  /** Of one call of each of these agents for whom `paid` holds 1. */
  among(agents: Int32Array, paid: Uint8Array): number {
    const { own, usual } = this;
    let sum = 0;
    for (let k = 0; k < agents.length; k++)
      sum += own === undefined ? paid[agents[k]] : paid[agents[k]] * own[agents[k]];
    return own === undefined ? sum * usual : sum;
  }

  /** Of a protocol's own calls on this task, less those of the protocol that it `replaces`. */
  ofCalls(protocol: Protocol, view: ComparatorView, replaces?: Protocol): number {
    if (this.own === undefined)
      return (callsOf(protocol, view) - (replaces ? callsOf(replaces, view) : 0)) * this.usual;
    return this.of(callersOf(protocol, view)) - (replaces ? this.of(callersOf(replaces, view)) : 0);
  }
}
