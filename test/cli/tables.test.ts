import { readdirSync, readFileSync } from "node:fs";
import { merge, run, shard } from "dissensus";
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { present as presentRun } from "../../dist/commands/run/present.js";
import { parquetTables } from "../../dist/runner/parquet.js";
import { openCsv } from "../../dist/runner/table-file.js";
import { scratch, shownBy } from "../support.ts";

const runText = shownBy(presentRun);

const SCENARIO = {
  replicates: 3,
  tasks: { count: 20 },
  agents: [{ name: "=a", count: 2 }],
  measures: ["accuracy"],
  sweep: { correlation: [0, 0.5], "agents.0.count": [2, 3] },
};
const PARQUET = { workers: 1, tableFormat: "parquet" };

async function read(path) {
  const file = await asyncBufferFromFile(path);
  const { schema, row_groups } = await parquetMetadataAsync(file);
  const types = Object.fromEntries(schema.slice(1).map(({ name, type }) => [name, type]));
  return { rows: await parquetReadObjects({ file }), types, groups: row_groups.length };
}

test("Parquet holds the CSV's rows, with types that the first cell alone would not tell", async () => {
  const path = scratch();
  await run(SCENARIO, { workers: 1, out: path("csv") });
  await run(SCENARIO, { ...PARQUET, out: path("parquet") });
  for (const table of ["replicates", "summary"]) {
    const text = readFileSync(path(`csv/${table}.csv`), "utf8")
      .replaceAll("'=a", "=a")
      .replaceAll(/(?<=^|,)NA(?=,|$)/gm, "");
    const { rows, types } = await read(path(`parquet/${table}.parquet`));
    expect(rows).toEqual(Papa.parse(text, { header: true, skipEmptyLines: true, dynamicTyping: true }).data);
    expect(types).toMatchObject({
      correlation: "DOUBLE",
      "agents.0.count": "INT32",
      stage: "BYTE_ARRAY",
      round: "INT32",
    });
  }
  expect(readdirSync(path("parquet")).filter((name) => /csv|part/.test(name))).toEqual([]);
  await expect(run(SCENARIO, { workers: 1, out: path("parquet") })).rejects.toThrow(/--format differs/);
});

test("a resumed run and merged shards give the same bytes", async () => {
  const path = scratch();
  await run(SCENARIO, { ...PARQUET, out: path("whole") });
  const stop = new AbortController();
  const onProgress = ({ share }) => share >= 0.5 && stop.abort();
  await expect(run(SCENARIO, { ...PARQUET, out: path("resumed"), signal: stop.signal, onProgress })).rejects.toThrow();
  expect(readdirSync(path("resumed")).sort()).toEqual(["journal", "manifest.json", "scenario.yaml"]);
  await run(SCENARIO, { ...PARQUET, out: path("resumed") });
  for (const k of [1, 2]) await shard("run", SCENARIO, { ...PARQUET, shard: `${k}/2`, out: path(`${k}`) });
  await merge([path("1"), path("2")], { out: path("merged"), workers: 1 });
  const bytes = (folder) =>
    ["replicates", "summary"].map((name) => readFileSync(path(`${folder}/${name}.parquet`), "hex"));
  expect(bytes("resumed")).toEqual(bytes("whole"));
  expect(bytes("merged")).toEqual(bytes("whole"));
});

test("a long table is cut into row groups, and a column of mixed values is text", async () => {
  const path = scratch()("long.parquet");
  const rows = Array.from({ length: 50_002 }, (_, k) => ({
    mixed: k < 50_001 ? 0 : { a: 1 },
    value: k ? k / 2 : null,
  }));
  const table = parquetTables([{ mixed: 0 }, { mixed: { a: 1 } }])(path, rows.slice(0, 1));
  table.append(rows);
  table.close();
  const found = await read(path);
  expect([found.groups, found.rows.length]).toEqual([2, 50_002]);
  expect([found.rows[0], found.rows.at(-1)]).toEqual([
    { mixed: "0", value: null },
    { mixed: '{"a":1}', value: 25_000.5 },
  ]);
});

test("in CSV, formulas stay text, in headers and over two lines too, and negative numbers stay numbers", () => {
  const path = scratch()("t.csv");
  const rows = [{ "=h": "-a", "@h": "=1+1\nb", number: -0.5, small: -1e-9 }];
  openCsv(path, rows).append(rows);
  expect(readFileSync(path, "utf8")).toBe(`"'=h","'@h",number,small\n"'-a","'=1+1\nb",-0.5,-1e-9\n`);
});

test("long swept values are numbered, and a legend gives them", async () => {
  const panels = [3, 5].map((count) => [{ name: "a-panel-with-a-long-name", count, accuracy: 0.6 }]);
  const text = runText(await run({ ...SCENARIO, sweep: { agents: panels, correlation: [0, 0.5] } }, { workers: 1 }));
  const starts = text.match(/^no\. \d +[\d.]+/gm).map((line) => line.split(/ {2,}/).join());
  expect(starts).toEqual(["no. 1,0.0", "no. 1,0.5", "no. 2,0.0", "no. 2,0.5"]);
  expect(text).toContain("no. 2  agents = [{name:a-panel-with-a-long-name,count:5,accuracy:0.6}]");
});
