export const STEPS = [
  "detect",
  "merge",
  "cluster",
  "summarise",
  "verify",
  "classify",
  "score",
  "dissent",
  "decide",
  "publish",
] as const;
export type DailyStep = (typeof STEPS)[number];

export const SCALES = ["micro", "meso", "macro"] as const;

/** An event of the day, and what the pipeline made of it. Each task has a new one, so it may be kept. */
export interface Candidate {
  readonly day: number;
  /** The option that its source asserts. The event is real if that is the truth. */
  readonly asserted: number;
  /** Per scale: its true importance, and the rankers' score. */
  readonly importance: readonly number[];
  scores: readonly number[];
  /** The step that dropped it before the decision. */
  dropped: DailyStep | null;
  /** How many of its reposts go on as events of their own. */
  duplicates: number;
  /** The step that left its text untrue to the source. */
  garbled: DailyStep | null;
  challenged: boolean;
  /** Whether the governor would hold it back. */
  held: boolean;
  /** What its steps cost, the decision aside; and what preparing it for publication costs. */
  cost: number;
  editingCost: number;
}

export function emptyCandidate(): Candidate {
  return {
    ...{ day: 0, asserted: 0, importance: [], scores: [], dropped: null, duplicates: 0 },
    ...{ garbled: null, challenged: false, held: false, cost: 0, editingCost: 0 },
  };
}

/** The layout's `mechanisms.daily`. */
export interface DailyDesign {
  /** The probability that a challenged event needs. */
  readonly proof: number;
  /** The hub, which has no name, and then the sites: each with its weight per scale. */
  readonly outlets: readonly { readonly site: string | null; readonly weights: readonly number[] }[];
}
