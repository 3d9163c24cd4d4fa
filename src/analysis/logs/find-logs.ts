import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../kernel/input-error.js";
import { plain } from "./csv.js";
import { AGGREGATE, harnessOf, logKind, unreadFormat } from "./detect.js";
import { listed } from "./place.js";
import type { ReadOptions } from "./read-options.js";
import { ROLES, Roles } from "./roles.js";
import { headingsOf } from "./rows.js";
import { opening } from "./text.js";

const LOG_ENDING = /\.(csv|tsv|jsonl?|ndjson|eval)$/i;

interface FoundLogs {
  readonly files: string[];
  /** The option `models`, with a name that was given for a folder repeated for each of its files. */
  readonly models?: readonly string[];
  /** What was passed over, for the user to see. */
  readonly notes: string[];
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // It is treated as a file, and the attempt to read it will report what is wrong.
    return false;
  }
}

/** The files under a folder, in order of name. A folder that links lead to twice is listed once. */
function filesUnder(folder: string, seen = new Set<string>()): string[] {
  let names: string[];
  try {
    if (seen.has(realpathSync(folder))) return [];
    seen.add(realpathSync(folder));
    names = readdirSync(folder).filter((name) => !name.startsWith("."));
  } catch (error) {
    throw new InputError(`cannot read ${folder}: ${(error as Error).message}`);
  }
  const paths = names.sort().map((name) => join(folder, name));
  return paths.flatMap((path) => (isFolder(path) ? filesUnder(path, seen) : [path]));
}

/** Why a file in a folder is no log; undefined if it is one. A damaged log is refused, never passed over. */
function whyNoLog(file: string, options: ReadOptions): string | undefined {
  if (!LOG_ENDING.test(file)) return "not named .csv, .tsv, .json, .jsonl or .eval";
  if (harnessOf(file)) return undefined;
  const unread = unreadFormat(file);
  if (unread) return unread.name;
  if (opening(file).trim() === "") return "empty";
  if (logKind(file, options) !== "answers") return undefined;
  const roles = new Roles(options);
  const expected = ROLES.flatMap((role) => roles.headings(role));
  const found = headingsOf(file, expected, 1);
  const telling = ["item", "answer", "truth"].flatMap((role) => [role, ...roles.headings(role)]);
  const isLog = found.some((heading) => telling.includes(plain(heading)));
  return isLog ? undefined : "no column item, answer or truth";
}

/** The logs among some files and under some folders. */
export function findLogs(paths: readonly string[], options: ReadOptions = {}): FoundLogs {
  const passed = new Map<string, string[]>();
  const passOver = (file: string, reason: string | undefined): boolean => {
    if (reason !== undefined) passed.set(reason, [...(passed.get(reason) ?? []), basename(file)]);
    return reason !== undefined;
  };
  const account = (): string[] => [...passed].map(([reason, names]) => `${listed(new Set(names))} (${reason})`);
  const groups = paths.map((path) => {
    if (!isFolder(path)) {
      // A pattern such as results/*/* takes in the harness's summaries along with its samples.
      const isSummary =
        paths.length > 1 && /^results.*\.json$/.test(basename(path)) && unreadFormat(path)?.name === AGGREGATE;
      return isSummary && passOver(path, AGGREGATE) ? [] : [path];
    }
    const logs = filesUnder(path).filter((file) => !passOver(file, whyNoLog(file, options)));
    if (logs.length > 0) return logs;
    throw new InputError(`the folder ${path} holds no log${passed.size > 0 ? `, only ${account().join("; ")}` : ""}`);
  });
  const { models } = options;
  const given = groups.filter((group) => group.length > 0);
  return {
    // With nothing but summaries, reading the first says what they are.
    files: given.length > 0 ? given.flat() : [...paths],
    models:
      models && models.length > 1 && models.length === given.length
        ? given.flatMap((group, k) => group.map(() => models[k]))
        : models,
    notes: account().map((text) => `Passed over as no log: ${text}.`),
  };
}
