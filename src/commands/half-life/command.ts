import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import { type StudyCommand, tablesNamed } from "../definition.js";
import { QUEUE, SCENARIO, STUDY_OPTIONS } from "../shared-options.js";
import type { HalfLifeResult } from "./half-life.js";

export const halfLife: StudyCommand<"half-life", ScenarioSource, StudyOptions, HalfLifeResult> = {
  name: "half-life",
  summary: "selectivity by round, and its half-life",
  arguments: [SCENARIO],
  examples: ["dissensus half-life gamed-gates"],
  options: { ...STUDY_OPTIONS, queue: QUEUE },
  plan: async (scenario, options) => (await import("./half-life.js")).planHalfLife(scenario, options),
  shardable: true,
  tables: tablesNamed("summary", "halfLife", "kaplanMeier", "alarms", "warnings"),
  streamed: ["summary", "kaplanMeier"],
  presentation: () => import("./present.js"),
  report: { lists: ["summary", "halfLife"] },
};
