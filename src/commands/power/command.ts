import type { ScenarioSource } from "../../session/options.js";
import { type StudyCommand, tablesNamed } from "../definition.js";
import { stored } from "../options.js";
import { realNumber } from "../parsers.js";
import { QUEUE, SCENARIO, STUDY_OPTIONS } from "../shared-options.js";
import type { PowerOptions, PowerResult } from "./power.js";

export const POWER_TABLES = tablesNamed(
  "curve",
  "required",
  "effect",
  "arms",
  "nullWorld",
  "solved",
  "designs",
  "warnings",
);

export const power: StudyCommand<"power", ScenarioSource, PowerOptions, PowerResult> = {
  name: "power",
  summary: "power curve and required size",
  arguments: [SCENARIO],
  examples: ["dissensus power vote-or-single --set power.target=0.9"],
  options: {
    ...STUDY_OPTIONS,
    queue: QUEUE,
    budget: stored("--budget <cost>", "the most the study may cost; by default in model calls", Number),
    effect: stored("--effect <size>", "the smallest difference of interest, to size the study for", realNumber),
  },
  plan: async (scenario, options) => (await import("./power.js")).planPower(scenario, options),
  shardable: true,
  tables: POWER_TABLES,
  presentation: () => import("./present.js"),
  report: { lists: ["curve", "required", "effect", "nullWorld", "warnings"] },
};
