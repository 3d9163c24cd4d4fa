// Loaded before the command: prints the process's peak resident memory, in bytes, as the last line.
if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => console.log(1024 * process.resourceUsage().maxRSS));
}
