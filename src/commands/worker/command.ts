import type { PlainCommand } from "../definition.js";
import { wholeNumber } from "../parsers.js";
import { MODULES, SCRIPTS_ONLY, WORKERS } from "../shared-options.js";
import type { WorkerOptions, WorkerResult } from "./worker.js";

export const worker: PlainCommand<"worker", string, WorkerOptions, WorkerResult> = {
  name: "worker",
  summary: "serve a queue: do the jobs of runs started with --queue, until Ctrl-C",
  arguments: [["<url>", "the queue, as redis://… or rediss://…, or env:NAME for the URL in that environment variable"]],
  needsModuleFiles: "a worker loads its modules on each of its threads",
  examples: ["dissensus worker env:QUEUE_URL"],
  options: {
    workers: WORKERS,
    modules: { ...MODULES, help: "load extensions from a module, as the run does (repeatable)" },
    lock: {
      flag: "--lock <seconds>",
      help: "how long this worker may be silent before others take its jobs (default: 10)",
      parse: wholeNumber,
    },
    onNotice: SCRIPTS_ONLY,
    signal: SCRIPTS_ONLY,
  },
  run: async (url, options) => (await import("./worker.js")).worker(url, options),
  farewell: ({ jobs }) => `stopped after ${jobs} job${jobs === 1 ? "" : "s"}`,
};
