import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { halfLife, replay, run } from "dissensus";
import { expect, test } from "vitest";
import { present as presentRun } from "../../dist/commands/run/present.js";
import { command, pick, ROOT, scratch, shownBy } from "../support.ts";

const runText = shownBy(presentRun);

const modules = [join(ROOT, "test/commands/flaky.js")];
const WORLD = {
  replicates: 1500,
  rounds: 2,
  tasks: { count: 5 },
  evidence: { readings: 1 },
  features: { cue: {} },
  gates: { review: { rule: "flaky", chance: 0.0004 } },
  measures: ["transmission", "held"],
};

function shell(line) {
  const script = `dissensus() { "$NODE" "$MAIN" "$@"; }; ${line}`;
  const env = { NODE: process.execPath, MAIN: join(ROOT, "dist/cli/main.js") };
  return spawnSync("/bin/sh", ["-c", script], { encoding: "utf8", env });
}

test("failed replicates are counted and shown, and leave nothing behind", async () => {
  const path = scratch({ "it's.json": JSON.stringify({ ...WORLD, sweep: { "gates.review.chance": [0, 0.0004] } }) });
  const options = { modules, seed: "007", set: { name: "a $b" } };
  const result = await run(path("it's.json"), { ...options, workers: 1 });
  const { failures, summary } = result.toJSON();
  const [{ cell, replicate, replay: line }] = failures;
  const n = 1500 - failures.length;
  expect(cell).toEqual({ "gates.review.chance": 0.0004 });
  for (const round of [0, 1]) {
    expect(pick(summary, "tasksSeen", { cell, round })).toMatchObject({ estimate: 5 * n, n, failed: 1500 - n });
    expect(pick(summary, "soundTransmission", { cell, round, stage: "review" }).estimate).toBe(1);
  }
  expect(runText(result)).toContain(line);
  expect(shell(line)).toMatchObject({ status: 2, stderr: expect.stringContaining("it's broken") });

  await run({ ...WORLD, measures: ["held"] }, { ...options, workers: 1, out: path("out") });
  expect(readFileSync(path("out/failures.csv"), "utf8").trim().split("\n")).toHaveLength(failures.length + 1);
  expect(readFileSync(path("out/replicates.csv"), "utf8")).toContain(`\n${replicate},tasksSeen,NA,0,NA,NA,NA,group\n`);
});

test("a later batch starts clean on any worker, and its failures can be replayed", async () => {
  const precision = { metric: "tasksSeen", se: 1e-9, maxReplicates: 3000 };
  const scenario = { ...WORLD, precision };
  const result = (await run(scenario, { modules, workers: 1 })).toJSON();
  expect((await run(scenario, { modules, workers: 2 })).toJSON()).toEqual(result);
  const { failures, summary } = result;
  expect(pick(summary, "soundTransmission", { round: 1, stage: "review" })).toMatchObject({
    estimate: 1,
    n: 3000 - failures.length,
  });
  expect(failures.at(-1).replicate).toBeGreaterThan(1500);
  const options = JSON.parse(/\{.*\}/.exec(failures.at(-1).replay)[0]);
  await expect(replay(scenario, options)).rejects.toThrow("it's broken");
});

test("past 1% the command stops with status 1, and a failure between rounds replays too", async () => {
  const scenario = { ...WORLD, gates: {}, adaptation: { strategy: "stuck" } };
  const file = scratch({ "s.json": JSON.stringify(scenario) })("s.json");
  const { status, stdout, stderr } = command("run", file, "--module", modules[0], "--workers", "1");
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/more than 1% .*16 so far, of 1500.*cannot move.*--cell 0 --replicate 0 --round 1 --task 0/);
  await expect(replay(scenario, { modules, round: 1 })).rejects.toThrow("cannot move");
});

test("a half-life hides no failure", async () => {
  const shown = await halfLife(WORLD, { modules, workers: 1 }).then(JSON.stringify, (error) => error.message);
  expect(shown).toContain("it's broken");
});
