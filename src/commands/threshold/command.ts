import type { ScenarioSource } from "../../session/options.js";
import { type StudyCommand, tablesNamed } from "../definition.js";
import type { OptionSpec } from "../options.js";
import { stored } from "../options.js";
import { realNumber, wholeNumber, yamlValue } from "../parsers.js";
import { SCENARIO, STUDY_OPTIONS } from "../shared-options.js";
import type { ThresholdOptions, ThresholdResult } from "./threshold.js";

function mapSetting(name: string, help: string): OptionSpec {
  const convert = (text: string | undefined): unknown =>
    text === undefined ? undefined : yamlValue(text, `--${name} ${text}`);
  return { ...stored(`--${name} <map>`, help), convert };
}

export const threshold: StudyCommand<"threshold", ScenarioSource, ThresholdOptions, ThresholdResult> = {
  name: "threshold",
  summary: "where along one path a measure crosses a value",
  arguments: [SCENARIO],
  examples: ["dissensus threshold jury --path agents.0.accuracy --from 0.5 --to 0.9 --value 0.8"],
  options: {
    ...STUDY_OPTIONS,
    // Each of these sets the key of the same name in the scenario's `threshold` section.
    path: stored("--path <path>", "the numeric scenario key to move"),
    from: stored("--from <number>", "the low end of its range", realNumber),
    to: stored("--to <number>", "the high end of its range", realNumber),
    value: stored("--value <number>", "the value to cross", realNumber),
    metric: stored("--metric <name>", "a summary metric, or halfLife (default: accuracy)"),
    stage: stored("--stage <name>", "the metric's stage"),
    round: stored("--round <index>", "the metric's round, from 0 (default: the last)", wholeNumber),
    agent: stored("--agent <name>", "the metric's agent"),
    labels: mapSetting("labels", "further fields of the metric's row, as '{field: value}'"),
    against: mapSetting("against", "subtract the metric under these overrides, as '{path: value}'"),
    scan: stored("--scan <count>", "evenly spaced points to start from (default: 5)", wholeNumber),
  },
  plan: async (scenario, options) => (await import("./threshold.js")).planThreshold(scenario, options),
  shardable: true,
  tables: tablesNamed("threshold", "points", "warnings"),
  presentation: () => import("./present.js"),
  report: { lists: ["threshold", "points"] },
};
