import type { TableName } from "./columns.js";

/** The cells of a row that have a value. Flags, stages and numbers are numbers. */
export interface LoggedRow {
  readonly line: number;
  readonly cells: Readonly<Record<string, string | number | undefined>>;
  /** Its probabilities, by option. */
  readonly p?: ReadonlyMap<string, number>;
}

/** One trial's rows in each table. */
export type Trial = Partial<Record<TableName, LoggedRow[]>>;

/** A task in one arm: its trial as run, under `AS_RUN_KEY`, and those of the further arms, under `trialKey`. */
export type LoggedTask = Map<string, Trial>;

export const trialKey = (intervention: string, target: string): string => `${intervention}\n${target}`;
export const AS_RUN_KEY = trialKey("", "");

/** One arm on one occasion: its tasks by round, and then by name. */
export type RunLog = Map<number, Map<string, LoggedTask>>;

export interface Member {
  readonly name: string;
  /** Undefined if it was not written down. */
  readonly tool?: number;
}

/** All that one system's folder holds. */
export interface SystemLog {
  /** By arm, and then by occasion. */
  readonly runs: ReadonlyMap<string, ReadonlyMap<number, RunLog>>;
  /** By arm, in the order of their seats. */
  readonly members: ReadonlyMap<string, readonly Member[]>;
  readonly rows: number;
  /** Whether its files have the column `round`. */
  readonly hasRounds: boolean;
  /** Why no row has `table.column`, if the file or the column is missing. */
  lacks(column: string): string | undefined;
}

/** A row of the design: how one arm of one system was set up. What was not written down is undefined. */
export interface ArmDesign {
  readonly options?: number;
  readonly rounds?: number;
  readonly gates?: readonly number[];
  readonly readsClaims?: boolean;
  readonly panel?: boolean;
  readonly twins?: boolean;
}

export interface LoggedSystem {
  readonly name: string;
  readonly kinds: Readonly<Record<string, string>>;
  readonly arms: ReadonlyMap<string, ArmDesign>;
  /** Reads its folder, unless that is still in memory. */
  log(): SystemLog;
}

export interface Experiment {
  /** By domain, in order of name. */
  readonly domains: ReadonlyMap<string, readonly LoggedSystem[]>;
  /** Why the design cannot be used at all, if it cannot. */
  readonly lacks?: string;
  /** What was passed over. */
  readonly notes: readonly string[];
}

/** The tasks of all its rounds. */
export function tasksIn(run: RunLog): LoggedTask[] {
  return [...run.values()].flatMap((round) => [...round.values()]);
}

/** Those tasks' trials, as run and in the further arms. */
export function trialsIn(run: RunLog): Trial[] {
  return tasksIn(run).flatMap((task) => [...task.values()]);
}

/** The names of the interventions that a run has trials of, as the log spells them. */
export function interventionsIn(run: RunLog): string[] {
  const keys = [...run.values()].flatMap((round) => [...round.values()].flatMap((task) => [...task.keys()]));
  return [...new Set(keys.map((key) => key.slice(0, key.indexOf("\n"))))].filter(Boolean);
}
