import { checkHeld, longRowsIn, SCRIPT, withArrays } from "../runner/held.js";
import type { ScenarioArgument } from "../scenario/argument-type.js";
import type { ScenarioInput } from "../scenario/schema.js";
import type { StudyOptions } from "../session/options.js";
import { withTables } from "../session/tables.js";
import { commandWith, type DryRunCommand, type ListedCommand, type StudyName } from "./commands.js";
import {
  type AnyCommand,
  execute,
  isStudy,
  type PlainCommand,
  type SimulatingCommand,
  type StudyCommand,
  simulates,
  tablesOf,
} from "./definition.js";
import type { DryRunResult } from "./dry-run/dry-run.js";
import { allowingObjects } from "./extension-objects.js";
import { refuseUnknown } from "./options.js";
import { SCRIPTS_ONLY } from "./shared-options.js";
import type { ShardResult } from "./study.js";

/** The options may be left out if none of them is required. */
type OptionsArgument<Options, More = unknown> = object extends Options
  ? [options?: Options & More]
  : [options: Options & More];

/** A function that takes scenarios has their keys and names checked, unless the call has `modules`. */
export type LibraryFunction<Subject, Options, Result> = ScenarioInput extends Subject
  ? <const Given = Subject, Modules extends StudyOptions["modules"] = undefined>(
      scenario: ScenarioArgument<Given, Subject, Modules>,
      ...options: OptionsArgument<Options, { modules?: Modules }>
    ) => Promise<Result>
  : (subject: Subject, ...options: OptionsArgument<Options>) => Promise<Result>;

/** What the simulating command of this name takes. */
type Arguments<Name> = Parameters<Extract<ListedCommand, { name: Name; plan: unknown }>["plan"]>;

/** What the unsharded study returns, under its command's name. `JSON.stringify` of it gives what `--json` prints. */
export type MergeResult = {
  [Name in StudyName]: { command: Name; result: ResultOf<Name>; toJSON(): unknown };
}[StudyName];

type ResultOf<Name> =
  Extract<ListedCommand, { name: Name }> extends StudyCommand<Name, infer _Subject, infer _Options, infer Result>
    ? Result
    : never;

/** A command as scripts get it: it refuses unknown options, and gives its lists of rows as tables. */
export function libraryFunction<Subject, Options, Result>(
  command: PlainCommand<string, Subject, Options, Result> | SimulatingCommand<string, Subject, Options, Result>,
): LibraryFunction<Subject, Options, Result> {
  const call = (subject: Subject, options?: Options): Promise<object> =>
    callFromScript(command as AnyCommand, subject, options ?? {});
  return call as unknown as LibraryFunction<Subject, Options, Result>;
}

async function callFromScript(command: AnyCommand, subject: unknown, given: StudyOptions): Promise<object> {
  refuseUnknown(command.options, given);
  const options = allowingObjects(command, given);
  if (simulates(command))
    return forScripts(command, withArrays((await execute(command, subject, options, SCRIPT)).rows));
  const { signal, ...rest } = options;
  const rows = await (command.blocking && signal
    ? (await import("./on-thread.js")).onThread({ name: command.name, subject, options: rest }, signal)
    : command.run(subject, options));
  const other = command.delegate?.(rows);
  if (!other) return forScripts(command, rows);
  // A merge learns its size only from its shards, and by now its folder is finished.
  checkHeld(longRowsIn(other.rows), { ...SCRIPT, otherwise: "The merged folder is whole: read its tables in pieces" });
  const merged = withArrays(other.rows);
  return { command: other.command.name, result: await forScripts(other.command, merged), toJSON: () => merged };
}

function forScripts(command: AnyCommand, rows: object): Promise<object> | object {
  return command.tables ? withTables(rows, tablesOf(command)) : rows;
}

/**
 * Checks a command's input as the command does, and says how much work it would be.
 * @example const { tasks, seconds } = await dryRun("run", "jury-size");
 */
export async function dryRun<
  Name extends DryRunCommand,
  const Given = Arguments<Name>[0],
  Modules extends StudyOptions["modules"] = undefined,
>(
  command: Name,
  scenario: ScenarioArgument<Given, Arguments<Name>[0], Modules>,
  options?: Arguments<Name>[1] & { shard?: string; modules?: Modules },
): Promise<DryRunResult> {
  const own = commandWith("dry run", simulates, command);
  const { shard: part, ...rest } = options ?? {};
  refuseUnknown({ ...own.options, shard: SCRIPTS_ONLY }, rest);
  if (part !== undefined) commandWith("shards", isStudy, command);
  return (await import("./dry-run/dry-run.js")).dryRunOf(
    own,
    scenario,
    allowingObjects(own, rest, part),
    part,
    part === undefined ? SCRIPT : undefined,
  );
}

/**
 * Does one part of a study into a folder for `merge`. Parts count from 1.
 * @example await shard("run", "jury-size", { shard: "2/8", out: "part-2" });
 */
export async function shard<
  Name extends StudyName,
  const Given = Arguments<Name>[0],
  Modules extends StudyOptions["modules"] = undefined,
>(
  command: Name,
  scenario: ScenarioArgument<Given, Arguments<Name>[0], Modules>,
  options: Arguments<Name>[1] & { shard: string; out: string; modules?: Modules },
): Promise<ShardResult> {
  const own = commandWith("shards", isStudy, command);
  const { shard: part, ...rest } = options;
  refuseUnknown({ ...own.options, shard: SCRIPTS_ONLY }, rest);
  return (await import("./study.js")).runShard(own, scenario, allowingObjects(own, rest, `${part}`), `${part}`);
}
