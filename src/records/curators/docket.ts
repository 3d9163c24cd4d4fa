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
}

/** One state of a decision. A later one overwrites nothing. */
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

/** The history of one decision. Filled when something needs "docket". */
export interface Docket {
  readonly versions: Version[];
  readonly disputes: Dispute[];
}

export function emptyDocket(): Docket {
  return { versions: [], disputes: [] };
}
