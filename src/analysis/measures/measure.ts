import type { Extension } from "../../kernel/extension.js";
import type { Terms } from "../../kernel/term.js";
import type { Intervention } from "../../records/intervention.js";
import type { Layout, Need } from "../../records/layout.js";
import type { Stage, TaskRecord } from "../../records/task-record.js";
import type { MeasureParams } from "./replayed.js";

/** What a number is about. */
export interface Subject {
  readonly metric: string;
  readonly stage?: Stage;
  readonly agent?: string;
  /** Only in a history. */
  readonly round?: number;
  /** Further fields of its row, such as the threshold of a point on a curve, or `oracle: true`. */
  readonly labels?: Readonly<Record<string, string | number | boolean>>;
}

/** Whether a row is one that `where` picks. A stage or round that it leaves out may be any; an agent, none. */
export function isAbout({ stage, round, agent, labels }: Subject, where: Omit<Subject, "metric">): boolean {
  return (
    agent === where.agent &&
    (where.stage ?? stage) === stage &&
    (round === undefined || (where.round ?? round) === round) &&
    Object.entries(where.labels ?? {}).every(([name, value]) => labels?.[name] === value)
  );
}

export interface Estimate {
  estimate: number | null;
  se: number | null;
  lower: number | null;
  upper: number | null;
  /** Why a value above is null. */
  reason?: string;
  /** The value before its bias was removed, for a quantity that states its `degreesOfFreedom`. */
  uncorrected?: number;
}

/** To spread into an estimate that has no value. */
export const NO_ESTIMATE = { estimate: null, se: null, lower: null, upper: null } as const;

export interface Finding extends Subject, Estimate {}

/** One reported number, as a function of sums over records. */
export interface Quantity extends Subject {
  /** It is estimated for `finish` to use, and not reported. */
  readonly hidden?: boolean;
  /** The values that its true value can take. The interval of an estimate within them stays within them. */
  readonly range: readonly [number, number];
  /** Narrower bounds that it seldom leaves. While the estimate is inside them, its interval uses them in place of `range`. */
  readonly usualRange?: readonly [number, number];
  /** A few blocks may carry most of its error, which is then less sure. Its interval has fewer degrees of freedom. */
  readonly heavyTailed?: boolean;
  /** Not finite where it is undefined. Calls with the same `reading` have the same sums, and so can share work. */
  value(sums: Float64Array, reading?: symbol): number;
  /** It is no mean over tasks, so its value on a single task says nothing of its value on many. */
  readonly manyTasks?: boolean;
  /** Why it can be undefined. */
  readonly reason?: string;
  /** How many trials it rests on, so that an interval does not collapse when all came out alike. */
  trials?(sums: Float64Array): number;
  /** A floor on the standard error behind its interval. The jackknife cannot see rare events that the sample lacks. */
  leastError?(sums: Float64Array, estimate: number): number;
  /** The most that noise is expected to add to it. The interval reaches that much lower. */
  bias?(sums: Float64Array): number;
  /** Why the pooled sums allow no estimate, if they do not. */
  refusal?(sums: Float64Array): string | undefined;
  /** Its degrees of freedom, if its bias is inversely proportional to them. The jackknife then removes that bias. */
  degreesOfFreedom?(sums: Float64Array): number;
  /** If it is expensive to compute: the jackknife pools the blocks into at most this many groups. */
  readonly groups?: number;
}

/**
 * A pure function of records. Its state is `size` sums that start at 0 and merge by addition,
 * so any quantity gets its Monte Carlo error from the same code.
 * A measure that also serves logs names the narrower record that it reads as `Input`.
 */
export interface Measure<Input = TaskRecord> {
  readonly size: number;
  /** The counterfactuals it wants of this task. */
  interventions?(record: Input): readonly Intervention[];
  /** Is handed the replay under each of those, by its position and in order, before `add`. */
  addReplay?(position: number, replay: Input, record: Input): void;
  add(record: Input, sums: Float64Array): void;
  /** Writes out anything that `add` has held back. Called before the sums are read. */
  flush?(sums: Float64Array): void;
  /** Makes the quantities. Kept apart from `compile`, since workers only add. */
  quantities(): Quantity[];
  /** Draws conclusions that need intervals. It gets one finding per quantity, in order, and returns those to report. */
  finish?(findings: readonly Finding[]): Finding[];
  readonly history?: History;
}

/** Quantities of all the rounds at once: the sums they are given hold round after round. */
export type History = Pick<Measure, "quantities" | "finish">;

export interface MeasureExtension extends Extension<"measure", Layout, Measure, MeasureParams> {
  /** The label and meaning of each metric that it gives. One that is left out is labelled by its name. */
  readonly metrics?: Terms;
  readonly needs?: readonly Need[];
  /** Whether it is right where only some agents are asked. Without this it is refused beside a `panel`. */
  readonly allowsPanel?: boolean;
  /** Whether it is cheap and has what it needs, and so is given when a scenario names no measures. */
  byDefault?(layout: Layout): boolean;
}

/**
 * Counts from 0, to give each of a measure's sums its position. A last name gives their number.
 *
 * @example
 * const [TASKS, RIGHT, SIZE] = offsets(); // 0, 1 and 2
 */
export function* offsets(): Generator<number> {
  for (let offset = 0; ; offset++) yield offset;
}

export const SHARE = [0, 1] as const;
export const SIGNED = [-1, 1] as const;
export const ANY = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY] as const;
export const POSITIVE = [0, Number.POSITIVE_INFINITY] as const;

/** Whether a finite value is outside a range by more than rounding can explain. */
export function isOutside([least, most]: Quantity["range"], value: number): boolean {
  return Number.isFinite(value) && Math.max(least - value, value - most) > 1e-9 * Math.max(1, Math.abs(value));
}

/** The rate `sums[count]` / `sums[total]`, to spread into a quantity. */
export function rate(count: number, total: number): Pick<Quantity, "range" | "value" | "trials"> {
  return { range: SHARE, value: (sums) => sums[count] / sums[total], trials: (sums) => sums[total] };
}

/** The mean `sums[sum]` / `sums[total]`, to spread into a quantity. */
export function mean(sum: number, total: number, range: Quantity["range"]): Pick<Quantity, "range" | "value"> {
  return { range, value: (sums) => sums[sum] / sums[total] };
}

/** A measure of the share of tasks for which something holds. */
export function shareOfTasks(metric: string, holds: (record: TaskRecord) => boolean): Measure {
  return {
    size: 2,
    add(record, sums): void {
      sums[0] += +holds(record);
      sums[1]++;
    },
    quantities: () => [{ metric, ...rate(0, 1) }],
  };
}

/** The same quantity, for sums that `convert` must first turn into those that it reads. */
export function onSums(quantity: Quantity, convert: (sums: Float64Array) => Float64Array): Quantity {
  const { value, trials, leastError, bias, refusal, degreesOfFreedom } = quantity;
  return {
    ...quantity,
    value: (sums) => value(convert(sums)),
    trials: trials && ((sums) => trials(convert(sums))),
    leastError: leastError && ((sums, estimate) => leastError(convert(sums), estimate)),
    bias: bias && ((sums) => bias(convert(sums))),
    refusal: refusal && ((sums) => refusal(convert(sums))),
    degreesOfFreedom: degreesOfFreedom && ((sums) => degreesOfFreedom(convert(sums))),
  };
}

/** The same subject, with no value. */
export function withheld({ metric, stage, agent, round, labels }: Subject, reason: string): Finding {
  return { metric, stage, agent, round, labels, ...NO_ESTIMATE, reason };
}
