import type { ScenarioSource } from "../../session/options.js";
import type { StudyCommand } from "../definition.js";
import { POWER_TABLES, power } from "../power/command.js";
import type { PowerOptions } from "../power/power.js";
import { SCENARIO, SCRIPTS_ONLY } from "../shared-options.js";
import type { Preregistration } from "./prereg.js";

export const prereg: StudyCommand<"prereg", ScenarioSource, PowerOptions, Preregistration> = {
  name: "prereg",
  summary: "the design, analysis and sample size of a preregistration, as Markdown",
  arguments: [SCENARIO],
  needsModuleFiles: "a preregistration gives the hash of each module, and a command that loads it",
  examples: ["dissensus prereg study-2-transmission --budget 50000"],
  options: { ...power.options, queue: SCRIPTS_ONLY },
  plan: async (scenario, options) => (await import("./prereg.js")).planPrereg(scenario, options),
  shardable: true,
  tables: { ...POWER_TABLES, assumptions: true },
  presentation: () => import("./present.js"),
  report: power.report,
};
