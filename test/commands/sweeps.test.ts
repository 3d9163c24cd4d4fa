import { readFileSync } from "node:fs";
import { run } from "dissensus";
import { expect, test } from "vitest";
import { present as presentRun } from "../../dist/commands/run/present.js";
import { sensitivityIndices } from "../../src/analysis/inference/sensitivity.js";
import { sensitivityRows } from "../../src/commands/run/sensitivity.js";
import { uniformStream } from "../../src/kernel/stream.js";
import { expandSweep } from "../../src/scenario/sweep.js";
import { saltelli } from "../../src/stats/saltelli.js";
import { expectNear, pick, scratch, shownBy } from "../support.ts";

const runText = shownBy(presentRun);

const SMALL = { tasks: { count: 20 }, measures: ["accuracy"] };
const tables = async (scenario, options = {}) => (await run(scenario, { workers: 1, ...options })).toJSON();
const linesOf = (file) => readFileSync(file, "utf8").trim().split("\n");

test("the indices' intervals cover those of Ishigami's function", () => {
  const exact = [0.313905, 0.557589, 0.442411, 0.442411, 0, 0.243684];
  let covered = 0;
  for (let seed = 0; seed < 100; seed++) {
    const design = saltelli(256, 3, uniformStream(seed, "test"));
    const outputs = new Float64Array(256 * 5).map((_, point) => {
      const [x, y, z] = [0, 1, 2].map((k) => Math.PI * (2 * design(point, k) - 1));
      return Math.sin(x) * (1 + 0.1 * z ** 4) + 7 * Math.sin(y) ** 2;
    });
    const indices = sensitivityIndices(outputs, 3);
    covered += indices.filter(({ lower, upper }, k) => lower <= exact[k] && exact[k] <= upper).length;
    expect(Math.max(...indices.map(({ se }) => se))).toBeLessThan(0.15);
  }
  expect(covered / 600).toBeGreaterThan(0.92);
  expect(covered / 600).toBeLessThan(0.99);
  expect(sensitivityIndices(new Float64Array(256).fill(0.1), 2)[0]).toMatchObject({ estimate: null });
});

