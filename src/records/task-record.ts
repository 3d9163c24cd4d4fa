import { Votes } from "./votes.js";

/** The stance of an agent, or the answer of a group, that gave none. */
export const NO_ANSWER = -1;

export const STAGES = ["agenda", "review", "aggregation"] as const;
export type Stage = (typeof STAGES)[number];
export const AGENDA = 0;
export const REVIEW = 1;
export const AGGREGATION = 2;

/** What stays the same over a set of records. It names things and holds no generating parameter. */
export interface Layout {
  readonly agents: readonly string[];
  readonly options: number;
  readonly domains: readonly string[];
  readonly features: readonly string[];
  /** Reading slots per task, over all agents. Each is a row of `ClaimRecord`. */
  readonly readings: number;
  /** The largest loss that a task can have. */
  readonly worstLoss: number;
}

/** One row per reading slot. A reading that was voiced is a claim. */
export interface ClaimRecord {
  readonly author: Int32Array;
  /** The first row that holds the same origin. */
  readonly origin: Int32Array;
  /** The option that the reading names. */
  readonly option: Int32Array;
  /** What the reading adds to that option's log-likelihood: below 0 if it excludes. */
  readonly weight: Float64Array;
  readonly sound: Uint8Array;
  readonly voiced: Uint8Array;
  readonly unique: Uint8Array;
  /** Row by feature. */
  readonly features: Float64Array;
  /** How many stages it passed in time, from 0 to 3. */
  readonly passed: Uint8Array;
  /** Row by stage; NaN where no gate scored it. */
  readonly scores: Float64Array;
  /** Why it went no further: an `Exclusion`. */
  readonly exclusion: Uint8Array;
}

export const Exclusion = { none: 0, threshold: 1, capacity: 2, late: 3, unreported: 4 } as const;

/** What an experimenter could write down about one task. Its buffers are reused: copy what you keep. */
export interface TaskRecord {
  truth: number;
  domain: number;
  difficulty: number;
  /** Per agent, at turn 0. */
  readonly firstStances: Int32Array;
  /** Agent by option: the log-odds each agent states at turn 0, up to a constant. */
  readonly firstBeliefs: Float64Array;
  readonly finalStances: Int32Array;
  /** The count of all the final stances. */
  readonly finalVotes: Votes;
  readonly claims: ClaimRecord;
  answer: number;
  /** The decision's probability of each option. */
  readonly probabilities: Float64Array;
  /** The same as log-odds, up to a constant, if the protocol has them: they outlast a probability that rounds to 0. */
  readonly logOdds: Float64Array;
  /** Whether the decision read the claims that reached it, as opposed to counting votes. */
  readClaims: boolean;
  loss: number;
  cost: number;
  decidedAt: number;
}

export function emptyRecord({ agents, options, readings, features }: Layout): TaskRecord {
  return {
    truth: 0,
    domain: 0,
    difficulty: 0,
    firstStances: new Int32Array(agents.length),
    firstBeliefs: new Float64Array(agents.length * options),
    finalStances: new Int32Array(agents.length),
    finalVotes: new Votes(options),
    claims: {
      author: new Int32Array(readings),
      origin: new Int32Array(readings),
      option: new Int32Array(readings),
      weight: new Float64Array(readings),
      sound: new Uint8Array(readings),
      voiced: new Uint8Array(readings),
      unique: new Uint8Array(readings),
      features: new Float64Array(readings * features.length),
      passed: new Uint8Array(readings),
      scores: new Float64Array(readings * STAGES.length).fill(Number.NaN),
      exclusion: new Uint8Array(readings),
    },
    answer: NO_ANSWER,
    probabilities: new Float64Array(options),
    logOdds: new Float64Array(options),
    readClaims: false,
    loss: 0,
    cost: 0,
    decidedAt: 0,
  };
}
