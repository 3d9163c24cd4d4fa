import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dryRun, run } from "dissensus";
import { expect, test } from "vitest";
import { simulateBlocks } from "../../dist/experiment/blocks.js";
import { allOf } from "../../dist/experiment/tally.js";
import { simulateRuns } from "../../dist/session/cells.js";
import { withSession } from "../../dist/session/session.js";
import { setUp } from "../../dist/session/setup.js";
import { ROOT, scratch } from "../support.ts";

const crowd = (count, rounds) => ({ rounds, tasks: { count: 1 }, agents: [{ count }], measures: ["accuracy"] });

function inSmallHeap(...args) {
  const options = { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 26 };
  return spawnSync(process.execPath, ["--max-old-space-size=40", ...args], options);
}

test("a result too large for the heap is stored, printed and opened again, and an edit is noticed", () => {
  const path = scratch({ "crowd.json": JSON.stringify({ ...crowd(300, 150), replicates: 2 }) });
  const call = [join(ROOT, "dist/cli/main.js"), "run", path("crowd.json"), "--workers", "1", "--out", path("out")];
  const first = inSmallHeap(...call);
  expect([first.status, first.stdout]).toEqual([0, expect.stringMatching(/^ +149 +\d/m)]);
  const stored = readFileSync(path("out/result.json"), "utf8");
  expect(inSmallHeap(...call, "--json").stdout === stored).toBe(true);
  const { summary } = JSON.parse(stored);
  const lines = (name) => readFileSync(path(`out/${name}.csv`), "utf8").split("\n").length - 2;
  expect(summary.filter(({ agent }) => agent !== null).length).toBe(300 * 150);
  expect([lines("summary"), lines("replicates")]).toEqual([summary.length, 2 * summary.length]);

  writeFileSync(path("out/result.json"), stored.replace('"round":149', '"round":148'));
  expect(inSmallHeap(...call).stderr).toMatch(/has been edited/);
}, 120_000);

test("sums that come a replicate at a time and are kept on disk are those of whole blocks", async () => {
  const setup = await setUp({ ...crowd(1000, 100), replicates: 41 }, { workers: 1 });
  const cell = setup.design.cell(0);
  const { scenario } = cell;
  const partition = { unit: "replicate", units: 41, blocks: 40 };
  const firsts = [];
  const runs = [{ cell, scenario, partition, onReplicates: (_, first) => firsts.push(first) }];
  const { value } = await withSession(setup, (session) => simulateRuns(session, runs).next());
  expect(firsts).toEqual([...Array(41).keys()]);
  expect(value.blocks[39]).not.toBeInstanceOf(Float64Array);
  const job = { scenario, partition, firstBlock: 38, endBlock: 40, byReplicate: false, tolerated: 0 };
  const bytes = (blocks) => Buffer.concat(blocks.map((block) => Buffer.from(allOf(block).buffer)));
  expect(bytes(value.blocks.slice(38)).equals(bytes(simulateBlocks(job, setup.plans).blocks))).toBe(true);
}, 60_000);

test("a script is refused tables that would not fit, before any work", async () => {
  const out = scratch()("out");
  const scenario = { ...crowd(1000, 10_000), replicates: 2, sweep: { correlation: [0, 0.1, 0.2, 0.3] } };
  const refusal = /a script's tables would hold about 40,\d+,000\. Use the command line with --out/;
  await expect(run(scenario, { out })).rejects.toThrow(refusal);
  await expect(dryRun("run", scenario)).rejects.toThrow(refusal);
  expect(existsSync(out)).toBe(false);
});

test("a dry run refuses what no memory bound covers, and names the way out", async () => {
  const out = scratch()("out");
  await expect(dryRun("run", { ...crowd(9, 1000), replicates: 1e6 }, { out })).rejects.toThrow(
    /replicates: .* GB for one job; .* fewer replicates/,
  );
  await expect(dryRun("half-life", "gamed-gates", { replicates: 8000, set: { rounds: 10_000 } })).rejects.toThrow(
    /own series take .* GB; .* fewer replicates/,
  );
  const family = {
    ...crowd(1000, 1000),
    replicates: 20,
    sweep: { correlation: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6] },
    contrast: { against: { correlation: 0 } },
    precision: { metric: "accuracy", se: 0.01 },
  };
  await expect(dryRun("run", family)).rejects.toThrow(/precision: cells with one reference .* fixed replicates/);
});

test("a dry run counts every task of a sweep whose loads it joins", async () => {
  const sweep = { "tasks.count": [1, 2, 3], seed: Array.from({ length: 400 }, (_, k) => k + 1) };
  const { cells, tasks } = await dryRun("run", { agents: [{ count: 3 }], replicates: 2, sweep });
  expect([cells, tasks]).toEqual([1200, 2 * 6 * 400]);
}, 30_000);
