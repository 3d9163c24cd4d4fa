import type { Status } from "./ruling.js";

export const DISPUTE_TYPES = [
  "existence",
  "identity",
  "classification",
  "importance",
  "causation",
  "selection",
  "credibility",
  "publication",
] as const;

export interface Dispute {
  readonly type: (typeof DISPUTE_TYPES)[number];
  /** An agent, or −1 for someone outside. */
  readonly author: number;
  /** The version that it opposes, and the option that it holds instead. */
  readonly target: number;
  readonly answer: number;
  /** Claim rows. */
  readonly evidence: readonly number[];
  readonly reason: string;
  readonly confidence: number;
  readonly time: number;
  readonly state: "unresolved" | "partly-resolved" | "withdrawn" | "confirmed";
  /** Whether it can still be looked up. */
  readonly kept: boolean;
  /** False for an outside objection that its review threw out. */
  readonly valid: boolean;
}

/** One state of a decision. A later one overwrites nothing: a `superseded` or `retracted` entry names the answer that ends. */
export interface Version {
  readonly answer: number;
  readonly status: Status;
  readonly protocol: string;
  /** On the task's clock. */
  readonly time: number;
  readonly cause: "protocol" | "evidence" | "objection" | "human" | "truth";
  /** Positions in the docket's disputes. */
  readonly openDisputes: readonly number[];
}

export const TRIGGERS = ["ruling", "risk", "disputeAge", "objection", "jump", "poisoning"] as const;
export const ACTIONS = [
  "approve",
  "reject",
  "request-evidence",
  "preserve-dispute",
  "change-protocol",
  "disable-agent",
] as const;
export type Trigger = (typeof TRIGGERS)[number];
export type Action = (typeof ACTIONS)[number];

/** A task's dealings with the humans. */
export interface Referral {
  /** Empty if it was not escalated. */
  readonly triggers: Trigger[];
  readonly actions: Action[];
  /** How many cases were waiting as it came to be screened. */
  backlog: number;
  /** Whether it joined the queue, which its budget may forbid. */
  queued: boolean;
  wait: number;
  /** Whether the human ruled only after the lock. */
  late: boolean;
  cost: number;
}

export function emptyReferral(): Referral {
  return { triggers: [], actions: [], backlog: 0, queued: false, wait: 0, late: false, cost: 0 };
}

/** The history of one decision. Filled when something needs "docket". */
export interface Docket {
  readonly versions: Version[];
  /** Each in its latest state. The versions say when it was open. */
  readonly disputes: Dispute[];
  referral: Referral;
}

export function emptyDocket(): Docket {
  return { versions: [], disputes: [], referral: emptyReferral() };
}
