import { existsSync, readdirSync } from "node:fs";
import { ColumnTable } from "arquero";
import * as dissensus from "dissensus";
import { describe, expect, test } from "vitest";
import { scratch } from "../support.ts";

const JURY = { replicates: 5, agents: [{ count: 3 }], sweep: { correlation: [0, 0.5] } };
const arms = { control: { "agents.0.accuracy": 0.5 }, treatment: { "agents.0.accuracy": 0.9 } };
const TRIAL = { power: { ...arms, sizes: [20, 40], simulations: 100 } };
const SEARCH = { path: "agents.0.accuracy", from: 0.5, to: 0.9, metric: "accuracy", value: 0.7 };
const SMALL = { replicates: 5, set: { "tasks.count": 20 } };

/** Each function that simulates, on a small study of several jobs. */
const CALLS = {
  run: (options) => dissensus.run(JURY, options),
  power: (options) => dissensus.power(TRIAL, options),
  prereg: (options) => dissensus.prereg(TRIAL, options),
  halfLife: (options) => dissensus.halfLife("gamed-gates", { ...SMALL, set: { ...SMALL.set, rounds: 4 }, ...options }),
  threshold: (options) => dissensus.threshold({ replicates: 5 }, { ...SEARCH, ...options }),
  check: (options) => dissensus.check("death/02-increment-triggered", { ...SMALL, studies: 2, ...options }),
  certify: (options) => dissensus.certify("certify/passes", { ...SMALL, ...options }),
  diagnose: (options) => dissensus.diagnose(JURY, options),
  exportLogs: (options) => dissensus.exportLogs(JURY, { cell: 0, out: scratch()("logs"), ...options }),
  writeLedger: (options) => dissensus.writeLedger({}, { ...SMALL, out: scratch()("ledger.jsonl"), ...options }),
  shard: (options) => dissensus.shard("run", JURY, { shard: "1/2", out: scratch()("shard"), ...options }),
  async merge(options) {
    const path = scratch();
    await dissensus.shard("run", JURY, { shard: "1/1", out: path("shard"), workers: 1 });
    return (await dissensus.merge([path("shard")], { out: path("whole"), ...options })).result;
  },
};
const WRITERS = ["exportLogs", "writeLedger", "shard"];

/** Counts the threads that start and end while `work` is under way. */
async function threadsOf(work) {
  const threads = { started: 0, running: 0 };
  const count = (worker) => {
    threads.started++;
    threads.running++;
    worker.once("exit", () => threads.running--);
  };
  process.on("worker", count);
  await work().finally(() => process.off("worker", count));
  return { ...threads };
}

describe.each(Object.entries(CALLS))("%s", (name, call) => {
  test("tells its progress up to 1, and gives Arquero tables", async () => {
    const shares = [];
    const result = await call({ workers: 1, onProgress: ({ share }) => shares.push(share) });
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares[0]).toBeGreaterThanOrEqual(0);
    expect(shares.at(-1)).toBeCloseTo(1, 12);
    if (WRITERS.includes(name)) return;
    const lists = Object.entries(result.toJSON()).filter(([, value]) => Array.isArray(value));
    expect(lists.length).toBeGreaterThan(0);
    for (const [table, rows] of lists) {
      expect(result[table], table).toBeInstanceOf(ColumnTable);
      expect(result[table].objects(), table).toMatchObject(rows);
    }
  });

  test("rejects with the signal's reason, and leaves no thread", async () => {
    const stop = new AbortController();
    const reason = new Error("enough");
    const abort = () => stop.abort(reason);
    // As a thread starts, or for a merge, which needs none, as it first reads a result.
    if (name !== "merge") process.once("worker", abort);
    const options = { workers: 2, signal: stop.signal, onProgress: abort };
    const threads = await threadsOf(() => expect(call(options)).rejects.toBe(reason));
    expect(threads.started).toBeGreaterThanOrEqual(2);
    expect(threads.running).toBe(0);
  });
});

test("an abort in the middle of a run stops its threads, and the folder resumes to the same result", async () => {
  const out = scratch()("out");
  const stop = new AbortController();
  const options = { out, workers: 2, signal: stop.signal, onProgress: () => stop.abort() };
  const threads = await threadsOf(() => expect(dissensus.run(JURY, options)).rejects.toThrow(/aborted/));
  expect(threads.running).toBe(0);
  expect(existsSync(`${out}/result.json`)).toBe(false);
  expect(readdirSync(out)).not.toContain("dissensus.lock");
  const resumed = await dissensus.run(JURY, { out, workers: 1 });
  expect(JSON.stringify(resumed)).toBe(JSON.stringify(await dissensus.run(JURY, { workers: 1 })));
});

const LOG = "item,agent,answer,truth,x,y\n1,a,A,A,1,2\n1,b,B,A,2,3\n2,a,B,B,3,5\n2,b,B,B,4,4\n";

test.each([
  ["audit", dissensus.audit, {}, "summary"],
  ["analyze", dissensus.analyze, { outcome: "y", fixed: ["x"] }, "fixed"],
])("%s gives the same with a signal as without, and stops on it", async (_, study, options, table) => {
  const file = scratch({ "log.csv": LOG })("log.csv");
  const stop = new AbortController();
  const call = () => study(file, { ...options, signal: stop.signal });
  const [stoppable, plain] = [await call(), await study(file, options)];
  expect(stoppable.toJSON()).toEqual(plain.toJSON());
  expect(Object.keys(stoppable).sort()).toEqual(Object.keys(plain).sort());
  expect(stoppable[table].objects()).toEqual(plain[table].objects());

  process.once("worker", (worker) => worker.once("online", () => stop.abort()));
  expect(await threadsOf(() => expect(call()).rejects.toThrow(/aborted/))).toEqual({ started: 1, running: 0 });
});

test("bad input is still an InputError with a signal", async () => {
  const missing = dissensus.audit(scratch()("none.csv"), { signal: new AbortController().signal });
  await expect(missing).rejects.toThrow(dissensus.InputError);
});

test("recompute stops on a signal from outside its callbacks", async () => {
  const out = scratch()("ledger.jsonl");
  await dissensus.writeLedger({ replicates: 3 }, { out, workers: 1 });
  const stop = new AbortController();
  const onProgress = () => setImmediate(() => stop.abort());
  await expect(dissensus.recompute(out, { signal: stop.signal, onProgress })).rejects.toThrow(/aborted/);
});

test("calibrate tells its progress, and stops between refits with nothing written", async () => {
  const path = scratch();
  await dissensus.exportLogs(JURY, { cell: 1, out: path("logs"), workers: 1 });
  const stop = new AbortController();
  const shares = [];
  const onProgress = ({ share }) => shares.push(share) === 2 && setImmediate(() => stop.abort());
  const options = { draws: 8, out: path("fit.yaml"), signal: stop.signal, onProgress };
  await expect(dissensus.calibrate(path("logs/answers.csv"), options)).rejects.toThrow(/aborted/);
  expect(shares).toEqual([0.2, 0.3]);
  expect(existsSync(options.out)).toBe(false);
});
