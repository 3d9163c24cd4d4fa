import type { Stage } from "../records/task-record.js";
import type { HalfLife } from "./inference/half-life.js";
import type { Estimate } from "./measures/measure.js";

export interface SubjectColumns {
  metric: string;
  stage: Stage | null;
  round: number | null;
  agent: string | null;
}

export type Source = "log" | "corrected model" | "model";

export interface SummaryRow extends SubjectColumns, Estimate {
  cell: Record<string, unknown>;
  /** The number of independent units: replicates, or the tasks of a lone replicate. */
  n: number;
  /** Set when replicates failed: how many. They are in no estimate, and not in `n`. */
  failed?: number;
  /** The measure it belongs to. */
  group: string;
  /** Set when it used knowledge that no real group or experimenter has. */
  oracle?: true;
  /** With a pilot: the model's own value and its Monte Carlo error, before the log corrects it. */
  simulated?: number;
  simulationSe?: number | null;
  /** With a pilot: whether the log shows the value, corrects the model's, or has no part in it. */
  source?: Source;
  /** Some metrics say more about their subject, such as a `threshold` or a `channel`. */
  [label: string]: unknown;
}

/** The fields that any row may have. */
const FIELDS = new Set(
  "cell metric stage round agent estimate se lower upper n failed group reason simulated simulationSe source".split(
    " ",
  ),
);

/** What a row says of its subject beyond those. */
export function labelsOf(row: SummaryRow): [string, unknown][] {
  return Object.entries(row).filter(([field]) => !FIELDS.has(field));
}

/** Fields that add a remark to a row, as a label that is true or false does. `against` is a contrast's reference cell. */
const REMARKS = new Set(["uncorrected", "comparator", "against"]);

/** The labels that tell a row from the others of its metric, stage, round and agent. */
export function marksOf(row: SummaryRow): [string, unknown][] {
  return labelsOf(row).filter(([field, value]) => typeof value !== "boolean" && !REMARKS.has(field));
}

/** A key that is equal for the corresponding rows of different cells. */
export function keyOf(row: SummaryRow): string {
  return JSON.stringify([row.group, row.metric, row.stage, row.round, row.agent, marksOf(row)]);
}

/** What a reader must know before using a command's numbers. */
export interface Warning {
  cell?: Record<string, unknown>;
  message: string;
}

export interface HalfLifeRow extends HalfLife {
  cell: Record<string, unknown>;
  /** The last gate that the scenario declares. */
  stage: Stage;
  /** With a pilot: the interval from the simulation's error alone. */
  simulationLower?: number | null;
  simulationUpper?: number | null;
}

/** What the audit of one kind of log gives. */
export interface Audited {
  summary: SummaryRow[];
  unavailable: { metric: string; reason: string }[];
  notes: string[];
  halfLife?: HalfLifeRow[];
}
