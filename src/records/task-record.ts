/** The stance of an agent, or the answer of a group, that gave none. */
export const NO_ANSWER = -1;

export const STAGES = ["agenda", "review", "aggregation"] as const;
export type Stage = (typeof STAGES)[number];

/** What stays the same over a set of records. It names things and holds no generating parameter. */
export interface Layout {
  readonly agents: readonly string[];
  readonly options: number;
  readonly domains: readonly string[];
  readonly features: readonly string[];
  /** Reading slots per task, over all agents. Each is a row of `ClaimRecord`. */
  readonly readings: number;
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
  /** Why it went no further: an index into `EXCLUSIONS`. */
  readonly exclusion: Uint8Array;
}

export const EXCLUSIONS = ["none", "threshold", "capacity", "late", "unreported"] as const;
export type Exclusion = (typeof EXCLUSIONS)[number];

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
  readonly claims: ClaimRecord;
  answer: number;
  /** The decision's probability of each option. */
  readonly probabilities: Float64Array;
  /** Whether the decision read the claims that reached it, as opposed to counting votes. */
  readClaims: boolean;
  loss: number;
  cost: number;
  decidedAt: number;
}
