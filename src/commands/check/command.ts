import type { ScenarioSource } from "../../session/options.js";
import { type StudyCommand, tablesNamed } from "../definition.js";
import { stored } from "../options.js";
import { wholeNumber } from "../parsers.js";
import { LOGS, QUEUE, STUDY_OPTIONS } from "../shared-options.js";
import type { CheckOptions, CheckResult } from "./check.js";

/** The manifest knows the files of these options by their hashes alone, so a report makes up names for them. */
const FILE_NAMES = { judge: "judge.js", estimates: "estimates.csv", logs: "logs" };

export const check: StudyCommand<"check", ScenarioSource | readonly ScenarioSource[], CheckOptions, CheckResult> = {
  name: "check",
  summary: "death conditions and predictions, against what each scenario expects",
  arguments: [["[scenario...]", "files, folders, shipped scenarios' names, or - for standard input"]],
  examples: ["dissensus check death --quick", "dissensus check predictions/05-majority --map"],
  options: {
    ...STUDY_OPTIONS,
    queue: QUEUE,
    studies: stored("--studies <count>", "repeat each study, and test the rates of its verdicts", wholeNumber),
    quick: stored("--quick", "just enough repeats for that test to reject a broken rule"),
    limit: stored(
      "--limit <factor>",
      "one study this many times as large, for the scenario's true effects",
      wholeNumber,
    ),
    map: stored("--map", "judge scenarios sampled from the ranges in its map, and find what decides"),
    judge: { flag: "--judge <module>", help: "judge by a rule of your own" },
    estimates: { flag: "--estimates <table>", help: "judge a CSV of real estimates" },
    logs: LOGS,
  },
  plan: async (scenarios, options) => (await import("./check.js")).planCheck(scenarios, options),
  shardable: true,
  counts: "case",
  tables: tablesNamed("verdicts", "clauses", "maps", "worlds", "splits"),
  presentation: () => import("./present.js"),
  failed: ({ verdicts }) => verdicts.some(({ passed }) => !passed),
  junit: async ({ verdicts }) => (await import("./junit.js")).junitXml(verdicts),
  report: {
    lists: ["verdicts", "clauses"],
    call(_, usual) {
      const files = Object.entries(FILE_NAMES).filter(([option]) => option in usual.options);
      return {
        arguments: usual.arguments,
        options: { ...usual.options, ...Object.fromEntries(files) },
        needs: [...usual.needs, ...files.map(([option, name]) => `the run's ${option} as ${name}`)],
      };
    },
  },
};
