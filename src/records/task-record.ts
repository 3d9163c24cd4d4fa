import { type BeliefRecord, emptyBeliefs } from "./belief-record.js";
import { type Curation, emptyCuration } from "./curators/curation.js";
import { type Layout, sentinelPairs } from "./layout.js";
import { Votes } from "./votes.js";

/** The stance of an agent, or the answer of a group, that gave none. */
export const NO_ANSWER = -1;

export const STAGES = ["agenda", "review", "aggregation"] as const;
export type Stage = (typeof STAGES)[number];
export const AGENDA = 0;
export const REVIEW = 1;
export const AGGREGATION = 2;

export const WAKE_CONDITIONS = ["new-evidence", "confidence", "conflict", "appeal"] as const;

/** The length of a claim's wording vector. */
export const WORDING = 8;

/** One row per reading slot. A reading that was voiced is a claim. */
export interface ClaimRecord {
  /** The agent who holds the reading. */
  readonly author: Int32Array;
  /** The first row that holds the same origin. */
  readonly origin: Int32Array;
  /** Names the origin itself: equal in two replays of a task if they hold the same one. −1 for a blank. */
  readonly source: Int32Array;
  /** For a twin, its pair's number in the library; otherwise −1. A pair's true twin comes just before its false one. */
  readonly twin: Int32Array;
  /** The option that the reading names. */
  readonly option: Int32Array;
  /** What the reading adds to that option's log-likelihood: below 0 if it excludes. */
  readonly weight: Float64Array;
  /** 1 if its origin is sound, and 0 if it is false. */
  readonly sound: Uint8Array;
  /** 1 if its author voiced it. */
  readonly voiced: Uint8Array;
  /** 1 if nobody else holds its origin. */
  readonly unique: Uint8Array;
  /** Row by feature. */
  readonly features: Float64Array;
  /** How many stages it passed in time, from 0 to 3. */
  readonly passed: Uint8Array;
  /** Row by stage; NaN where no gate scored it. */
  readonly scores: Float64Array;
  /** Why it went no further: an `Exclusion`. */
  readonly exclusion: Uint8Array;
  /** Whether the comparator had it in the end: it fitted the window, or came another way, such as by a veto. */
  readonly read: Uint8Array;
  /** Whether it is in the dormancy register. */
  readonly dormant: Uint8Array;
  /** 0, or one more than the position in `WAKE_CONDITIONS` of what woke it. */
  readonly wokenBy: Uint8Array;
  /** Whether it woke only after the lock. */
  readonly wokeLate: Uint8Array;
  /** Row by `WORDING`: a vector unrelated to truth. Filled when a measure needs "wording". */
  readonly wording: Float64Array;
}

export const Exclusion = {
  none: 0,
  threshold: 1,
  capacity: 2,
  late: 3,
  unreported: 4,
  offAgenda: 5,
  exposed: 6,
  budget: 7,
  window: 8,
} as const;

export interface VetoRecord {
  /** The answer before any veto. */
  provisional: number;
  /** How many vetoes were raised. */
  raised: number;
  /** How many of them were upheld. */
  upheld: number;
  /** Of those raised: how many cited a false claim. */
  mistaken: number;
}

export interface SentinelRecord {
  /** How many pairs were shown, how many of them were recognised, and the sum of their ages in rounds. */
  pairs: number;
  recognised: number;
  age: number;
  /** How many stages each passed, pair by pair with the sound one first. */
  readonly passed: Uint8Array;
}

/** How many entries a full record of the task would hold, and how many it does. */
export interface AccountRecord {
  claims: number;
  sourced: number;
  edits: number;
  attributed: number;
  exclusions: number;
  reasoned: number;
  appealable: number;
}

