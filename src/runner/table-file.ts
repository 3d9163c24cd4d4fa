import { appendFileSync, writeFileSync } from "node:fs";
import Papa from "papaparse";

export type TableFormat = "csv" | "parquet";
export type TableRow = Readonly<Record<string, unknown>>;

/** One table of a result folder, written as its rows come. */
export interface TableFile {
  append(rows: readonly TableRow[]): void;
  /** Writes out what has been held back. */
  close(): void;
}

/** Starts a table whose columns are those of `first`, which stand for its first rows. */
export type OpenTable = (path: string, first: readonly TableRow[]) => TableFile;

/** Text that a spreadsheet would run as a formula. Papa Parse's own pattern misses it if it has a line break. */
const FORMULA = /^[=+\-@\t\r]/;
/** R reads an empty field of text as "", and pandas as missing. Both read this as missing. */
const MISSING = "NA";
/** Text that R or pandas would read as missing, even in quotes. Like a formula, it gets an apostrophe in front. */
const READ_AS_MISSING = /^(NA|N\/A|n\/a|<NA>|#NA|#N\/A( N\/A)?|NaN|nan|NULL|null|None|1\.#(IND|QNAN))$/;
const MOST_QUOTED = 10_000;

export function columnsOf(rows: readonly TableRow[]): string[] {
  return [...new Set(rows.flatMap((row) => Object.keys(row)))];
}

/** The few rows that first show each column, and each kind of value in it. They give the same columns as all the rows. */
export function samplesOf(rows: Iterable<TableRow>): TableRow[] {
  const kinds = new Map<string, number>();
  const samples: TableRow[] = [];
  for (const row of rows) {
    for (const name in row) {
      const [seen, kind] = [kinds.get(name) ?? 0, kindOf(row[name])];
      if (seen & kind) continue;
      kinds.set(name, seen | kind);
      if (samples.at(-1) !== row) samples.push(row);
    }
  }
  return samples;
}

/** One bit for each kind of value that bears on a column's type. */
function kindOf(value: unknown): number {
  if (typeof value === "number") return value === (value | 0) ? 1 : 2;
  return value === null || value === undefined ? 4 : typeof value === "boolean" ? 8 : 16;
}

/** Lists and maps are stored as JSON. */
export function flatten(value: unknown): unknown {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}

/** One field of a CSV file, which a spreadsheet will not run. */
export function csvEntry(value: unknown): string {
  return Papa.unparse([[value]], { escapeFormulae: FORMULA });
}

/** Gives a table's heading, and turns its rows into lines. Default R and pandas read the same values from them. */
export function csvLines(first: readonly TableRow[]): { header: string; linesOf(rows: readonly TableRow[]): string } {
  const fields = columnsOf(first);
  // A table repeats a few texts millions of times, and quoting them anew would be most of the work.
  const quoted = new Map<unknown, string>();
  const entry = (value: unknown): string => {
    if (value === null || value === undefined || value === "") return MISSING;
    if (typeof value === "number") return `${value}`;
    // R reads a column of `true` and `false` as text.
    if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
    const flat = flatten(value);
    let text = quoted.get(flat);
    if (text === undefined) {
      if (quoted.size >= MOST_QUOTED) quoted.clear();
      text = csvEntry(READ_AS_MISSING.test(`${flat}`) ? `'${flat}` : flat);
      quoted.set(flat, text);
    }
    return text;
  };
  return {
    header: fields.map(csvEntry).join(),
    linesOf: (rows) => rows.map((row) => fields.map((field) => entry(row[field])).join()).join("\n"),
  };
}

export const openCsv: OpenTable = (path, first) => {
  const { header, linesOf } = csvLines(first);
  let lead = `${header}\n`;
  return {
    append(rows): void {
      (lead ? writeFileSync : appendFileSync)(path, `${lead}${linesOf(rows)}\n`);
      lead = "";
    },
    close(): void {},
  };
};
