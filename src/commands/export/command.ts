import type { ScenarioSource } from "../../session/options.js";
import type { SimulatingCommand } from "../definition.js";
import { CELL, newFiles, SCENARIO, SCRIPTS_ONLY, STUDY_OPTIONS } from "../shared-options.js";
import type { ExportOptions, ExportResult } from "./export.js";

export const exportLogs: SimulatingCommand<"export", ScenarioSource, ExportOptions, ExportResult> = {
  name: "export",
  summary: "a run's logs, or those that an experiment must collect",
  arguments: [SCENARIO],
  examples: ["dissensus export deliberation --replicates 1 --out logs"],
  options: {
    ...STUDY_OPTIONS,
    out: newFiles("--out <folder>", "write the logs there"),
    tableFormat: SCRIPTS_ONLY,
    cell: CELL,
    for: {
      flag: "--for <command>",
      help: "the command whose trials are logged (default: told from the scenario)",
      choices: ["run", "check", "certify"],
    },
  },
  plan: async (scenario, options) => (await import("./export.js")).planExport(scenario, options),
  presentation: () => import("./present.js"),
};
