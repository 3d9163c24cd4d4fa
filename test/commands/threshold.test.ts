import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { threshold } from "dissensus";
import { expect, test } from "vitest";
import { command, ROOT, scratch, simulate } from "../support.js";

const voteOfFive = (p) => p ** 3 * (10 - 15 * p + 6 * p * p);
const jury = { replicates: 30, tasks: { count: 40 }, agents: [{ count: 5, accuracy: 0.6 }] };
const alongAccuracy = { path: "agents.0.accuracy", from: 0.5, to: 0.99, value: voteOfFive(0.7) };
const gamed = {
  replicates: 30,
  rounds: 6,
  tasks: { count: 40 },
  agents: [{ count: 5 }],
  evidence: { readings: 1 },
  features: { proof: { gap: 1.5 } },
  gates: { review: { weights: { proof: 1 }, threshold: 0.75 } },
  adaptation: { strategy: "mimic", rate: 0.1 },
};
const alongCost = { path: "features.proof.cost", from: 0.2, to: 5, metric: "halfLife", value: 5 };
/** The gap left after t rounds is 1.5(1 − 0.1/cost)ᵗ, and J is halved when it is 0.75. */
const costFor = (rounds) => 0.1 / (1 - 0.5 ** (1 / rounds));

const search = async (scenario, options) => (await threshold(scenario, { workers: 1, ...options })).toJSON().threshold;

/** Within four standard errors, of an interval narrow enough to mean something. */
function expectAt({ status, estimate, lower, upper }, exact, widest) {
  expect(status).toBe("found");
  expect(upper - lower).toBeLessThan(widest);
  expect(Math.abs(estimate - exact)).toBeLessThan(upper - lower);
}

test("a metric of the whole history is read at its round", async () => {
  const [found] = await search(gamed, { ...alongCost, metric: "selectivityKept", round: 4, value: 0.5 });
  expectAt(found, costFor(4), 0.3);
});

test.each([
  ["a rising metric", 0.7, alongAccuracy],
  [
    "a falling contrast",
    0.9,
    { ...alongAccuracy, from: 0.7, value: voteOfFive(0.9) - 0.9, against: { "decision.protocol": "single" } },
  ],
])("the interval of %s covers the binomial crossing", async (_, exact, options) => {
  const seeds = 200;
  let covered = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const [{ status, lower, upper }] = await search(jury, { ...options, seed });
    covered += +(status !== "none" && (lower ?? 0) <= exact && exact <= (upper ?? 1));
  }
  expect(covered / seeds).toBeGreaterThan(0.95 - 3 * Math.sqrt((0.95 * 0.05) / seeds));
});

test("a contrast is paired: its error is that of the tasks on which the sides differ", async () => {
  const options = { path: "agents.0.accuracy", from: 0.6, to: 0.7, value: 0.5, against: { "agents.0.accuracy": 0.59 } };
  const [first] = (await threshold({ tasks: { count: 400 } }, { ...options, workers: 1 })).toJSON().points;
  const exact = Math.sqrt((0.01 * 0.99) / 40_000);
  expect(Math.abs(first.estimate - 0.01)).toBeLessThan(4 * exact);
  expect(Math.abs(first.se / exact - 1)).toBeLessThan(0.5);
});

test("a count is searched in whole numbers, in each cell", async () => {
  // At accuracy .6, 3 and 4 voters are right .648 of the time, and 5 .683. At .7 one voter is enough.
  const scenario = { ...jury, tasks: { count: 600 }, sweep: { "agents.0.accuracy": [0.6, 0.7] } };
  const [weak, strong] = await search(scenario, { path: "agents.0.count", from: 1, to: 12, value: 0.665 });
  expect(weak).toMatchObject({ status: "found", estimate: 5, lower: 5, upper: 5 });
  expect(strong).toMatchObject({ cell: { "agents.0.accuracy": 0.7 }, status: "none", estimate: null });
  expect(strong.reason).toMatch(/above the value/);
});

test("stage, round and agent pick the row that run reports", async () => {
  const gap = { path: "features.proof.gap", from: 1.5, to: 2, value: 2, workers: 1, replicates: 4 };
  const row = await simulate(gamed, { replicates: 4 });
  for (const { metric, ...where } of [
    { metric: "selectivity", stage: "review", round: 2 },
    { metric: "selectivity", stage: "agenda" },
    { metric: "survival", agent: "agent-2", round: 0 },
  ]) {
    const [{ estimate, lower }] = (await threshold(gamed, { ...gap, metric, ...where })).toJSON().points;
    expect(row(metric, { round: 5, ...where })).toMatchObject({ estimate, lower });
  }
});

