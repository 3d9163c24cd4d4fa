import type { Extension } from "../../kernel/extension.js";
import type { Draw } from "../../kernel/key.js";
import type { Dossier } from "../../records/curators/dossier.js";
import type { Ruling } from "../../records/curators/ruling.js";
import type { Standing } from "../../records/curators/standing.js";
import type { Need } from "../../records/layout.js";
import type { Votes } from "../../records/votes.js";
import { softmax } from "../../stats/softmax.js";
import { argmax } from "../argmax.js";

/** What is put before the comparator. It holds no truth. */
export interface ComparatorView {
  /** How many options the task has. */
  readonly options: number;
  /** The agents who report. Under a `panel`, those who are asked on this task. */
  readonly reporters: Int32Array;
  /** Per agent: its final stance, or `NO_ANSWER`. */
  readonly stances: Int32Array;
  /** The count of the reporters' stances. */
  readonly votes: Votes;
  /** Agent by option: the private log-likelihood ℓ. */
  readonly likelihoods: Float64Array;
  /** Agent by option: the log-odds each agent states at the end. */
  readonly beliefs: Float64Array;
  /** Per option: the surviving origins, counted with the comparator's copy weight. Only if `readsClaims`. */
  readonly evidence: Float64Array;
  /** Filled if the protocol `needs` "dossier". */
  readonly dossier: Dossier;
  readonly standing: Standing;
  readonly draw: Draw;
}

/** What no real comparator could know. Each method adds its log-likelihood of every option to `out`. */
export interface Oracle {
  /** From all the agents' signals. */
  addSignals(out: Float64Array): void;
  /** From all the origins that were observed. */
  addOrigins(out: Float64Array): void;
  /** From the claims' features. */
  addFeatures(out: Float64Array): void;
}

export interface Decision {
  /** An option, or `NO_ANSWER`. */
  answer: number;
  /** Per option. They add up to 1. */
  readonly probabilities: Float64Array;
  /** Optional: the log-odds behind the probabilities. */
  readonly logOdds: Float64Array;
  /** Optional: it may change the ruling. */
  readonly curation: { readonly ruling: Ruling };
}

export interface Protocol {
  readonly readsClaims?: boolean;
  readonly needs?: readonly Need[];
  /** Only a protocol that declares this is handed the oracle, and its results are labelled. */
  readonly oracle?: boolean;
  /** The only agents whose answers it reads, if it does not read them all. The others cost nothing. A `panel` always holds these. */
  readonly reads?: readonly number[];
  /** The agents whom it asks on this task, if that varies. Only these are paid for, so `decide` must read no others. */
  asks?(view: ComparatorView): ArrayLike<number>;
  /** How many calls one decision makes, such as one for each judge; or the most, if there is `callsOn`. */
  readonly calls?: number;
  /** How many calls it makes on this task, if that varies. */
  callsOn?(view: ComparatorView): number;
  /** The agent behind each of those calls, whose `price` it then costs; or −1 for a call at `costs.answer`. */
  callersOn?(view: ComparatorView): readonly number[];
  decide(view: ComparatorView, out: Decision, oracle?: Oracle): void;
}

/** The agents who share a `name` in the scenario. */
export interface NamedGroup {
  readonly name: string;
  /** Their positions. A group that is dropped has none. */
  readonly members: readonly number[];
}

export interface ProtocolContext {
  /** The agents' names, by position. */
  readonly agents: readonly string[];
  readonly groups: readonly NamedGroup[];
  /** Per agent: what one call of it costs. */
  readonly prices: readonly number[];
  /** How many options a task has. */
  readonly options: number;
  /** The true mean latent correlation over pairs of reporters. Asking for it in `compile` labels the results as an oracle's. */
  reporterCorrelation(): number;
  /** Another protocol, under this scenario's `decision` keys with `params` laid over them. */
  protocolNamed(name: string, params?: Record<string, unknown>): Protocol;
}

export type ProtocolExtension<Params = Record<string, unknown>> = Extension<
  "protocol",
  ProtocolContext,
  Protocol,
  Params
>;

export function callsOf(protocol: Protocol, view: ComparatorView): number {
  return protocol.callsOn?.(view) ?? protocol.calls ?? 0;
}

/** Stands for a caller who is none of the agents. */
export const NO_AGENT = -1;

export function callersOf(protocol: Protocol, view: ComparatorView): readonly number[] {
  return protocol.callersOn?.(view) ?? new Array<number>(callsOf(protocol, view)).fill(NO_AGENT);
}

/** Completes a decision whose `logOdds` are written. */
export function decideByLogOdds(view: ComparatorView, out: Decision): void {
  out.answer = argmax(out.logOdds, view.draw);
  softmax(out.logOdds, 0, out.probabilities);
}
