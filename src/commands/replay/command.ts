import { InputError } from "../../kernel/input-error.js";
import type { ScenarioSource } from "../../session/options.js";
import { type PlainCommand, tablesNamed } from "../definition.js";
import type { OptionSpec } from "../options.js";
import { wholeNumber } from "../parsers.js";
import { SCENARIO, SCENARIO_OPTIONS } from "../shared-options.js";
import type { ReplayOptions, ReplayResult } from "./replay.js";

function jsonValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError("It must be JSON.");
  }
}

function position(name: string): OptionSpec {
  return { flag: `--${name} <index>`, help: `the ${name}, from 0`, parse: wholeNumber, fallback: 0 };
}

export const replay: PlainCommand<"replay", ScenarioSource, ReplayOptions, ReplayResult> = {
  name: "replay",
  summary: "one task's events",
  arguments: [SCENARIO],
  takesScenario: true,
  examples: ["dissensus replay deliberation --replicate 3 --task 17"],
  options: {
    streams: {
      flag: "--streams <json>",
      help: "an arm's random numbers, as a failure in power or check names them",
      parse: jsonValue,
    },
    ...SCENARIO_OPTIONS,
    cell: position("cell"),
    replicate: position("replicate"),
    round: position("round"),
    task: position("task"),
  },
  run: async (scenario, options) => (await import("./replay.js")).replay(scenario, options),
  tables: tablesNamed("task", "claims", "events"),
  presentation: () => import("./present.js"),
};
