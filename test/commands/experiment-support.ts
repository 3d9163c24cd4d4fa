import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import Papa from "papaparse";
import { afterAll, expect } from "vitest";

export type Row = Record<string, string>;

const root = mkdtempSync(join(tmpdir(), "dissensus-experiment-"));
afterAll(() => rmSync(root, { recursive: true }));
let count = 0;

export const freshFolder = (): string => join(root, String(count++));

export function written(files: Record<string, string>): string {
  const folder = freshFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const filesIn = (folder: string): string[] =>
  (readdirSync(folder, { recursive: true }) as string[]).filter((name) => name.endsWith(".csv")).sort();

export const rowsIn = (file: string): Row[] =>
  Papa.parse<Row>(readFileSync(file, "utf8"), { header: true, skipEmptyLines: true }).data;

/** A copy of the logs with each file's rows changed. A file is removed if `change` gives nothing. */
export function edited(
  folder: string,
  change: (rows: Row[], table: string, path: string) => Row[] | undefined,
  save: (rows: Row[]) => string = (rows) => Papa.unparse(rows, { newline: "\n" }),
): string {
  const copy = freshFolder();
  cpSync(folder, copy, { recursive: true });
  for (const path of filesIn(copy)) {
    const rows = change(rowsIn(join(copy, path)), basename(path, ".csv"), path.replaceAll("\\", "/"));
    if (rows) writeFileSync(join(copy, path), save(rows));
    else rmSync(join(copy, path));
  }
  return copy;
}

export const withoutColumn = (folder: string, table: string, column: string): string =>
  edited(folder, (rows, name) => (name === table ? rows.map(({ [column]: _, ...rest }) => rest) : rows));

const NUMBERS = ["estimate", "se", "lower", "upper"];

/** The same clause rows, but for rounding. */
export function expectSameClauses(actual, expected): void {
  const close = (row) =>
    Object.fromEntries(NUMBERS.map((key) => [key, row[key] === null ? null : expect.closeTo(row[key], 8)]));
  expect(actual).toEqual(expected.map((row) => ({ ...row, ...close(row) })));
}
