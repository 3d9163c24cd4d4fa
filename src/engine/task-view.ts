import type { AddressedDraw, Key } from "../kernel/key.js";
import type { Intervention } from "../records/intervention.js";
import type { TaskRecord } from "../records/task-record.js";
import type { Address } from "./address.js";
import type { Holdings } from "./holdings.js";
import type { Phases } from "./hooks.js";
import type { PlanView } from "./plan-view.js";
import type { ComparatorView, Protocol } from "./protocols/protocol.js";
import type { RoundState } from "./round-state.js";
import type { TraceEvent } from "./trace.js";
import type { MindsView } from "./updates/minds.js";

/** What a mechanism may see and do in a task. One view serves every task of a cell, so copy what you keep. */
export interface TaskView {
  readonly plan: PlanView;
  readonly phases: Phases;
  /** What the measures will read. */
  readonly record: TaskRecord;
  /** What passes from round to round. Read this, `address` and `intervention` inside a hook, since they change. */
  readonly state: RoundState;
  /** Which replicate, round and task this is. */
  readonly address: Address;
  /** What a counterfactual replay changes. */
  readonly intervention: Intervention;

  /** The key of the draws that make the task. */
  readonly item: Key;
  /** The key of the draws that make the agents' response. */
  readonly response: Key;
  /** Draws under `response`, in the form that gates and tie-breaks take. */
  readonly draw: AddressedDraw;

  /** Per agent: the mean of its signal for the truth, μ·e⁻ᵈ. */
  readonly means: Float64Array;
  /** Agent by option: its private log-likelihood ℓ. */
  readonly likelihoods: Float64Array;
  /** Agent by option: the log-odds that it now states. */
  readonly beliefs: Float64Array;
  readonly holdings: Holdings;
  readonly readings: ReadingsView;
  readonly discussion: DiscussionView;
  readonly minds: MindsView;
  readonly comparator: DecisionView;
  readonly purse: PurseView;
  readonly precedence: PrecedenceView;

  /** The time within the task, in turns. */
  readonly now: number;
  /** Returns a function that has `handler` called at a later time, with a whole number as its subject. */
  timer(handler: (subject: number) => void): (time: number, subject: number) => void;
  /** It is set while a task is replayed, and adds an event to the replay. */
  readonly trace: ((event: TraceEvent) => void) | undefined;
}

export interface ReadingsView {
  /** Per claim row: the factor on the gap between true and false claims' features. */
  readonly clarity: Float64Array;
  /** Per claim row: the log-odds of soundness that checking it has shown. */
  readonly checked: Float64Array;
}

export interface DiscussionView {
  /** The turn at which the agents revise, or last did. */
  readonly turn: number;
  /** Per agent: the weight that others give its stance. */
  readonly prestige: Float64Array;
  /** Agent by option: the prestige behind the latest stances it has heard. */
  readonly support: Float64Array;
  /** In a `revising` hook: a copy of `support` that may be changed, and on which the agents then revise. */
  readonly heeded: Float64Array;
  /** How many messages arrived in time, once the turns are over. */
  messages(): number;
}

export interface DecisionView {
  readonly protocol: Protocol;
  readonly view: ComparatorView;
  /** Writes, for each option, the weight of the claims that the comparator has read. */
  weigh(evidence: Float64Array): void;
  /** Reopens the decision on one more claim, if the budget allows. */
  reconsider(claim: number): void;
}

export interface PurseView {
  /** Whether the budget has room for this price. */
  affords(price: number): boolean;
  /** Pays for something, unless that would pass the budget. */
  spend(price: number): boolean;
  /** Pays for work on one agent's reading, which is free if that agent is not asked. */
  spendOn(agent: number, price: number): boolean;
  /** Pays for a decision's own calls, for which the money was set aside. */
  payJudges(calls: number): void;
  /** The same for a protocol's calls, at its callers' prices, less those of a protocol already paid for that it `replaces`. */
  payCalls(protocol: Protocol, view: ComparatorView, replaces?: Protocol): void;
  /** What one call of each of these agents costs in all. */
  priceOf(agents: ArrayLike<number>): number;
}

export interface PrecedenceView {
  /** All the claim rows, in the order in which they are served. */
  readonly claims: Int32Array;
  /** Sorts claim rows in place by who goes first, and returns them. */
  sortClaims<Rows extends number[] | Int32Array>(rows: Rows): Rows;
  /** The agents for whom `wanted` holds, in order. */
  agents(wanted: (agent: number) => boolean): Int32Array;
}