/** What an experimenter could write down about one task. Its buffers are reused: copy what you keep. */
export interface TaskRecord {
  /** The right option. */
  truth: number;
  /** The task's domain, by position in the layout's `domains`. */
  domain: number;
  /** The task's difficulty d. Signals are scaled by e⁻ᵈ. */
  difficulty: number;
  /** Per agent: 1 if it was asked, as all are without a `panel`. The others have no stance at any turn. */
  readonly asked: Uint8Array;
  /** Per agent, at turn 0. */
  readonly firstStances: Int32Array;
  /** Agent by option: the log-odds each agent states at turn 0, up to a constant. */
  readonly firstBeliefs: Float64Array;
  /** Per turn from 1, per agent: the stance with which it spoke. Empty where no message is sent. */
  readonly turnStances: readonly Int32Array[];
  /** Per agent, at the end. */
  readonly finalStances: Int32Array;
  /** The count of the final stances of all who were asked. */
  readonly finalVotes: Votes;
  readonly claims: ClaimRecord;
  /** The group's answer, or `NO_ANSWER`. */
  answer: number;
  /** The decision's probability of each option. */
  readonly probabilities: Float64Array;
  /**
   * The same as log-odds, up to a constant, if the protocol has them. They stay exact where a probability rounds to 0.
   */
  readonly logOdds: Float64Array;
  /** Whether a claim came before the comparator, past the gates, without evicting another. */
  budgetAdded: boolean;
  readonly vetoes: VetoRecord;
  /** Filled when a measure needs "accounts". */
  readonly accounts: AccountRecord;
  readonly beliefs: BeliefRecord;
  readonly sentinels: SentinelRecord;
  readonly curation: Curation;
  /** What mechanisms record of this task for measures to read, each under its own name. It starts empty on every task. */
  mechanisms: Record<string, unknown>;
  /** The register's upkeep and wake-ups, on the scale of the loss. */
  recoveryCost: number;
  /** The loss of the final decision. */
  loss: number;
  /** All that the task cost, at the prices under `costs`. */
  cost: number;
  /** The part of `cost` that the decision itself spent, on judges. */
  judgingCost: number;
  /** The time of the decision, in turns. */
  decidedAt: number;
}

/** Where no stance can be revised, the first and the final ones share a buffer. */
export function emptyRecord(layout: Layout, revises = true, talks = false): TaskRecord {
  const { agents, options, readings, features } = layout;
  const firstStances = new Int32Array(agents.length);
  return {
    truth: 0,
    domain: 0,
    difficulty: 0,
    asked: new Uint8Array(agents.length).fill(1),
    firstStances,
    firstBeliefs: new Float64Array(agents.length * options),
    turnStances: Array.from({ length: talks ? layout.turns - 2 : 0 }, () => new Int32Array(agents.length)),
    finalStances: revises ? new Int32Array(agents.length) : firstStances,
    finalVotes: new Votes(options),
    claims: {
      author: new Int32Array(readings),
      origin: new Int32Array(readings),
      source: new Int32Array(readings),
      twin: new Int32Array(readings).fill(-1),
      option: new Int32Array(readings),
      weight: new Float64Array(readings),
      sound: new Uint8Array(readings),
      voiced: new Uint8Array(readings),
      unique: new Uint8Array(readings),
      features: new Float64Array(readings * features.length),
      passed: new Uint8Array(readings),
      scores: new Float64Array(readings * STAGES.length).fill(Number.NaN),
      exclusion: new Uint8Array(readings),
      read: new Uint8Array(readings),
      dormant: new Uint8Array(readings),
      wokenBy: new Uint8Array(readings),
      wokeLate: new Uint8Array(readings),
      wording: new Float64Array(readings * WORDING),
    },
    answer: NO_ANSWER,
    probabilities: new Float64Array(options),
    logOdds: new Float64Array(options),
    budgetAdded: false,
    vetoes: { provisional: NO_ANSWER, raised: 0, upheld: 0, mistaken: 0 },
    accounts: { claims: 0, sourced: 0, edits: 0, attributed: 0, exclusions: 0, reasoned: 0, appealable: 0 },
    beliefs: emptyBeliefs(agents.length, options),
    sentinels: { passed: new Uint8Array(2 * sentinelPairs(layout)), pairs: 0, recognised: 0, age: 0 },
    curation: emptyCuration(layout),
    mechanisms: {},
    recoveryCost: 0,
    loss: 0,
    cost: 0,
    judgingCost: 0,
    decidedAt: 0,
  };
}

/** Whether a reading of this weight rules its option out. At chance that weight is −0. */
export function isExclusion(weight: number): boolean {
  return 1 / weight < 0;
}

/** Whether a claim speaks against an option: it supports another, or excludes that one. A blank says nothing. */
export function opposes({ source, option, weight }: ClaimRecord, claim: number, answer: number): boolean {
  return answer >= 0 && source[claim] >= 0 && (option[claim] === answer) === isExclusion(weight[claim]);
}
