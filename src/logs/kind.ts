import { plain } from "./csv.js";
import { isInspect } from "./json.js";
import type { ReadOptions } from "./read-options.js";
import { headingsOf } from "./rows.js";

export type LogKind = "answers" | "claims" | "beliefs";

const TELLING = ["item", "task", "agent", "answer", "truth", "correct", "claim", "passed", "belief"];

/** What a log records, told from its columns unless a format is given. */
export function logKind(file: string, { columns = {}, format }: ReadOptions = {}): LogKind {
  if (format) return format === "claims" || format === "beliefs" ? format : "answers";
  if (isInspect(file)) return "answers";
  const heading = (role: string): string => plain(columns[role] ?? role);
  const found = headingsOf(file, TELLING.map(heading), 1).map(plain);
  const has = (role: string): boolean => found.includes(heading(role));
  if (has("claim") && has("passed")) return "claims";
  // An answer log may well have a column of stated beliefs.
  return has("belief") && !(has("item") && has("answer")) ? "beliefs" : "answers";
}
