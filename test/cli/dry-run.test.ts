import { readdirSync } from "node:fs";
import { dryRun } from "dissensus";
import { expect, test } from "vitest";
import { command, scratch } from "../support.ts";

const TINY = { replicates: 3, tasks: { count: 10 }, agents: [{ count: 3 }] };
const POWER = { control: { "decision.protocol": "single" }, treatment: { "decision.protocol": "majority" } };

test("the command counts cells and tasks, and writes nothing", () => {
  const path = scratch({ "s.json": JSON.stringify({ ...TINY, rounds: 2, sweep: { correlation: [0, 0.5] } }) });
  const plan = JSON.parse(command("run", path("s.json"), "--dry-run", "--json", "--out", path("out")).stdout);
  expect(plan).toMatchObject({ cells: 2, tasks: 2 * 3 * 2 * 10, reason: null, cases: [] });
  expect(plan.seconds).toBeGreaterThan(0);
  expect(readdirSync(path())).toEqual(["s.json"]);
});

test("it refuses what the command would, and leaves no folder behind", async () => {
  const path = scratch({ "answers.csv": "mine" });
  await expect(dryRun("run", TINY, { out: path() })).rejects.toThrow(/not empty/);
  await expect(dryRun("export", TINY, { out: path() })).rejects.toThrow(/already exists/);
  await expect(dryRun("run", { ...TINY, sweep: { correlation: [0, 2] } })).rejects.toThrow(/correlation/);
  expect(await dryRun("export", TINY, { out: path("a/b") })).toMatchObject({ tasks: 30 });
  expect(await dryRun("ledger", TINY, { out: path("c/l.jsonl"), replicate: 1 })).toMatchObject({ tasks: 10 });
  expect(readdirSync(path())).toEqual(["answers.csv"]);
});

test("power at given sizes counts both arms of the curve and of the null world", async () => {
  const plan = await dryRun("power", { ...TINY, power: { ...POWER, sizes: [20, 50], simulations: 40 } });
  expect(plan.tasks).toBe(2 * 2 * 50 * 40);
});

test("a search gives no one figure, but what each outcome would take", async () => {
  const precise = await dryRun("run", { ...TINY, replicates: 20, precision: { se: 0.001, maxReplicates: 50 } });
  expect(precise.cases.map(({ tasks }) => tasks)).toEqual([200, 500]);
  const crossing = await dryRun("threshold", TINY, { path: "correlation", from: 0, to: 0.9, value: 0.75 });
  expect(crossing.cases.map(({ tasks }) => tasks / 30)).toEqual([5, 11, 25]);
  const search = (test) => dryRun("power", { ...TINY, power: { ...POWER, test, simulations: 40, maxSize: 2000 } });
  // A t test on such cheap tasks takes fresh studies, and McNemar's a pool.
  const solved = await search("t");
  expect((await search("mcnemar")).cases[1].tasks).toBeLessThan(solved.cases[1].tasks / 2);
  expect(solved).toMatchObject({ tasks: null, seconds: null, reason: expect.stringMatching(/searches/) });
  expect(solved.cases[1].tasks).toBeGreaterThan(2 * 2 * 1000 * 40);
  expect(solved.cases[0].tasks).toBeLessThan(solved.cases[1].tasks);
});

test("a check's tasks grow with its studies", async () => {
  const small = { replicates: 8, set: { "tasks.count": 20 } };
  const one = await dryRun("check", "death/03-transmission-survived", small);
  const five = await dryRun("check", "death/03-transmission-survived", { ...small, studies: 5 });
  expect(one.tasks).toBeGreaterThanOrEqual(2 * 8 * 20);
  expect(five.tasks).toBe(5 * one.tasks);
});

test("a size beyond the budget still counts the studies at the size that it buys", async () => {
  const scenario = { ...TINY, power: { ...POWER, test: "t", simulations: 500 } };
  const { cases } = await dryRun("power", scenario, { budget: 600, workers: 1 });
  // Three calls an arm make 600 buy 100 tasks, which 500 studies play in both arms.
  expect(cases.at(-1).tasks).toBeGreaterThanOrEqual(500 * 100 * 2);
});
