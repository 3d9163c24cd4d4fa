import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { list, prereg, readFolder, report, run } from "dissensus";
import { afterAll, expect, test } from "vitest";
import { Key } from "../../dist/kernel/key.js";
import { NamedDraw } from "../../dist/kernel/named-draw.js";
import { ROOT } from "../support.ts";

const TOLL = join(ROOT, "test/catalog/toll.js");
const folder = mkdtempSync(join(tmpdir(), "dissensus-mechanism-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const base = { replicates: 20, tasks: { count: 200 }, agents: [{ count: 3 }], measures: ["accuracy", "tolls"] };
const options = { modules: [TOLL], workers: 1 };
const estimates = ({ summary }, name: string): number[] =>
  summary.objects().flatMap(({ metric, estimate }) => (metric === name ? [estimate] : []));

test("the manual shows the module that is tested here", () => {
  expect(readFileSync(join(ROOT, "docs/reference/extending.md"), "utf8")).toContain(readFileSync(TOLL, "utf8"));
});

test("a sweep alone turns a mechanism on, and its measure reads what it records, on any number of workers", async () => {
  const scenario = { ...base, sweep: { "mechanisms.toll.amount": [1, 4] } };
  const one = await run(scenario, options);
  const [low, high] = estimates(one, "tollPaid");
  // Half of 4,000 tasks are charged. A record that outlived its task would bring this near 1.
  expect(Math.abs(low - 0.5)).toBeLessThan(4 * Math.sqrt(0.25 / 4000));
  expect(high).toBeCloseTo(4 * low, 12);
  const free = await run(base, options);
  expect(estimates(free, "tollPaid")).toEqual([0]);
  expect(estimates(one, "cost")[1]).toBeCloseTo(estimates(free, "cost")[0] + high, 9);
  expect(estimates(one, "accuracy")[0]).toBe(estimates(free, "accuracy")[0]);
  const two = await run(scenario, { ...options, workers: 2 });
  expect(two.summary.objects()).toEqual(one.summary.objects());
});

test("its defaults are stored, and the folder is reported without its module", async () => {
  const out = join(folder, "stored");
  await run(base, { ...options, set: { "mechanisms.toll.amount": 2 }, out });
  expect((await readFolder(out)).scenario.mechanisms).toEqual({ toll: { amount: 2, chance: 0.5 } });
  await report(out);
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain("tollPaid");
});

test.each([
  ["toll:\n    amuont: 2", /line 3: mechanisms.toll.amuont: unknown key; the nearest known is "amount"/],
  ["toll:\n    amount: -1", /line 3: mechanisms.toll.amount: must be at least 0, not -1/],
  ["tol: {}", /line 2: mechanisms.tol: no module supplies this mechanism .*"toll"/],
  ["memory: {}", /line 2: mechanisms.memory: is built in/],
])("%j is refused", async (section, message) => {
  await expect(run(file("bad.yaml", `mechanisms:\n  ${section}\n`), options)).rejects.toThrow(message);
});

test("a mechanism whose module is not loaded is refused", async () => {
  await expect(run({ mechanisms: { toll: {} } })).rejects.toThrow(/mechanisms.toll: no module supplies.*--module/);
});

test("a key that its own rule finds idle cannot be swept", async () => {
  const scenario = { ...base, mechanisms: { toll: { chance: 0 } }, sweep: { "mechanisms.toll.amount": [1, 2] } };
  await expect(run(scenario, options)).rejects.toThrow(/can have no effect: no task is charged/);
});

test("its keys are listed, and a preregistration holds its sentence", async () => {
  const keys = await list("keys", { modules: [TOLL] });
  const amount = keys.find(({ path }) => path === "mechanisms.toll.amount");
  expect(amount).toMatchObject({ type: "number ≥ 0", default: 1, description: "What a toll costs" });
  const power = { outcome: "cost", treatment: { "mechanisms.toll.amount": 3 }, simulations: 20, sizes: [50] };
  const { markdown } = await prereg({ mechanisms: { toll: {} }, power }, options);
  expect(markdown).toContain("**Toll.** Some tasks are charged a toll of 1 or 3.");
});

test("one that joins through `used` gets its defaults, and stays out of the stored scenario", async () => {
  const fee = file(
    "fee.mjs",
    `export default {
      kind: "mechanism", name: "fee", used: ({ tasks }) => tasks.options === 2,
      params: (z) => ({ amount: z.number().default(7) }),
      compile: ({ amount }) => ({ attach: (task) => void task.phases.closed.push(() => { task.record.cost += amount; }) }),
    };`,
  );
  const scenario = { replicates: 2, sweep: { "tasks.options": [2, 3] } };
  const [charged, plain] = [join(folder, "fee"), join(folder, "plain")];
  expect(estimates(await run(scenario, { modules: [fee], workers: 1, out: charged }), "cost")).toEqual([8, 1]);
  await run(scenario, { workers: 1, out: plain });
  expect((await readFolder(charged)).manifest.scenarioHash).toBe((await readFolder(plain)).manifest.scenarioHash);
});

test.each([
  ["task.record.mechanisms.toll = amount;", "task.record.mechanisms.toll = { paid: NaN };", /toll\.paid.* a number/],
  ["sums[0]++;", "if (mechanisms.toll) mechanisms.toll++;", /measure "tolls": it changed record.mechanisms.toll/],
  ["(task.item, 0)", "(task.item)", /mechanism "toll": a draw takes a key and a whole number/],
  ['["charged"]', '"charged"', /mechanism "toll": draws must be a list of names/],
])("a module that has, in place of %s, %s is stopped", async (right, wrong, message) => {
  const module = file(`faulty-${wrong.length}.mjs`, readFileSync(TOLL, "utf8").replace(right, wrong));
  await expect(run({ ...base, mechanisms: { toll: {} } }, { modules: [module], workers: 1 })).rejects.toThrow(message);
});

test("named draws are uncorrelated with each other and with numbered ones", () => {
  const [root, key, count] = [Key.fromSeed(1, "item"), new Key(), 20_000];
  const draws = [new NamedDraw("a", "b"), new NamedDraw("b", "a"), new NamedDraw("a", "c"), new NamedDraw("c", "b")];
  const rows = Array.from({ length: count }, (_, task) => {
    key.derive(root, 0, 0, task);
    return [...draws.map((draw) => draw.normal(key, 0)), draws[0].normal(key, 1), key.normal(1, 0, 0)];
  });
  for (const i of rows[0].keys()) {
    for (let j = 0; j <= i; j++) {
      const product = rows.reduce((sum, row) => sum + row[i] * row[j], 0) / count;
      expect(Math.abs(product - Number(i === j))).toBeLessThan(4 * Math.sqrt((i === j ? 2 : 1) / count));
    }
  }
});

test("its rules and its check are asked only where it is used", async () => {
  const strict = file(
    "strict.mjs",
    `export default {
      kind: "mechanism", name: "strict", compile: () => ({}),
      noEffect: [{ paths: /^correlation/, when: () => true, reason: "it says so" }],
      check({ rounds }) { if (rounds > 1) throw new Error("one round only"); },
    };`,
  );
  const both = { modules: [TOLL, strict], workers: 1, replicates: 2, set: { correlation: 0.5 } };
  const other = await run({ ...base, rounds: 2, mechanisms: { toll: {} } }, both);
  expect(estimates(other, "tollPaid")[0]).toBeGreaterThan(0);
  await expect(run({ ...base, mechanisms: { strict: {} } }, both)).rejects.toThrow(/no effect: it says so/);
  await expect(run({ ...base, rounds: 2, mechanisms: { strict: {} } }, both)).rejects.toThrow(/"strict".*one round/);
});
