import type { Streamed } from "../kernel/rows.js";
import type { Document, Plain, Stored } from "../report/document.js";
import type { Labels } from "../report/labels.js";
import type { Holder } from "../runner/held.js";
import type { StoredRun } from "../runner/read-folder.js";
import type { Setup } from "../session/setup.js";
import type { Table } from "../session/tables.js";
import type { OptionTable } from "./options.js";
import type { Simulation, Study } from "./study.js";

// A command is one definition, in its folder's command.ts. The command line, the library, dry runs, shards, merges and
// reports are all derived from it. Every definition is loaded at start-up, so it imports its real code only on demand.
// `Result` is what scripts get, with tables. The command's own function returns the plain rows that `--json` prints.

type TableName<Result> = { [Name in keyof Result]: Result[Name] extends Table<unknown> ? Name : never }[keyof Result];

/** The fields of a result that are tables. The compiler holds a definition to all of them. */
export function tablesNamed<const Name extends string>(...names: Name[]): Record<Name, true> {
  return Object.fromEntries(names.map((name) => [name, true])) as Record<Name, true>;
}

/** The call that gives a stored result again. */
export interface StoredCall {
  readonly arguments: readonly string[];
  /** By their names in scripts. */
  readonly options: Record<string, unknown>;
  /** The files that it reads, in words. */
  readonly needs: readonly string[];
}

interface Definition<Name, Options, Result> {
  readonly name: Name;
  readonly summary: string;
  /** A function's first argument is the one given here, or the list of them if there are several. */
  readonly arguments: readonly (readonly [syntax: string, help: string, fallback?: string])[];
  readonly examples: readonly string[];
  readonly options: OptionTable<Options>;
  /** Why its extensions can never be objects, if that is so. */
  readonly needsModuleFiles?: string;
  readonly tables?: Record<TableName<Result>, true>;
  /** The warnings and notes that are in none of its tables, and which `--csv` must therefore say itself. */
  caveats?(result: Plain<Result>): readonly string[];
  /** The tables that its function and its presentation take as `Rows`, which may be on disk. All others are arrays. */
  readonly streamed?: readonly string[];
  /** Loads the presentation. A command that has none prints no result. */
  presentation?(): Promise<{
    present(rows: Plain<Result>, labels: Labels, stored?: Stored, options?: Options): Document;
  }>;
  /** Whether the command exits with 1 after printing these rows. */
  failed?(rows: Plain<Result>): boolean;
  /** Gives the command `--junit`. */
  junit?(rows: Plain<Result>): Promise<string>;
  /** Set if `report` can draw the command's result folders. */
  readonly report?: {
    /** The lists that the page cannot do without. A folder of an earlier version may lack the others. */
    readonly lists: readonly string[];
    /** By default: the stored scenarios, with the options in the manifest. */
    call?(stored: StoredRun, byDefault: StoredCall): StoredCall;
  };
}

/** A command that is one function. */
export interface PlainCommand<Name, Subject, Options, Result> extends Definition<Name, Options, Result> {
  run(subject: Subject, options: Options): Promise<Plain<Result>>;
  /** Set if its argument may be a scenario, as that of every simulating command is. */
  readonly takesScenario?: true;
  /** Set if the function never pauses, so that a script's `signal` can stop it only on a thread of its own. */
  readonly blocking?: true;
  /** For a command that runs until it is stopped: its last line, on standard error. */
  farewell?(rows: Plain<Result>): string;
  /** For `merge`, whose result is another command's, and is printed and judged as that command's. */
  delegate?(rows: Plain<Result>): CommandResult;
}

/** A command that checks and plans its work before it simulates, and so has a dry run. */
export interface SimulatingCommand<Name, Subject, Options, Result> extends Definition<Name, Options, Result> {
  plan(subject: Subject, options: Options): Promise<Simulation<Streamed<Plain<Result>>>>;
  /** What a dry run counts, if not the cells of the sweep. */
  readonly counts?: "case";
}

/** A simulating command whose `out` is a result folder, so that it can be resumed, sharded and merged. */
export interface StudyCommand<Name, Subject, Options, Result>
  extends SimulatingCommand<Name, Subject, Options, Result> {
  readonly shardable: true;
  plan(subject: Subject, options: Options): Promise<Study<Streamed<Plain<Result>>>>;
}

/** The parts of a definition whose types depend on the command, for code that handles all commands alike. */
interface Untyped {
  readonly options: OptionTable<Record<string, unknown>>;
  readonly tables?: Record<string, true>;
}

export type AnyPlain = PlainCommand<string, unknown, object, object> & Untyped;
export type AnySimulating = SimulatingCommand<string, unknown, object, object> & Untyped;
export type AnyStudy = StudyCommand<string, unknown, object, object> & Untyped;
export type AnyCommand = AnyPlain | AnySimulating | AnyStudy;

export interface CommandResult {
  readonly command: AnyCommand;
  readonly rows: object;
  /** The checked scenarios behind the rows, if the command simulates. */
  readonly setups?: readonly Setup[];
}

export function simulates(command: AnyCommand): command is AnySimulating {
  return "plan" in command;
}

export function isStudy(command: AnyCommand): command is AnyStudy {
  return "shardable" in command;
}

export function tablesOf({ tables = {} }: AnyCommand): string[] {
  return Object.keys(tables);
}

/** Does a command's work, and gives its plain rows. With a `holder`, work whose rows it could not hold is refused. */
export async function execute(
  command: AnyCommand,
  subject: unknown,
  options: object,
  holder?: Holder,
): Promise<CommandResult> {
  if (!simulates(command)) return { command, rows: await command.run(subject, options) };
  const { checkRoom, runSimulation, runStudy, setupsOf } = await import("./study.js");
  if (isStudy(command)) {
    const study = checkRoom(await command.plan(subject, options), holder);
    return { command, rows: await runStudy(command, study), setups: setupsOf(study) };
  }
  const simulation = await command.plan(subject, options);
  return { command, rows: await runSimulation(simulation), setups: [simulation.setup] };
}