test("labels pick among a module's rows", async () => {
  const file = scratch({
    "times.mjs": `export default { kind: "measure", name: "times", compile: () => ({ size: 2,
      add(record, sums) { sums[0] += +(record.answer === record.truth); sums[1]++; },
      quantities: () => [1, 2].map((by) => ({ metric: "times", labels: { by }, range: [0, 2], value: (s) => by * s[0] / s[1] })) }) };`,
  });
  const options = { ...alongAccuracy, metric: "times", value: 1.6, labels: { by: 2 }, modules: [file("times.mjs")] };
  expectAt((await search({ measures: ["times"] }, options))[0], 0.8, 0.03);
});

test("the half-life passes its value at the mean-field cost, though it is censored above it", async () => {
  const [row] = await search(gamed, alongCost);
  expectAt(row, costFor(5), 0.3);
  expect(row.direction).toBe("rising");
  const [blind] = await search(gamed, { ...alongCost, replicates: 5, set: { "features.proof.gap": -1 } });
  expect(blind).toMatchObject({ status: "undefined", estimate: null });
});

test("a script of under 25 lines finds the forgery cost with a gate of its own", { timeout: 120_000 }, () => {
  const script = join(ROOT, "scripts/forgery-cost.js");
  expect(readFileSync(script, "utf8").split("\n").length).toBeLessThan(25);
  const { stdout } = spawnSync(process.execPath, [script], { encoding: "utf8" });
  const [estimate, , lower, upper] = stdout.match(/[\d.]+/g).map(Number);
  expectAt({ status: "found", estimate, lower, upper }, costFor(50), 1.5);
});

test("the section, options and a script agree, on any number of workers", { timeout: 60_000 }, async () => {
  const settings = { ...alongAccuracy, value: 0.1, to: 0.7, scan: 3, against: { "decision.protocol": "single" } };
  const file = scratch({ "bare.json": JSON.stringify(jury) });
  const shares = [];
  const expected = await threshold(
    { ...jury, threshold: settings },
    { workers: 1, onProgress: ({ share }) => shares.push(share) },
  );
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
  const flags = Object.entries(settings).flatMap(([key, value]) => [
    `--${key}`,
    key === "against" ? JSON.stringify(value) : `${value}`,
  ]);
  const { stdout } = command(
    "threshold",
    file("bare.json"),
    ...flags,
    "--workers",
    "2",
    "--json",
    "--out",
    file("out"),
  );
  expect(stdout.trim()).toBe(JSON.stringify(expected));
  expect(readFileSync(file("out/points.csv"), "utf8")).toMatch(/^at,estimate/);
  expect(command("threshold", file("out/scenario.yaml"), "--workers", "1").stdout).toMatch(
    /^The simulated difference in group accuracy crosses 0.1 when/,
  );
});

test.each([
  [jury, {}, /give path, from, to and value/],
  [jury, { ...alongAccuracy, to: 1.5 }, /option to.*: agents.0.accuracy/],
  [jury, { ...alongAccuracy, to: 0.4 }, /option to: must be above from/],
  [jury, { ...alongAccuracy, path: "agents.0.acuracy" }, /nearest known is "accuracy"/],
  [jury, { ...alongAccuracy, path: "agents.0.conformity" }, /can have no effect: no messages/],
  [jury, { ...alongAccuracy, path: "replicates", from: 2, to: 9 }, /can have no effect/],
  [jury, { ...alongAccuracy, metric: "acuracy" }, /nearest known is "accuracy"/],
  [jury, { ...alongAccuracy, round: 1 }, /the rounds are 0 to 0/],
  [jury, { ...alongAccuracy, against: { seed: 2 } }, /same seed/],
  [jury, { ...alongAccuracy, against: { "decision.protocol": "majority" } }, /changes nothing/],
  [{ ...jury, sweep: { "agents.0.accuracy": [0.6, 0.7] } }, alongAccuracy, /can have no effect/],
  [gamed, { ...alongCost, metric: "selectivity" }, /must pick one row.*stage review/],
  [gamed, { ...alongCost, value: 6 }, /rounds: .* it takes 7 or more/],
  [gamed, { ...alongCost, round: 2 }, /does not go with halfLife/],
])("bad input %# is refused before anything runs", async (scenario, options, message) => {
  const onProgress = () => expect.unreachable();
  await expect(search(scenario, { ...options, onProgress })).rejects.toThrow(message);
});
