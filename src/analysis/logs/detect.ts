import { existsSync } from "node:fs";
import { extname } from "node:path";
import { InputError } from "../../kernel/input-error.js";
import { plain } from "./csv.js";
import { opensJson } from "./json.js";
import type { LogFormat, ReadOptions } from "./read-options.js";
import { headingsOf } from "./rows.js";
import { isZip, opening } from "./text.js";

const AS_TABLE = "Save its answers as CSV, with the columns item, agent, answer and truth";

/** Said of the file that lm-evaluation-harness writes beside its samples. */
export const AGGREGATE = "lm-evaluation-harness's aggregate results, which hold no answers";

/** A format that is not read: what it is, and what to do instead. */
type Unread = Record<"name" | "advice", string>;

const BY_ENDING: readonly [RegExp, string, string][] = [
  [/^\.(xls[xmb]?|ods)$/, "an Excel or OpenDocument workbook", 'Save it as "CSV UTF-8"'],
  [/^\.parquet$/, "a Parquet file, such as lighteval writes", AS_TABLE],
  [/^\.(arrow|feather)$/, "an Arrow file", AS_TABLE],
  [/^\.(pkl|pickle|npy|npz|rds|rdata|dta|sav)$/, "a data file of Python, R, Stata or SPSS", AS_TABLE],
  [/^\.(db|sqlite3?)$/, "a database", AS_TABLE],
  [/^\.(ya?ml|xml|html?)$/, "YAML, XML or HTML", AS_TABLE],
  [/^\.(gz|tgz|tar|zip|zst|bz2|xz|7z)$/, "a compressed file", "Unpack it first"],
];

/** Keys that together show a tool's JSON. */
const BY_KEYS: readonly [string[], string, string][] = [
  [["results", "alias"], AGGREGATE, "Run the harness with --log_samples, and pass the samples files"],
  [["results", "n-shot"], AGGREGATE, "Run the harness with --log_samples, and pass the samples files"],
  [["results", "versions", "config"], AGGREGATE, "Run the harness with --log_samples, and pass the samples files"],
  [["config_general"], "lighteval's results", AS_TABLE],
  [["adapter_spec"], "a HELM run", AS_TABLE],
  [["instance_id", "train_trial_index"], "a HELM run", AS_TABLE],
  [["spec", "completion_fns"], "an OpenAI Evals log", AS_TABLE],
  [["run_id", "event_id", "sample_id"], "an OpenAI Evals log", AS_TABLE],
];

/** A file may be too large to parse only to learn what it is, so keys are looked for in its opening. */
const shows = (start: string, ...keys: string[]): boolean => keys.every((key) => new RegExp(`"${key}" *:`).test(start));

/** The evaluation harness that wrote a file, if it is one that is read. */
export function harnessOf(file: string): LogFormat | undefined {
  const ending = extname(file).toLowerCase();
  if (BY_ENDING.some(([endings]) => endings.test(ending))) return undefined;
  if (ending === ".eval" || isZip(file)) return "inspect";
  const start = opening(file);
  if (!opensJson(start)) return undefined;
  if (
    /^\s*\{\s*"(version|status|eval|plan|results|stats|samples|reductions)" *:/.test(start) &&
    /"eval" *:\s*\{/.test(start)
  )
    return "inspect";
  if (shows(start, "doc_id", "filtered_resps") || /^[\s[]*\{\s*"doc_id":\s*\d+,\s*"doc":/.test(start)) return "lm-eval";
  const promptfoo =
    /^\s*\{\s*"evalId":[^{]*"results":/.test(start) ||
    shows(start, "promptIdx", "testIdx", "provider") ||
    shows(start, "results", "provider", "vars", "success");
  return promptfoo ? "promptfoo" : undefined;
}

/** Whether the text opens one JSON object that is no row of a table: it spans lines, or nests others and stands alone. */
function isDocument(start: string): boolean {
  if (!/^\s*\{/.test(start) || /\}\s*[\r\n]\s*\{/.test(start)) return false;
  return /^\s*\{[ \t]*[\r\n]/.test(start) || /^\s*\{\s*"[^"]*":\s*[[{]/.test(start);
}

/** What a file is, if it is in a format that is known not to be read. */
export function unreadFormat(file: string): Unread | undefined {
  const ending = BY_ENDING.find(([endings]) => endings.test(extname(file).toLowerCase()));
  if (ending) return { name: ending[1], advice: ending[2] };
  const start = harnessOf(file) ? "" : opening(file);
  if (!opensJson(start)) return undefined;
  // A table of one's own may well keep some keys of the tool that it came from.
  const tool = shows(start, "item") ? undefined : BY_KEYS.find(([keys]) => shows(start, ...keys));
  if (tool) return { name: tool[1], advice: tool[2] };
  if (!isDocument(start) || /^\s*\{\s*"item":/.test(start)) return undefined;
  return { name: "a JSON document of an unknown kind", advice: `${AS_TABLE}, or as JSON Lines with one answer a line` };
}

type LogKind = "answers" | "claims" | "beliefs";

const TELLING = ["item", "task", "agent", "answer", "truth", "correct", "claim", "passed", "belief"];

/** What a log records, told from its columns unless a format is given. */
export function logKind(file: string, { columns = {}, format }: ReadOptions = {}): LogKind {
  if (format) return format === "claims" || format === "beliefs" ? format : "answers";
  if (harnessOf(file)) return "answers";
  const unread = unreadFormat(file);
  if (unread) throw new InputError(`${file} is ${unread.name}. That format is not read. ${unread.advice}`);
  const heading = (role: string): string => plain(columns[role] ?? role);
  const found = headingsOf(file, TELLING.map(heading), 1).map(plain);
  const has = (role: string): boolean => found.includes(heading(role));
  if (has("claim") && has("passed")) return "claims";
  // An answer log may well have a column of stated beliefs.
  return has("belief") && !(has("item") && has("answer")) ? "beliefs" : "answers";
}

/** Whether an argument names a scenario, and not a log. */
export function isScenario(path: string): boolean {
  const ending = extname(path).toLowerCase();
  if (ending === ".yaml" || ending === ".yml") return true;
  if (!existsSync(path)) return ending === "";
  return ending === ".json" && !harnessOf(path) && /^\s*\{[\s\S]*"agents"\s*:\s*[[{]/.test(opening(path));
}
