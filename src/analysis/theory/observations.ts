import type { Layout } from "../../records/layout.js";
import type { Quantity, Subject } from "../measures/measure.js";

/** Picks one row of a metric. The last stage and the last round are the defaults, and no agent. */
export type Where = Omit<Subject, "metric">;

/** What was measured on one replicate. It holds no generating parameter. */
export interface Observation {
  readonly layout: Layout;
  /** NaN where it is undefined. Throws if the measures give no such row. */
  value(metric: string, where?: Where): number;
  /**
   * One round's row as `run` reports it of a lone replicate, with any bias removed over blocks of its tasks. NaN where
   * that is null. It plays the replicate once more.
   */
  reported(metric: string, where?: Where): number;
}

/** What `value` gives of a quantity. */
export function plainValue(quantity: Quantity, sums: Float64Array): number {
  const value = quantity.refusal?.(sums) === undefined ? quantity.value(sums) : Number.NaN;
  return Number.isFinite(value) ? value : Number.NaN;
}

/** `reported` cuts the tasks into as many blocks as the jackknife of D_R uses. */
export const REPORTED_BLOCKS = 25;

/** How many of the tasks are in this block and those before it. */
export function blockEnd(block: number, blocks: number, tasks: number): number {
  return Math.floor(((block + 1) * tasks) / blocks);
}

/** The arm that is the scenario itself. */
export const SYSTEM = "system";

/** One independent unit of a study: a system drawn from the population, or a replicate if there is none. */
export interface Unit {
  /** Its level of each of the population's kinds, such as its family. */
  readonly kinds: Readonly<Record<string, string>>;
  /**
   * Has one replicate measured. Each occasion has fresh tasks; the arms of one occasion meet the same tasks and give
   * fresh responses. Asking again gives the same observation.
   */
  observe(measures: readonly string[], arm?: string, occasion?: number): Observation;
}

export interface Domain {
  readonly name: string;
  readonly units: readonly Unit[];
  /** A seeded stream for resampling. */
  uniform(): number;
}
