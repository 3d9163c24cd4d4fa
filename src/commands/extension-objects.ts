import { InputError } from "../kernel/input-error.js";
import { isModuleFile, type StudyOptions } from "../session/options.js";
import { type AnyCommand, isStudy } from "./definition.js";

type Options = StudyOptions & { results?: string };

/** A call's options, with the work kept on this thread if an extension is an object. Refuses what an object rules out. */
export function allowingObjects(command: AnyCommand, options: Options, shard?: string): Options {
  const { modules = [] } = options;
  if (!Array.isArray(modules)) throw new InputError("modules must be a list, as in modules: [extension]");
  const at = modules.findIndex((module) => typeof module === "object" && module !== null && !isModuleFile(module));
  if (at < 0) return options;
  const obstacle = obstacleTo(command, options, shard);
  if (obstacle) {
    const remedy = "Make the extension the default export of a file, and give that file's path";
    throw new InputError(`modules[${at}] is an object, but ${obstacle}. ${remedy}`);
  }
  return command.options.workers ? { ...options, workers: options.workers ?? 1 } : options;
}

function obstacleTo(command: AnyCommand, options: Options, shard?: string): string | undefined {
  const { queue, workers = 1 } = options;
  if (command.needsModuleFiles) return command.needsModuleFiles;
  if (shard !== undefined) return "shards are merged only if their modules' files are the same";
  if (queue !== undefined) return "functions cannot be sent to a queue's workers";
  if (workers > 1) return `functions cannot be sent to other threads, and workers is ${workers}`;
  const folder = command.options.results ? "results" : "out";
  if (options[folder] === undefined || !(isStudy(command) || command.report)) return undefined;
  return `the folder in \`${folder}\` could not tell it from another, since the values that its functions use cannot be hashed`;
}
