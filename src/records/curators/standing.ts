import type { Layout } from "../layout.js";

/** What an agent reports: its own pick, the one that it hears most, or none. */
export const Tactic = { own: 0, safe: 1, abstain: 2 } as const;

/** What the network has learnt of its members, as it bears on one task. It holds no truth. */
export interface Standing {
  /** Per agent: its chance of being right in this context, as far as is known. NaN where nothing is learnt. */
  readonly reliability: Float64Array;
  /** Per agent: its reported confidence, recalibrated on past outcomes. NaN where nothing is learnt. */
  readonly recalibrated: Float64Array;
  /** Per agent: the version that it declares. */
  readonly version: Int32Array;
  /** Per agent: how far its reliability moved at the last update. */
  readonly jump: Float64Array;
  /** Per agent: its `Tactic`. For measures: a real comparator would not know it. */
  readonly tactic: Int32Array;
  /** Per claim row: whether it is cited from the shared memory. */
  readonly cited: Int32Array;
  /** Agent by truth by answer: the log of that answer's chance. Only where `dawid-skene` has learnt it. */
  logConfusions?: ArrayLike<number>;
  /** Per option: the log of its chance of being the truth, learnt with those. */
  logPrior?: ArrayLike<number>;
}

export function emptyStanding({ agents: { length }, readings }: Layout): Standing {
  return {
    reliability: new Float64Array(length).fill(Number.NaN),
    recalibrated: new Float64Array(length).fill(Number.NaN),
    version: new Int32Array(length),
    jump: new Float64Array(length),
    tactic: new Int32Array(length),
    cited: new Int32Array(readings),
  };
}
