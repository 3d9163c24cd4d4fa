import { InputError } from "../kernel/input-error.js";
import type { AnswerLog } from "./answer-log.js";
import { plain } from "./csv.js";
import { readInspect } from "./inspect.js";
import { isInspect, isJson } from "./json.js";
import { logKind } from "./kind.js";
import { readLmEval } from "./lm-eval.js";
import { runsOf } from "./lm-eval-names.js";
import { LogBuilder } from "./log-builder.js";
import { readLongTable } from "./long-table.js";
import { listed, quoted } from "./place.js";
import { FORMATS, type LogFormat, type ReadOptions } from "./read-options.js";
import { ROLES, Roles } from "./roles.js";
import { headingsOf } from "./rows.js";
import { readWideTable } from "./wide-table.js";

export type { ReadOptions };

/** Options that only some formats heed. Passed with another, they would seem to have had an effect. */
const HEEDED: readonly [keyof ReadOptions, string, LogFormat[]][] = [
  ["agents", "--agent", ["wide"]],
  ["ignore", "--ignore", ["long", "wide"]],
  ["blank", "--blank", ["wide"]],
  ["models", "--model", ["lm-eval", "inspect"]],
  ["scorer", "--scorer", ["lm-eval", "inspect"]],
  ["filter", "--filter", ["lm-eval"]],
];

function formatOf(file: string, roles: Roles, options: ReadOptions): LogFormat {
  const kind = logKind(file, options);
  if (kind !== "answers") throw new InputError(`${file} is a log of ${kind}, not of answers`);
  if (options.format) return options.format;
  if (isInspect(file)) return "inspect";
  const found = headingsOf(
    file,
    ROLES.flatMap((role) => roles.headings(role)),
    1,
  );
  if (isJson(file) && found.includes("doc_id") && found.includes("filtered_resps")) return "lm-eval";
  const long = (["agent", "answer", "correct"] as const).some((role) => roles.isIn(found, role));
  return long || !roles.isIn(found, "item") ? "long" : "wide";
}

function checkOptions(formats: readonly LogFormat[], options: ReadOptions): void {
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

/** A misspelt heading would leave its column in use. */
function checkIgnored(tables: readonly string[], roles: Roles, { ignore = [] }: ReadOptions): void {
  if (ignore.length === 0) return;
  const expected = ROLES.flatMap((role) => roles.headings(role));
  const found = new Set(tables.flatMap((file) => headingsOf(file, expected)).map(plain));
  const absent = ignore.find((name) => !found.has(plain(name)));
  if (absent !== undefined) throw new InputError(`--ignore ${quoted(absent)}: no such column among ${listed(found)}`);
}

/** Reads the files as one log. */
export function readLog(files: readonly string[], options: ReadOptions = {}): AnswerLog {
  if (files.length === 0) throw new InputError("no log was given");
  if (options.format && !FORMATS.includes(options.format)) {
    throw new InputError(`unknown format ${quoted(options.format)}: choose from ${FORMATS.join(", ")}`);
  }
  const roles = new Roles(options);
  const formats = files.map((file) => formatOf(file, roles, options));
  checkOptions(formats, options);
  const tables = files.filter((_, k) => formats[k] === "long" || formats[k] === "wide");
  checkIgnored(tables, roles, options);
  const samples = files.filter((_, k) => formats[k] === "lm-eval");
  const runs = runsOf(samples);
  const log = new LogBuilder(options.abstentions, options.labelsAsWritten);
  for (const [k, file] of files.entries()) {
    const [format, model, before] = [formats[k], options.models?.[k] ?? options.models?.[0], log.size];
    if (format === "inspect") readInspect(file, model, options, log);
    else if (format === "lm-eval") {
      const run = runs[samples.indexOf(file)];
      readLmEval(file, { ...run, model: model ?? run.model }, options, log);
    } else {
      // An agent of a wide JSON Lines table may first appear on any line.
      const found = headingsOf(
        file,
        ROLES.flatMap((role) => roles.headings(role)),
        format === "long" ? 1 : undefined,
      );
      (format === "long" ? readLongTable : readWideTable)(file, found, options, log);
    }
    if (log.size === before) throw new InputError(`${file} has a header and no rows`);
  }
  return log.finish();
}
