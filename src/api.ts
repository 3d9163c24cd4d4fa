import { COMMANDS } from "./commands/commands.js";
import { libraryFunction, type MergeResult } from "./commands/library.js";
import type { Listings, ListOptions } from "./commands/list/list.js";
import type { MergeOptions } from "./commands/merge/merge.js";

// The commands as scripts get them. Each function takes its types from the command's definition.

export { init } from "./commands/init/init.js";
export { dryRun, shard } from "./commands/library.js";

/**
 * Simulates every cell of a scenario.
 * @example const { summary } = await run("jury-size", { set: { correlation: 0.3 } });
 */
export const run = libraryFunction(COMMANDS.run);

/**
 * The power of a planned study by its size, and the size that reaches the target.
 * @example const { required } = await power("vote-or-single", { set: { "power.target": 0.9 } });
 */
export const power = libraryFunction(COMMANDS.power);

/**
 * Sizes a study as `power` does, and writes its design, analysis and sample size as Markdown.
 * @example const { markdown } = await prereg("study-2-transmission", { budget: 50_000 });
 */
export const prereg = libraryFunction(COMMANDS.prereg);

/**
 * Selectivity by round, the round at which it has fallen to half, and what a single replicate would have seen.
 * @example const { kaplanMeier } = await halfLife("gamed-gates");
 */
export const halfLife = libraryFunction(COMMANDS.halfLife);

/**
 * For each cell, where along one scenario path a metric, a paired contrast or the half-life crosses a value.
 * @example await threshold("jury", { path: "agents.0.accuracy", from: 0.5, to: 0.9, value: 0.8 });
 */
export const threshold = libraryFunction(COMMANDS.threshold);

/**
 * Death conditions and predictions, against what each scenario expects. A folder stands for the scenarios in it.
 * @example const { verdicts } = await check("death", { quick: true });
 */
export const check = libraryFunction(COMMANDS.check);

/**
 * The six certification gates, for each cell of a scenario.
 * @example const { certificates, gates } = await certify("certify/passes");
 */
export const certify = libraryFunction(COMMANDS.certify);

/**
 * Runs the failure detectors on a scenario and on each of its arms, and measures what each arm changes.
 * @example const { diagnoses, remedies } = await diagnose("failures/false-consensus");
 */
export const diagnose = libraryFunction(COMMANDS.diagnose);

/**
 * One task of a run, exactly as it went, event by event.
 * @example const { events } = await replay("deliberation", { replicate: 3, task: 17 });
 */
export const replay = libraryFunction(COMMANDS.replay);

/**
 * Runs a regression, or a test that `power` plans, on a CSV file with one observation a row.
 * @example const { fixed } = await analyze("twins.csv", { outcome: "passed", fixed: ["sound"], random: ["task"] });
 */
export const analyze = libraryFunction(COMMANDS.analyze);

/**
 * Fits a scenario to the log in one or more files, and compares it with that log.
 * @example const { scenario, fit } = await calibrate("pilot.csv", { design: "study-2-transmission" });
 */
export const calibrate = libraryFunction(COMMANDS.calibrate);

/**
 * The frontier of accuracy against cost, over agents and ways of combining them, from logs or a scenario.
 * @example const { designs } = await choose("pilot.csv", { prices: { large: 8 }, budget: 5 });
 */
export const choose = libraryFunction(COMMANDS.choose);

/**
 * The measures, on real logs. Files of one kind are read as one log.
 * @example const { summary } = await audit("pilot.csv", { by: "domain" });
 */
export const audit = libraryFunction(COMMANDS.audit);

/**
 * Writes the logs of the very tasks that `run` plays.
 * @example await exportLogs("deliberation", { replicates: 1, out: "logs" });
 */
export const exportLogs = libraryFunction(COMMANDS.exportLogs);

/**
 * Writes the ledger of the very tasks that `run` plays.
 * @example await writeLedger("deliberation", { replicate: 0, out: "ledger.jsonl" });
 */
export const writeLedger = libraryFunction(COMMANDS.writeLedger);

/**
 * Makes every decision of a ledger again from its entries alone.
 * @example const { changes } = await recompute("ledger.jsonl", { protocol: "evidence" });
 */
export const recompute = libraryFunction(COMMANDS.recompute);

/**
 * Writes one self-contained HTML page into a finished result folder, and its figures as SVG files beside it.
 * @example const { finding, page } = await report("results");
 */
export const report = libraryFunction(COMMANDS.report);

/**
 * Writes one self-contained HTML page that simulates a scenario in the browser as its controls are moved.
 * @example const { page } = await explore("jury-size", { out: "jury-size.html" });
 */
export const explore = libraryFunction(COMMANDS.explore);

/**
 * Does the jobs of the queue at a URL, or at the URL that `env:NAME` names, until `signal` stops it.
 * @example await worker("env:QUEUE_URL", { signal: AbortSignal.timeout(3_600_000) });
 */
export const worker = libraryFunction(COMMANDS.worker);

/**
 * Joins all the shards of a run. It loads only the modules that it is given, which must be those the shards had.
 * @example const { command, result } = await merge(["part-1", "part-2"], { out: "results" });
 */
export const merge = libraryFunction(COMMANDS.merge as never) as (
  folders: readonly string[],
  options: MergeOptions,
) => Promise<MergeResult>;

/**
 * The shipped scenarios, the groups of measures, the scenario keys or the extensions, with those of `modules`.
 * @example const keys = await list("keys");
 */
export async function list<Topic extends keyof Listings = "scenarios">(
  topic: Topic = "scenarios" as Topic,
  options?: ListOptions,
): Promise<Listings[Topic]> {
  return (await libraryFunction(COMMANDS.list)(topic, options))[topic] as Listings[Topic];
}
