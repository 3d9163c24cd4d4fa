import { existsSync } from "node:fs";
import { calibrate, choose, defineExtension, dryRun, list, merge, prereg, replay, run, shard } from "dissensus";
import { expect, test } from "vitest";
import { pick, scratch } from "../support.ts";

const always = (answer) =>
  defineExtension({
    kind: "protocol",
    name: "always",
    compile: () => ({
      decide(_, out) {
        out.answer = answer;
        out.probabilities.fill(0.5);
      },
    }),
  });
const scenario = { replicates: 3, tasks: { count: 21 }, decision: { protocol: "always" }, measures: ["accuracy"] };
const modules = [always(0)];

test("an object runs on this thread, and each call gets its own closure", async () => {
  const accuracy = async (own) => pick((await run(scenario, { modules: [own] })).toJSON().summary, "accuracy").estimate;
  // One of the two answers is right on every task. The 63 tasks cannot split evenly.
  expect((await accuracy(always(0))) + (await accuracy([always(1)]))).toBeCloseTo(1, 12);
  expect(await list("extensions", { modules })).toContainEqual(expect.objectContaining({ name: "always" }));
  expect((await dryRun("run", scenario, { modules })).workers).toBe(1);
});

test("an object is checked as a module is, and its failure gives a call that replays it", async () => {
  const faulty = [always(7)];
  const file = scratch({ "a.json": JSON.stringify(scenario) })("a.json");
  const { message } = await run(file, { modules: faulty }).catch((error) => error);
  const [cause, call] = message.split(". Replay it with: ");
  expect(cause).toMatch(/the protocol "always": out.answer must be/);
  await expect(new Function("replay", "modules", `return ${call}`)(replay, faulty)).rejects.toThrow(cause);
  await expect(run(scenario, { modules: [{ kind: "gat" }] })).rejects.toThrow(/modules\[0\] must be a path/);
});

test.each([
  [/other threads, and workers is 2/, () => run(scenario, { modules, workers: 2 })],
  [/a queue's workers/, () => run(scenario, { modules, queue: "env:NO_QUEUE" })],
  [/shards are merged/, (out) => shard("run", scenario, { modules, shard: "1/2", out })],
  [/a merge must load/, (out) => merge([], { modules, out })],
  [/the folder in `out`/, (out) => run(scenario, { modules, out })],
  [/the folder in `out`/, (out) => dryRun("run", scenario, { modules, out })],
  [/the folder in `out`/, (out) => choose(scenario, { modules, out })],
  [/the folder in `results`/, (results) => calibrate("log.csv", { modules, results })],
  [/a preregistration gives the hash/, () => prereg("vote-or-single", { modules })],
])("an object is refused, and nothing written: %s", async (reason, call) => {
  const out = scratch()("out");
  await expect(call(out)).rejects.toThrow(reason);
  expect(existsSync(out)).toBe(false);
});
