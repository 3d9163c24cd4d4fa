import { cpSync, existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { certify, check, power, run } from "dissensus";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { sha256 } from "../../dist/runner/code-hash.js";
import { appendRecord, JournalReader } from "../../dist/runner/journal.js";
import { Lock } from "../../dist/runner/lock.js";
import { readFolder } from "../../dist/runner/read-folder.js";
import { ROOT, scratch } from "../support.ts";
import { ARMS, contents, PREDICTION, stoppingAt } from "./support.ts";

const EXAMPLE = join(ROOT, "test/fixtures/folder-1");
const SMALL = { replicates: 3, tasks: { count: 10 }, sweep: { "agents.0.count": [1, 3, 5, 7] } };
const alone = { workers: 1 };

test("a journal cut or changed at any byte gives just the records before it", () => {
  const file = scratch()("journal");
  const records = [0, 1].map((k) => ({ position: `${k}`, hash: "h", answer: Float64Array.of(k, Number.NaN, -0) }));
  for (const record of records) appendRecord(file, record);
  const whole = readFileSync(file);
  expect(new JournalReader(file).next).toEqual(records[0]);
  for (let at = 0; at < whole.length; at++) {
    for (const bytes of [whole.subarray(0, at), whole.map((byte, k) => (k === at ? byte ^ 64 : byte))]) {
      writeFileSync(file, bytes);
      expect(new JournalReader(file).skipAll()).toBe(Math.floor((2 * at) / whole.length));
    }
  }
});

test.each([
  ["a search for a size", power, { power: { ...ARMS, simulations: 60 } }],
  [
    "a run to a precision",
    run,
    { ...SMALL, replicates: 20, precision: { metric: "accuracy", se: 1e-6, maxReplicates: 80 } },
  ],
])("%s resumes, after a torn record too", async (_, study, scenario) => {
  const path = scratch();
  await study(scenario, { ...alone, out: path("unbroken") });
  const options = { ...alone, out: path("out") };
  await expect(study(scenario, { ...options, ...stoppingAt(1) })).rejects.toThrow("abort");
  truncateSync(path("out/journal"), readFileSync(path("out/journal")).length - 5);
  await expect(study(scenario, { ...options, ...stoppingAt(2) })).rejects.toThrow("abort");
  expect(() => readFolder(path("out"))).toThrow("not finished");
  await study(scenario, options);
  expect(contents(path("out"))).toEqual(contents(path("unbroken")));
  expect(existsSync(path("out/journal"))).toBe(false);
});

test("a finished folder is read, and cleared of what a late kill left", async () => {
  const path = scratch();
  const first = await run(SMALL, { ...alone, out: path() });
  const before = contents(path());
  writeFileSync(path("journal"), "left");
  const again = await run(SMALL, { ...alone, out: path(), onProgress: () => expect.unreachable() });
  expect(JSON.stringify(again)).toBe(JSON.stringify(first));
  expect(again.summary.objects()).toEqual(first.summary.objects());
  expect(contents(path())).toEqual(before);
});

test("bad input that is found late leaves the folder free", async () => {
  const out = scratch()();
  await expect(certify("certify/passes", { ...alone, replicates: 3, out })).rejects.toThrow("5 or more");
  expect(readdirSync(out)).toEqual([]);
});

test("options, further scenarios and the judge tell one check from another", async () => {
  const path = scratch({ "judge.mjs": "export default () => 'inconclusive';" });
  const options = { ...alone, out: path("out"), studies: 2 };
  await check(PREDICTION, options);
  await expect(check(PREDICTION, { ...options, studies: 3 })).rejects.toThrow(/another run \("studies"/);
  await expect(check([PREDICTION, PREDICTION], options)).rejects.toThrow(/another run \("scenarios"/);
  await expect(check(PREDICTION, { ...options, judge: path("judge.mjs") })).rejects.toThrow(/another run \("judge"/);
  await expect(check(PREDICTION, { ...options, judge: () => "survived" })).rejects.toThrow("module's path");
});

test("another run's journal is refused", async () => {
  const path = scratch();
  const begin = (seed) => run(SMALL, { ...alone, seed, out: path(`${seed}`), ...stoppingAt(1) });
  for (const seed of [1, 2]) await expect(begin(seed)).rejects.toThrow("abort");
  cpSync(path("1/journal"), path("2/journal"));
  await expect(begin(2)).rejects.toThrow("jobs of another run");
});

test("a lock of another host holds while its heart beats, and no longer", async () => {
  const file = scratch()("lock");
  const holder = `${JSON.stringify({ host: "elsewhere", pid: 1 })}\n`;
  writeFileSync(file, holder);
  const beat = () => writeFileSync(file, `${holder}1\n`);
  await expect(Lock.take(file, beat, 60)).rejects.toThrow("in use by process 1 on elsewhere");
  const lock = await Lock.take(file, () => {}, 60);
  // Its own heart beats while this thread is busy.
  const line = readFileSync(file, "utf8");
  while (readFileSync(file, "utf8") === line) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  expect(lock.held).toBe(true);
  writeFileSync(file, holder);
  expect(lock.held).toBe(false);
  await lock.release();
  expect(readFileSync(file, "utf8")).toBe(holder);
}, 30_000);

test("the stored folder of format 1 opens whole, and a newer format is refused", async () => {
  const { manifest, scenario, result } = readFolder(EXAMPLE);
  const table = (name) =>
    Papa.parse(readFileSync(join(EXAMPLE, name), "utf8"), { header: true, dynamicTyping: true, skipEmptyLines: true });
  expect(readdirSync(EXAMPLE)).toEqual([
    "manifest.json",
    "replicates.csv",
    "result.json",
    "scenario.yaml",
    "summary.csv",
  ]);
  expect(manifest).toMatchObject({ format: 1, command: "run", scenarioHash: sha256(JSON.stringify(scenario)) });
  expect(table("summary.csv").data.map(({ estimate }) => estimate)).toEqual(result.summary.map((row) => row.estimate));
  const own = table("replicates.csv").data.filter(({ metric }) => metric === "accuracy");
  const accuracy = ({ summary }) => summary.find(({ metric }) => metric === "accuracy").estimate;
  expect(own.reduce((sum, { value }) => sum + value / own.length, 0)).toBeCloseTo(accuracy(result), 12);
  expect(accuracy((await run(scenario, alone)).toJSON())).toBe(accuracy(result));

  const path = scratch();
  cpSync(EXAMPLE, path(), { recursive: true });
  writeFileSync(path("manifest.json"), JSON.stringify({ ...manifest, format: 2 }));
  expect(() => readFolder(path())).toThrow(/format 2.*Upgrade/);
  await expect(run(scenario, { ...alone, out: path() })).rejects.toThrow(/format 2.*Upgrade/);
});
