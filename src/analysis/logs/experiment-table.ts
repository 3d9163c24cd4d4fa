import { existsSync } from "node:fs";
import { basename } from "node:path";
import { findHeader, plain, readCsv } from "./csv.js";
import { quoted } from "./place.js";
import { RowCells } from "./task-rows.js";
import { opening, textPieces } from "./text.js";

export interface OpenTable {
  has(column: string): boolean;
  /** The headings that start with the prefix, which is put in lower case. */
  readonly prefixed: readonly string[];
  read(visit: (cells: RowCells) => void): void;
}

/** Looks at the header of one of an experiment's files. A file that is missing, or lacks a key, is no fault. */
export function openTable(
  file: string,
  keys: readonly string[],
  others: readonly string[],
  prefix?: string,
): OpenTable | { readonly lacks: string } {
  const start = existsSync(file) ? opening(file) : undefined;
  if (!start?.trim()) return { lacks: `${basename(file)} is ${start === undefined ? "missing" : "empty"}` };
  const wanted = (names: readonly string[]) => names.map((name) => ({ headings: [name], required: false }));
  const known = [...keys, ...others];
  const { cells: headings, positions } = findHeader(start, file, wanted(known));
  const has = (column: string): boolean => positions[known.indexOf(column)] >= 0;
  const absent = keys.find((key) => !has(key));
  if (absent) return { lacks: `${basename(file)} has no column ${quoted(absent)}` };
  const prefixed = headings.flatMap((heading) =>
    prefix && plain(heading).startsWith(prefix) ? prefix + heading.slice(prefix.length) : [],
  );
  const columns = [...known.filter(has), ...prefixed];
  const at = new Map(columns.map((name, k) => [name, k]));
  return {
    has,
    prefixed,
    read: (visit) =>
      readCsv(textPieces(file), file, wanted(columns), (row, place) => visit(new RowCells(at, row, place, {}))),
  };
}
