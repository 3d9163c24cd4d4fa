import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import { type StudyCommand, tablesNamed } from "../definition.js";
import { QUEUE, SCENARIO, STUDY_OPTIONS } from "../shared-options.js";
import type { RunResult } from "./run.js";

export const run: StudyCommand<"run", ScenarioSource, StudyOptions, RunResult> = {
  name: "run",
  summary: "simulate every setting",
  arguments: [SCENARIO],
  examples: ["dissensus run jury-size --set agents.0.accuracy=0.7"],
  options: { ...STUDY_OPTIONS, queue: QUEUE },
  plan: async (scenario, options) => (await import("./run.js")).planRun(scenario, options),
  shardable: true,
  tables: tablesNamed("summary", "contrasts", "sensitivity", "precision", "failures", "warnings"),
  streamed: ["summary", "contrasts", "precision"],
  presentation: () => import("./present.js"),
  report: { lists: ["summary"] },
};
