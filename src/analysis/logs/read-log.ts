import { InputError } from "../../kernel/input-error.js";
import type { AnswerLog } from "./answer-log.js";
import { harnessOf, logKind } from "./detect.js";
import { findLogs } from "./find-logs.js";
import { HarnessJoin } from "./harness-join.js";
import { type HarnessRead, Selection } from "./harness-selection.js";
import { readInspect } from "./inspect.js";
import { readLmEval } from "./lm-eval.js";
import { runsOf } from "./lm-eval-names.js";
import { LogBuilder } from "./log-builder.js";
import { quoted } from "./place.js";
import { readPromptfoo } from "./promptfoo.js";
import { FORMATS, type LogFormat, type Reading } from "./read-options.js";
import { Tables, tableFormat } from "./tables.js";

/** Options that only some formats heed. Passed with another, they would seem to have had an effect. */
const HEEDED: readonly [keyof Reading, string, LogFormat[]][] = [
  ["agents", "--agent", ["wide"]],
  ["ignore", "--ignore", ["long", "wide"]],
  ["blank", "--blank", ["wide"]],
  ["key", "--key", ["long", "wide"]],
  ["models", "--model", ["long", "lm-eval", "inspect", "promptfoo"]],
  ["scorer", "--scorer", ["lm-eval", "inspect"]],
  ["filter", "--filter", ["lm-eval"]],
];

function formatOf(file: string, options: Reading): LogFormat {
  const kind = logKind(file, options);
  if (kind !== "answers") throw new InputError(`${file} is a log of ${kind}, not of answers`);
  return options.format ?? harnessOf(file) ?? tableFormat(file, options);
}

function checkOptions(formats: readonly LogFormat[], options: Reading): void {
  for (const [key, flag, heeding] of HEEDED) {
    if (options[key] === undefined || heeding.some((format) => formats.includes(format))) continue;
    throw new InputError(`${flag} is for the format ${heeding.join(" or ")}, and the log's is ${formats[0]}`);
  }
  if (options.blank && !["abstention", "unasked"].includes(options.blank))
    throw new InputError("--blank is abstention or unasked");
  if (options.models && ![1, formats.length].includes(options.models.length)) {
    throw new InputError(`give --model once, or once for each of the ${formats.length} files`);
  }
}

/** Reads the files, and the logs in the folders, as one log. */
export function readLog(paths: readonly string[], given: Reading = {}): AnswerLog {
  const { files, models, notes } = findLogs(paths, given);
  const options = { ...given, models };
  if (files.length === 0) throw new InputError("no log was given");
  if (options.format && !FORMATS.includes(options.format)) {
    throw new InputError(`unknown format ${quoted(options.format)}: choose from ${FORMATS.join(", ")}`);
  }
  const formats = files.map((file) => formatOf(file, options));
  checkOptions(formats, options);
  const tableFormats = files.flatMap((file, k) => {
    const format = formats[k];
    return format === "long" || format === "wide" ? [[file, format] as const] : [];
  });
  const tables = new Tables(new Map(tableFormats), options);
  const samples = files.filter((_, k) => formats[k] === "lm-eval");
  const log = new LogBuilder(options);
  const [join, runs] = [new HarnessJoin(log), runsOf(samples)];
  const reading: HarnessRead = {
    filter: new Selection("filter", options.filter, log.note),
    scorer: new Selection("scorer", options.scorer, log.note),
    cluster: options.cluster,
    note: log.note,
  };
  for (const note of notes) log.note(note);
  for (const [k, file] of files.entries()) {
    const [format, model, before] = [formats[k], models?.[k] ?? models?.[0], log.entries];
    const run = runs[samples.indexOf(file)];
    if (format === "long" || format === "wide") tables.read(file, model, log);
    else if (run) join.add(readLmEval(file, { ...run, model: model ?? run.model }, reading));
    else join.add((format === "inspect" ? readInspect : readPromptfoo)(file, model, reading));
    if (log.entries === before) throw new InputError(`${file} has a header and no rows`);
  }
  // These checks need every file to have been read.
  for (const step of [reading.filter, reading.scorer, join]) step.finish();
  if (options.key !== undefined && !files.includes(options.key)) tables.read(options.key, undefined, log);
  return log.finish();
}
