import { FORMATS, type ReadOptions } from "../analysis/logs/read-options.js";
import { InputError } from "../kernel/input-error.js";
import type { StudyOptions } from "../session/options.js";
import type { OptionSpec, OptionTable } from "./options.js";
import { stored } from "./options.js";
import { assignment, collect, overrides, seedValue, wholeNumber } from "./parsers.js";

export const SCENARIO = [
  "<scenario>",
  "a YAML or JSON file, a shipped scenario's name, or - for standard input",
] as const;

export const SCRIPTS_ONLY: OptionSpec = {};

export const SET: OptionSpec = {
  flag: "--set <path=value>",
  help: "override a scenario key; the value is YAML (repeatable)",
  parse: collect,
  convert: overrides,
  // JSON is also YAML.
  writeEntry: (path, value) => `${path}=${JSON.stringify(value ?? null)}`,
  stored: true,
};

export const MODULES: OptionSpec = {
  flag: "--module <file>",
  help: "load extensions from a module (repeatable)",
  parse: collect,
};
export const WORKERS: OptionSpec = {
  flag: "--workers <count>",
  help: "threads, on which the output does not depend (default: all cores)",
  parse: wholeNumber,
};
export const QUEUE: OptionSpec = { flag: "--queue <url>", help: "send the jobs to the workers of a Redis queue" };
export const CELL: OptionSpec = { flag: "--cell <index>", help: "the setting of a sweep, from 0", parse: wholeNumber };

export const RESULT_FOLDER: OptionSpec = {
  flag: "--out <folder>",
  help: "store the results there; the same command resumes a broken run",
  ifInterrupted: (out) => `The work so far is kept in ${out}, and the same command resumes it`,
};

/** An `--out` that names new files, and no result folder. */
export function newFiles(flag: string, help: string): OptionSpec {
  return { flag, help, required: true, ifInterrupted: () => "The unfinished files were removed" };
}

/** The options of every command that reads a scenario. */
export const SCENARIO_OPTIONS = {
  set: SET,
  seed: stored("--seed <seed>", "override the seed", seedValue),
  replicates: stored(
    "--replicates <count>",
    "override the number of replicates; in power and prereg, of simulated studies",
    wholeNumber,
  ),
  modules: MODULES,
} satisfies Partial<OptionTable<StudyOptions>>;

export const STUDY_OPTIONS: OptionTable<StudyOptions> = {
  out: RESULT_FOLDER,
  tableFormat: {
    flag: "--format <format>",
    help: "the format of the tables in --out (default: csv)",
    choices: ["csv", "parquet"],
    convert(format: string | undefined, { out }): string | undefined {
      if (format && out === undefined) throw new InputError("--format needs --out, a folder for the tables");
      return format;
    },
  },
  queue: SCRIPTS_ONLY,
  ...SCENARIO_OPTIONS,
  workers: WORKERS,
  onProgress: SCRIPTS_ONLY,
  onNotice: SCRIPTS_ONLY,
  signal: SCRIPTS_ONLY,
};

type Mapping = Record<string, string>;

function columnMapping(text: string, earlier: Mapping = {}): Mapping {
  const [role, heading] = assignment(text, "column=heading, as in agent=model");
  return { ...earlier, [role]: heading };
}

/** FROM=TO, or a label alone to keep it. */
function labelMapping(text: string, earlier: Mapping = {}): Mapping {
  const [, from = text, to = text] = /^(.+)=([^=]*)$/s.exec(text) ?? [];
  return { ...earlier, [from.trim()]: to.trim() };
}

function repeatable(flag: string, help: string, parse: OptionSpec["parse"] = collect): OptionSpec {
  return stored(flag, `${help} (repeatable)`, parse);
}

/** The options of every command that reads logs. */
export const LOG_OPTIONS: OptionTable<ReadOptions> = {
  format: {
    flag: "--format <format>",
    help: "the log's format (default: told from its columns)",
    choices: FORMATS,
    stored: true,
  },
  columns: repeatable("--column <column=heading>", "your heading for a column", columnMapping),
  key: stored("--key <file>", "a table of items and their truths"),
  labels: repeatable(
    "--label <from=to>",
    "read one label as another; a label alone is kept, as in --label None",
    labelMapping,
  ),
  abstentions: repeatable("--abstention <label>", "an answer that means none was given"),
  labelsAsWritten: stored(
    "--labels-as-written",
    "keep spellings such as B, b and (B) apart, and skip the checks of names, ids, codings and sentences",
  ),
  agents: repeatable("--agent <heading>", "wide tables: a column that is an agent"),
  ignore: repeatable("--ignore <heading>", "a column to pass over"),
  blank: {
    flag: "--blank <meaning>",
    help: "wide tables: what an empty cell means",
    choices: ["abstention", "unasked"],
    stored: true,
  },
  models: repeatable("--model <name>", "where a file is one agent: the model of all files, or of each in order"),
  filter: repeatable("--filter <name>", "logs of lm-evaluation-harness: the filter to read, by name or position"),
  scorer: repeatable("--scorer <name>", "harness logs: the metric or scorer that says who was right"),
  cluster: SCRIPTS_ONLY,
};

export const LOGS: OptionSpec = { flag: "--logs <folder>", help: "judge an experiment's logs, and simulate nothing" };
