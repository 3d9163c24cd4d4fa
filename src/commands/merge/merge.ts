import { InputError } from "../../kernel/input-error.js";
import { ShardFolders } from "../../runner/shard-folders.js";
import type { StudyOptions } from "../../session/options.js";
import { commandWith } from "../commands.js";
import { type CommandResult, isStudy } from "../definition.js";
import { storedOptions } from "../options.js";
import { runStudy, type ShardCall, setupsOf } from "../study.js";

export interface MergeOptions extends Omit<StudyOptions, "set" | "seed" | "replicates" | "queue" | "tableFormat"> {
  out: string;
  /** The module of the judge that the shards of a check were given. */
  judge?: string | URL;
}

/** Does the shards' study again, with the results of its jobs read from their journals. */
export async function merge(folders: readonly string[], options: MergeOptions): Promise<CommandResult> {
  const { out, modules = [], judge } = options;
  if (typeof out !== "string" || out === "") throw new InputError("name a folder for the result with --out");
  const shards = new ShardFolders(folders);
  const { command: name, modules: needed, options: stored } = shards.manifest;
  if (needed.length !== modules.length) {
    const names = needed.map(({ name }) => name).join(", ");
    throw new InputError(`give merge the modules that the shards had, each with --module: ${names || "none"}`);
  }
  if ((stored?.judge === undefined) !== (judge === undefined)) {
    throw new InputError(judge ? "the shards had no --judge" : "give merge the --judge that the shards had");
  }
  const command = commandWith("shards", isStudy, name);
  const { sources, options: called } = shards.call as ShardCall;
  const scenarios = sources.map(({ origin, input }) => origin ?? input);
  const study = await command.plan(scenarios.length > 1 ? scenarios : scenarios[0], {
    // Only the options that a shard stores, so that nothing in a folder can make this process load or read a file.
    ...storedOptions(command.options, called),
    ...options,
    tableFormat: stored?.tables,
    storedSources: sources,
  });
  return { command, rows: await runStudy(command, study, shards), setups: setupsOf(study) };
}