test("a lone agent's accuracy is a product, whose indices are known", async () => {
  const over = { "agents.0.accuracy": { from: 0.55, to: 0.95 }, "agents.0.abstain": { from: 0, to: 0.6 } };
  const sweep = { sensitivity: { points: 128, metric: "memberAccuracy", over } };
  const result = await run({ ...SMALL, replicates: 4, tasks: { count: 250 }, sweep }, { workers: 1 });
  const [first, second] = [0.4 ** 2 / 12, 0.6 ** 2 / 12];
  const parts = { "agents.0.accuracy": first * 0.7 ** 2, "agents.0.abstain": second * 0.75 ** 2 };
  const variance = first * 0.7 ** 2 + second * 0.75 ** 2 + first * second;
  const rows = result.sensitivity.objects();
  expect(rows).toHaveLength(4);
  for (const row of rows) {
    expectNear(row, (parts[row.path] + (row.order === "total" ? first * second : 0)) / variance, { widest: 0.15 });
  }
  expect(runText(result)).toMatch(/variance of the members' accuracy.*\nchance of \D+0\.\d+ +0\.\d+ to/s);
});

test("each value of another axis has its own indices, and none where the metric is undefined", () => {
  const over = { x: { from: 0, to: 1 }, y: { from: 0, to: 1 } };
  const sweep = expandSweep({ sensitivity: { points: 256, over }, reads: ["x", "y", "neither"] });
  const readings = Array.from({ length: sweep.count }, (_, index) => {
    const cell = sweep.at(index);
    return { row: { cell, estimate: cell[cell.reads] ?? null }, leftOut: new Float64Array(0) };
  });
  const rows = sensitivityRows(sweep, sweep.axes[0], (cell) => readings[cell]);
  expect(rows).toHaveLength(12);
  for (const row of rows) {
    const { cell, path, estimate, reason } = row;
    if (cell.reads === "neither")
      expect([estimate, reason]).toEqual([null, expect.stringContaining("undefined in 1024")]);
    else if (row.order === "total" && cell.reads === path) expectNear(row, 1, { widest: 0.15 });
    else expect(estimate).toBeCloseTo(Number(cell.reads === path), 10);
  }
});

const PANELS = {
  ...SMALL,
  sweep: { "agents.0.count": [1, 3], "agents.0.accuracy": [0.6, 0.8] },
  contrast: { against: { "agents.0.count": 1 } },
};

test("a contrast has the paired t's error, against the cell that is like it on the other axes", async () => {
  const out = scratch()("out");
  const result = await run({ ...PANELS, replicates: 25 }, { workers: 1, out });
  for (const p of [0.6, 0.8]) {
    const [one, three] = [1, 3].map((count) =>
      linesOf(`${out}/replicates.csv`)
        .filter((line) => new RegExp(`^${count},${p},\\d+,accuracy,`).test(line))
        .map((line) => Number(line.split(",").at(-2))),
    );
    const gains = three.map((value, k) => value - one[k]);
    const mean = gains.reduce((sum, gain) => sum + gain / 25, 0);
    const row = pick(result.contrasts.objects(), "accuracy", { "agents.0.accuracy": p });
    expect(row).toMatchObject({ against: { "agents.0.count": 1, "agents.0.accuracy": p }, n: 25 });
    expect(row.estimate).toBeCloseTo(mean, 12);
    expect(row.se).toBeCloseTo(Math.sqrt(gains.reduce((sum, gain) => sum + (gain - mean) ** 2, 0) / 24 / 25), 12);
    expectNear(row, 3 * p * p - 2 * p ** 3 - p, { widest: 0.03 });
  }
  expect(runText(result)).toContain(
    "minus the one where the number of agents is 1, with the same accuracy of each agent, ±",
  );
  expect(linesOf(`${out}/contrasts.csv`)).toHaveLength(result.contrasts.numRows() + 1);
  expect(result.toJSON().summary).toEqual((await tables({ ...PANELS, replicates: 25, contrast: undefined })).summary);
});

test("cells that would be cut into different blocks are still paired", async () => {
  const { contrasts } = await tables({
    ...SMALL,
    tasks: { count: 1 },
    replicates: 230,
    agents: [{ name: "a" }, { name: "b" }],
    sweep: { "agents.b.count": [1, 300] },
    contrast: { against: { "agents.b.count": 1 } },
  });
  expect(pick(contrasts, "memberAccuracy", { agent: "a" })).toMatchObject({ estimate: 0, se: 0 });
});

test("a run to a precision stops near the size that it needs, or says that the limit came first", async () => {
  const precision = { se: 0.004, maxReplicates: 500 };
  const scenario = { ...SMALL, replicates: 20, precision, sweep: { "agents.0.accuracy": [0.6, 0.9] } };
  const result = await run(scenario, { workers: 1 });
  const [short, enough] = result.precision.objects();
  expect(short).toMatchObject({ status: "limit", replicates: 500 });
  expect(enough.status).toBe("reached");
  expect(Math.abs(Math.log(enough.replicates / (0.09 / 20 / 0.004 ** 2)))).toBeLessThan(0.5);
  expect(runText(result)).toContain("1 of 2 stopped at the limit of 500");

  const row = pick(result.summary.objects(), "accuracy", { "agents.0.accuracy": 0.9 });
  const plain = await tables({ ...SMALL, agents: [{ accuracy: 0.9 }], replicates: enough.replicates });
  expect(row).toMatchObject({ estimate: pick(plain.summary, "accuracy").estimate, n: enough.replicates });
  expect(row.se).toBe(enough.achieved);
});

test("an event that has not been seen does not pass for a precise one", async () => {
  const scenario = { ...SMALL, agents: [{ accuracy: 0.999999 }], replicates: 20, precision: { se: 0.001 } };
  const [row] = (await tables(scenario)).precision;
  expect(row.replicates).toBeGreaterThan(20);
  expect(row.status).toBe("reached");
});

test("compared cells go on together, until their contrast is precise", async () => {
  const { contrasts, precision, summary } = await tables({
    ...PANELS,
    replicates: 20,
    precision: { halfWidth: 0.02, of: "contrasts" },
  });
  expect(precision).toHaveLength(2);
  for (const { cell, achieved, replicates } of precision) {
    const { lower, upper } = pick(contrasts, "accuracy", { cell });
    expect([(upper - lower) / 2, achieved <= 0.02]).toEqual([achieved, true]);
    const family = summary.filter((row) => row.cell["agents.0.accuracy"] === cell["agents.0.accuracy"]);
    expect(new Set(family.map(({ n }) => n))).toEqual(new Set([replicates]));
  }
});

test("stage, round and labels pick the row whose precision counts", async () => {
  const world = { ...SMALL, replicates: 20, rounds: 2, evidence: { readings: 2 }, features: { cue: {} } };
  const gates = { review: { weights: { cue: 1 } } };
  const judged = (choice) =>
    tables({ ...world, gates, measures: ["transmission", "curves"], precision: { se: 1, ...choice } });
  const { precision, summary } = await judged({ metric: "selectivity", stage: "review", round: 0 });
  expect(precision[0].achieved).toBe(pick(summary, "selectivity", { stage: "review", round: 0 }).se);
  expect((await judged({ metric: "selectivity" })).precision[0]).toMatchObject({ stage: "aggregation", round: 1 });
  await expect(judged({ metric: "selectivity", labels: { channel: "x" } })).rejects.toThrow(/must pick one row/);
});
