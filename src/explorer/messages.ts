// What the page and its threads say to each other. The page holds no engine: it draws what they send.
import type { HalfLifeRow } from "../analysis/rows.js";
import type { Embedded } from "../commands/explore/html.js";
import type { ReplayResult } from "../commands/replay/replay.js";
import type { BlocksJob, BlocksResult } from "../experiment/blocks.js";
import type { Lines, Point } from "../report/charts.js";
import type { Plain } from "../report/document.js";
import type { Value } from "../report/format.js";

/** Controls by their ids, each with its value as `--set` would take it, in the order in which they were first moved. */
export type Edits = readonly (readonly [id: string, text: string])[];

export interface Control {
  /** A scenario path, or `sweep.K` for an axis of the scenario's own sweep whose values are not single ones. */
  readonly id: string;
  readonly title: string;
  readonly description: string;
  /** A `switch` is a flag, or a section that may be left out. Its two options are off and on. */
  readonly kind: "number" | "select" | "switch" | "text";
  /** Empty if the scenario leaves the key out. */
  readonly text: string;
  readonly options?: readonly { readonly text: string; readonly label: string }[];
  readonly slider?: { readonly min: number; readonly max: number; readonly step: number };
}

export interface Question {
  readonly edits: Edits;
  readonly pins: readonly Edits[];
  /** The swept control: none if empty, and the scenario's own choice if left out. */
  readonly curve?: string;
  /** Its values, with commas between them. Empty for the usual ones. */
  readonly values: string;
}

/** The commands that give some results again. */
export interface Commands {
  readonly run: string;
  readonly halfLife?: string;
}

export interface Reading extends Value {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  readonly group: string;
  readonly reason?: string;
}

export const HALF_LIFE = "halfLife";

/** The results of one setting, or those of the blocks done so far. */
export interface Outcome {
  readonly readings: readonly Reading[];
  /** The id of the reading that leads, unless the reader chooses another. */
  readonly usual: string;
  readonly done: number;
  readonly total: number;
  readonly unit: "replicate" | "task";
  /** Whether a pilot corrects the estimates and widens their intervals. */
  readonly forecast: boolean;
  readonly selectivity?: {
    readonly points: readonly Point[];
    readonly halfLife: HalfLifeRow;
    readonly events: Lines["events"];
  };
}

export interface Description {
  readonly controls: readonly Control[];
  /** The ids of those that are shown at first. */
  readonly featured: readonly string[];
  /** By id: why a moved control changes nothing here. */
  readonly idle: readonly (readonly [string, string])[];
  readonly warnings: readonly string[];
  readonly commands: Commands;
  /** The scenario as YAML: with the controls as they stand, and as it was written. */
  readonly saved: string;
  readonly written: string;
}

export interface Curve {
  readonly id: string;
  readonly title: string;
  readonly values: string;
  readonly labels: readonly string[];
  /** Set if all its values are numbers. */
  readonly places?: readonly number[];
  readonly notes: readonly string[];
  readonly commands: Commands;
}

/** Whose outcome it is: the setting on the controls, a pinned one, or a point of the curve. */
export type Part = "current" | "pin" | "curve";

export type Answer =
  | { readonly type: "described"; readonly description: Description }
  | { readonly type: "pinned"; readonly index: number; readonly controls: readonly Control[] }
  | { readonly type: "curve"; readonly curve: Curve }
  | { readonly type: "outcome"; readonly part: Part; readonly index: number; readonly outcome: Outcome }
  | { readonly type: "fault"; readonly part: Part; readonly index: number; readonly message: string }
  | { readonly type: "finished" };

export interface Place {
  readonly replicate: number;
  readonly round: number;
  readonly task: number;
}

export interface Trace extends Plain<ReplayResult> {
  readonly agents: readonly string[];
  readonly gates: readonly string[];
  readonly command: string;
}

export type Settled<Result> = { readonly result: Result } | { readonly fault: string };

export type ToThread =
  | { type: "ask"; ticket: number; scenario: Embedded; question: Question; threads: number; blank: boolean }
  | { type: "settled"; job: string; settled: Settled<BlocksResult> }
  | { type: "play"; job: string; input: BlocksJob }
  | { type: "trace"; scenario: Embedded; edits: Edits; place: Place };

export type FromThread =
  | { type: "answer"; ticket: number; answer: Answer }
  | { type: "play"; ticket: number; job: string; input: BlocksJob }
  | { type: "settled"; job: string; settled: Settled<BlocksResult> }
  | { type: "traced"; settled: Settled<Trace> };
