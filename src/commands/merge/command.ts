import type { CommandResult, PlainCommand } from "../definition.js";
import { MODULES, RESULT_FOLDER, SCRIPTS_ONLY, WORKERS } from "../shared-options.js";
import type { MergeOptions } from "./merge.js";

export const merge: PlainCommand<"merge", readonly string[], MergeOptions, CommandResult> = {
  name: "merge",
  summary: "join the shards of a run into its result",
  arguments: [["<folder...>", "every shard's folder, in any order"]],
  needsModuleFiles: "a merge must load the very files that the shards had",
  examples: ["dissensus merge shards/* --out results"],
  options: {
    out: { ...RESULT_FOLDER, help: "store the results there", required: true },
    modules: { ...MODULES, help: "load a module that the shards had (repeatable)" },
    judge: { flag: "--judge <module>", help: "the judge that the shards of a check had" },
    workers: { ...WORKERS, help: "threads, for what the shards had to leave (default: all cores)" },
    onProgress: SCRIPTS_ONLY,
    onNotice: SCRIPTS_ONLY,
    signal: SCRIPTS_ONLY,
  },
  run: async (folders, options) => (await import("./merge.js")).merge(folders, options),
  delegate: (merged) => merged,
};
