import { wordsFor } from "../../kernel/bits.js";
import type { Layout } from "../layout.js";

export const TASK_TYPES = ["existence", "same-event", "summary", "classification", "ranking"] as const;

/** What is on file about a task when it is decided. It holds no truth. Filled when something needs "dossier". */
export interface Dossier {
  round: number;
  /** Its number in the round. */
  task: number;
  /** Positions in the layout's `domains`, in `TASK_TYPES`, and in the layout's `languages` and `sourceTypes`. */
  domain: number;
  type: number;
  language: number;
  sourceType: number;
  /** The domain's name, by which routes know it. */
  domainName: string;
  /** From 0 to 1. */
  risk: number;
  /** What the task has cost so far. */
  cost: number;
  /** The option that a checking tool would name if it were asked; −1 if it could not say. */
  check: number;
  /** The chance that the tool is right, as its makers state it. */
  checkAccuracy: number;
  /** Per route: the protocol that feedback has put in its place in this domain, or "". */
  retuned: readonly string[];
  /** Turn by agent. Turn 0 is the first stances, and the last is those reported. */
  readonly stances: Int32Array;
  /** Turn by agent: the confidence stated. */
  readonly confidences: Float64Array;
  /** Turn by agent by word: the origins met so far, as bits by their first claim row. */
  readonly origins: Int32Array;
  /** Turn by agent: whether the origins met at that turn favoured its stance over its last one (at turn 0, over all others). */
  readonly grounded: Uint8Array;
  /** Per agent. */
  readonly prestige: Float64Array;
  /** Per agent: the stated reliability of its sources; chance, if it has none. */
  readonly quality: Float64Array;
  /** Per agent: what a site multiplies its vote by. */
  readonly weights: Float64Array;
}

export function emptyDossier({ agents, turns, readings }: Layout): Dossier {
  const judgements = turns * agents.length;
  return {
    round: 0,
    task: 0,
    domain: 0,
    type: 0,
    language: 0,
    sourceType: 0,
    risk: 0,
    domainName: "",
    cost: 0,
    check: -1,
    checkAccuracy: 0,
    retuned: [],
    stances: new Int32Array(judgements),
    confidences: new Float64Array(judgements),
    origins: new Int32Array(judgements * wordsFor(readings)),
    grounded: new Uint8Array(judgements),
    prestige: new Float64Array(agents.length),
    quality: new Float64Array(agents.length),
    weights: new Float64Array(agents.length).fill(1),
  };
}
