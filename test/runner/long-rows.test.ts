import { readFileSync, writeFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { jsonPieces } from "../../dist/kernel/json-pieces.js";
import { LongRows, mapped } from "../../dist/kernel/rows.js";
import { withArrays } from "../../dist/runner/held.js";
import { readJsonObject } from "../../dist/runner/json-file.js";
import { contentHash, sealOf } from "../../dist/runner/manifest.js";
import { openCsv, samplesOf } from "../../dist/runner/table-file.js";
import { CellRows } from "../../dist/session/cell-rows.js";
import { lostInJson, restoreResult } from "../../dist/session/storage.js";
import { scratch } from "../support.ts";

const range = (length) => Array.from({ length }, (_, k) => k);

test("rows that came in any order of cells are read from disk in the cells' order, as they were", () => {
  const odd = [{ a: Number.NaN }, { a: -0, b: undefined }, { a: Float64Array.of(1, Infinity) }];
  const rowsOf = (cell) => range(cell % 40).map((k) => 100 * cell + k);
  const cells = new CellRows(1201);
  for (const k of range(1200)) cells.add((k * 7) % 1200, rowsOf((k * 7) % 1200));
  for (const row of odd) cells.add(1200, [row]);
  for (const _ of range(300)) cells.add(1200, [0]);
  expect(cells.rows).toBeInstanceOf(LongRows);
  const all = [...cells.rows];
  expect(all.slice(0, -303).join()).toBe(range(1200).flatMap(rowsOf).join());
  expect(all.slice(-303, -300)).toStrictEqual(odd);
  expect([...cells.of(39, 2, 4)]).toEqual([3902, 3903]);
});

test("JSON in pieces is the JSON of the whole, and has its seal", () => {
  const result = { none: undefined, rows: range(1200).map((k) => ({ k, up: 1 / k })), empty: [], 'a"b': { c: [1] } };
  const pieces = [...jsonPieces({ ...result, rows: mapped(result.rows, (row) => row) })];
  expect(pieces.join("")).toBe(JSON.stringify(result));
  for (const extra of [undefined, lostInJson(result)]) {
    expect(sealOf({ format: 1 }, pieces, extra)).toBe(contentHash([{ format: 1 }, result, extra]));
  }
});

test("a large file is read in pages, whatever its texts hold and however it is laid out", () => {
  const file = scratch()("result.json");
  const text = `${"é".repeat(2100)}"],{\\`;
  const result = { "[": "}", rows: range(1100).map((k) => ({ text, list: [k, [k]], up: 1 / k })), few: [1], none: [] };
  for (const indent of [0, 1]) {
    writeFileSync(file, JSON.stringify(result, null, indent));
    const read = restoreResult(readJsonObject(file), lostInJson(result));
    expect(read.rows).toBeInstanceOf(LongRows);
    expect(read.rows.length).toBe(1100);
    expect(withArrays(read)).toEqual(result);
  }
  for (const damaged of [JSON.stringify(result).slice(0, -1), `${JSON.stringify(result)}{}`]) {
    writeFileSync(file, damaged);
    expect(() => readJsonObject(file)).toThrow("one whole JSON object");
  }
});

test("a CSV file has every row's columns, and is quoted as Papa Parse would quote it", () => {
  const file = scratch()("table.csv");
  const values = [-1.5, 1e21, Number.NaN, null, undefined, true, "true", "", " a", "a,b", 'a"', "-1", "=a\nb"];
  const rows = [...values.map((value, k) => ({ k, "=v": value })), { k: 0, late: "x" }];
  const table = openCsv(file, samplesOf(rows));
  for (const row of rows) table.append([row]);
  const options = { columns: ["k", "=v", "late"], newline: "\n", escapeFormulae: /^[=-]/ };
  const spelt = (value) => (value === true ? "TRUE" : (value ?? "") === "" ? "NA" : value);
  const expected = rows.map((row) => Object.fromEntries(options.columns.map((name) => [name, spelt(row[name])])));
  expect(readFileSync(file, "utf8")).toBe(`${Papa.unparse(expected, options)}\n`);
});
