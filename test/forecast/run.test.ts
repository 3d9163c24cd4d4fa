import { readFileSync } from "node:fs";
import { join } from "node:path";
import { calibrate, exportLogs, halfLife, merge, power, prereg, run, shard, threshold } from "dissensus";
import seedrandom from "seedrandom";
import { describe, expect, test } from "vitest";
import { mean, shuffled } from "../../scripts/pilots/real.js";
import { pilotLog } from "../analysis/logs/pilot-log.js";
import { command, expectCoverage, pick, ROOT, scratch, simulate } from "../support.js";
import { blocItems, csvOf, fitted, subsets, voteOf } from "./logs.js";

const PILOTS = join(ROOT, "test/fixtures/pilots");
const QUICK = { replicates: 20 };
const ITEMS = blocItems(3000);
let known = null;
const blocs = async () => {
  known ??= await fitted(csvOf(ITEMS), { draws: 10, ignore: ["passage"] });
  return known;
};
const named = (scenario, names) => names.map((name) => scenario.agents.find((agent) => agent.name === name));

describe("on a log that the model fits badly", () => {
  test("the vote is the log's, and the model's own value stays at hand", async () => {
    const row = (await simulate((await blocs()).scenario, QUICK))("accuracy");
    expect(Math.abs(row.estimate - voteOf(ITEMS))).toBeLessThan(0.001);
    expect(Math.abs(row.simulated - voteOf(ITEMS))).toBeGreaterThan(4 * row.simulationSe);
    expect(row).toMatchObject({ source: "log", simulationSe: expect.any(Number) });
  });

  test.each([[["a", "c", "d"]], [["b", "a", "e"]], [["c"]]])("so is that of the sub-panel %j", async (names) => {
    const { scenario } = await blocs();
    const row = (await simulate(scenario, { ...QUICK, set: { agents: named(scenario, names) } }))("accuracy");
    expect(Math.abs(row.estimate - voteOf(ITEMS, names))).toBeLessThan(0.005);
    expect(row.source).toBe("log");
  });

  test("so are two agents' error correlation, a random panel's vote, and the vote in one domain", async () => {
    const { scenario } = await blocs();
    const under = (set) => simulate(scenario, { ...QUICK, set });
    expect((await under({ agents: named(scenario, ["a", "b"]) }))("errorCorrelation").estimate).toBeCloseTo(1, 2);
    const overPanels = mean(subsets([..."abcde"], 3).map((names) => voteOf(ITEMS, names)));
    expect(Math.abs((await under({ "panel.size": 3 }))("accuracy").estimate - overPanels)).toBeLessThan(0.004);
    const law = (await under({ "tasks.domains": { law: 1, maths: 0 } }))("accuracy");
    const inLaw = voteOf(ITEMS.filter(({ domain }) => domain === "law"));
    expect(Math.abs(law.estimate - inLaw)).toBeLessThan(0.002);
    expect(law.upper - law.lower).toBeGreaterThan(3 * Math.sqrt((inLaw * (1 - inLaw)) / 1000));
  });

  test("what the log cannot show is corrected by the nearest arm that it can", async () => {
    const { scenario } = await blocs();
    const nudged = { ...QUICK, set: { correlation: scenario.correlation + 0.01 } };
    const row = (await simulate(scenario, nudged))("accuracy");
    expect(row.source).toBe("corrected model");
    expect(Math.abs(row.estimate - voteOf(ITEMS))).toBeLessThan(0.01);
    // This protocol reads signals, which no log has.
    const pooled = await simulate(scenario, { ...QUICK, set: { "decision.protocol": "evidence" } });
    expect(pooled("accuracy").source).toBe("corrected model");
    const declared = await simulate(scenario, { set: { "agents.d.accuracy": 0.9, measures: ["accuracy"] } });
    expect(declared("memberAccuracy", { agent: "d" }).estimate).toBeCloseTo(0.9, 2);
  });

  test("a contrast has the log's paired error", async () => {
    const { scenario } = await blocs();
    const sweep = { "decision.protocol": ["single", "majority"] };
    const asked = { ...scenario, sweep, contrast: { against: { "decision.protocol": "single" } } };
    const row = pick((await run(asked, { workers: 1, ...QUICK })).toJSON().contrasts, "accuracy");
    const gaps = ITEMS.map((item) => voteOf([item]) - voteOf([item], [scenario.agents[0].name]));
    const se = Math.sqrt(mean(gaps.map((gap) => (gap - mean(gaps)) ** 2)) / ITEMS.length);
    expect(Math.abs(row.estimate - mean(gaps))).toBeLessThan(se / 2);
    // The jackknife has 500 groups, and so an error of 3% itself.
    expect(Math.sqrt(row.se ** 2 - row.simulationSe ** 2) / se).toBeCloseTo(1, 0.6);
  });

  test("the fit is called poor, first by calibrate and then by every command", async () => {
    const { scenario, quality } = await blocs();
    expect(quality).toMatchObject({ verdict: "poor", summary: expect.stringMatching(/held-out.*at most 0\.0/) });
    const sized = { workers: 1, replicates: 20, set: { "power.sizes": [20] } };
    expect((await power(scenario, sized)).toJSON().warnings[0].message).toBe(quality.summary);
    expect((await prereg(scenario, sized)).markdown.slice(0, 300)).toMatch(/The fit is poor/);
    const path = scratch({ "log.csv": csvOf(ITEMS.slice(0, 600)) });
    const said = command("calibrate", path("log.csv"), "--draws", "0", "--out", path("fit.yaml")).stdout;
    expect(said).toMatch(/^The fit is poor/);
    expect(command("run", path("fit.yaml"), "--replicates", "2").stdout).toMatch(/^warning: The fit is poor/);
  });

  test("neither workers nor shards change a digit", async () => {
    const { scenario } = await blocs();
    const options = { replicates: 4, set: { "agents.a.count": 2, measures: ["accuracy"] } };
    const alone = (await run(scenario, { ...options, workers: 1 })).toJSON();
    expect((await run(scenario, { ...options, workers: 2 })).toJSON()).toEqual(alone);
    const path = scratch();
    for (const part of [1, 2])
      await shard("run", scenario, { ...options, workers: 1, shard: `${part}/2`, out: path(`${part}`) });
    expect((await merge([path("1"), path("2")], { workers: 1, out: path("all") })).toJSON().summary).toEqual(
      alone.summary,
    );
  });
});

test("a crowd's vote is the log's on its own panels, and on smaller ones", async () => {
  const uniform = seedrandom.alea("crowd");
  const items = blocItems(1500).map((item) => ({
    ...item,
    said: Object.fromEntries(shuffled(Object.entries(item.said), uniform).slice(0, 3)),
  }));
  const { scenario } = await fitted(csvOf(items), { draws: 5 });
  expect(scenario.panel).toEqual({ size: 3 });
  const under = async (set) => (await simulate(scenario, { ...QUICK, set }))("accuracy");
  expect(Math.abs((await under({})).estimate - voteOf(items))).toBeLessThan(0.002);
  const ofTwo = mean(items.flatMap((item) => subsets(Object.keys(item.said), 2).map((names) => voteOf([item], names))));
  expect(Math.abs((await under({ "panel.size": 2 })).estimate - ofTwo)).toBeLessThan(0.004);
});

test("twenty items give Wilson's interval, from a file of the first format", async () => {
  const row = (await simulate(join(PILOTS, "twenty-items-1.yaml"), QUICK))("accuracy");
  // Wilson's interval for 16 of 20 is 0.584 to 0.919. The jackknife and Student's t widen it a little.
  expect(row.estimate).toBeCloseTo(0.8, 10);
  expect(row.lower).toBeLessThan(0.584);
  expect(row.upper).toBeGreaterThan(0.919);
  expect((row.upper - row.lower) / (0.919 - 0.584)).toBeLessThan(1.1);
});

test("a damaged pilot is refused, and not taken for none", async () => {
  const text = readFileSync(join(PILOTS, "twenty-items-1.yaml"), "utf8").replace(/(answers: "?.{40}).{8}/, "$1");
  await expect(run(scratch({ "s.yaml": text })("s.yaml"))).rejects.toThrow(/calibration.pilot.answers: is damaged/);
});

test("items that were sampled together count once", async () => {
  const items = blocItems(60).flatMap((item, passage) => Array(5).fill({ ...item, passage }));
  const errorUnder = async (options) =>
    (await simulate((await fitted(csvOf(items), { draws: 0, ...options })).scenario, QUICK))("accuracy").se;
  expect((await errorUnder({ cluster: "passage" })) / (await errorUnder({}))).toBeCloseTo(Math.sqrt(5), 1);
});

test.each([
  ["debate-harms.csv", 0.49],
  ["debate-helps.csv", 0.9233],
])("%s ends where its log does, before correction too", async (file, last) => {
  const { scenario } = await calibrate(join(PILOTS, file), { workers: 1, draws: 4 });
  const row = (await simulate(scenario, { set: { measures: ["accuracy"] } }))("accuracy");
  expect(row.estimate).toBeCloseTo(last, 2);
  expect(Math.abs(row.simulated - last)).toBeLessThan(0.025);
  expect(Math.sign(scenario.agents[0].update.truth)).toBe(Math.sign(last - 0.8));
});

test("intervals hold the truth for an arm that the pilot never ran", async () => {
  const world = { strengths: [1, 1, 1], options: 2, correlation: 0.3, difficultySd: 0, items: 150 };
  // The vote of nine such agents, from a log that no code of the product has made.
  const large = pilotLog({ ...world, strengths: Array(9).fill(1), items: 40_000 })
    .split("\n")
    .slice(1);
  const right = large.map((row) => row.split(",")).map(([, , answer, truth]) => Number(answer === truth));
  const truth = mean(Array.from({ length: 40_000 }, (_, item) => mean(right.slice(9 * item, 9 * item + 9)) > 0.5));
  const set = { measures: ["accuracy"], ...Object.fromEntries([0, 1, 2].map((k) => [`agents.${k}.count`, 3])) };
  let [held, width] = [0, 0];
  for (let seed = 0; seed < 40; seed++) {
    const { scenario } = await fitted(pilotLog({ ...world, seed: `${seed}` }), { draws: 20 });
    const { lower, upper } = (await simulate(scenario, { ...QUICK, set }))("accuracy");
    held += Number(lower <= truth && truth <= upper);
    width += (upper - lower) / 40;
  }
  expectCoverage(held, 40);
  expect(width).toBeLessThan(1.5 * 2 * 1.96 * Math.sqrt((truth * (1 - truth)) / 150));
});

describe("draws alone widen", () => {
  // Twenty refits with a standard deviation of 0.02 × √(20/19), which Student's t makes ±0.043.
  const drawsOf = (path, centre, step) => ({
    calibration: { draws: Array.from({ length: 20 }, (_, k) => ({ [path]: centre + (k % 2 ? step : -step) })) },
  });

  test("a threshold", async () => {
    const scenario = { agents: [{ accuracy: 0.7 }], tasks: { count: 2000 }, measures: ["accuracy"] };
    const question = { path: "agents.0.abstain", from: 0, to: 0.9, value: 0.35, workers: 1 };
    const [row] = (await threshold({ ...scenario, ...drawsOf("agents.0.accuracy", 0.7, 0.02) }, question)).toJSON()
      .threshold;
    expect(row.lower).toBeCloseTo(1 - 0.35 / (0.7 - 0.043), 1.8);
    expect(row.upper).toBeCloseTo(1 - 0.35 / (0.7 + 0.043), 1.8);
  });

  test("a half-life", async () => {
    const scenario = {
      ...{ replicates: 40, rounds: 16, tasks: { count: 300 }, agents: [{ count: 3 }], evidence: { readings: 2 } },
      ...{ features: { style: { gap: 1 } }, gates: { review: { weights: { style: 1 }, threshold: 0.5 } } },
      ...{ adaptation: { strategy: "mimic", rate: 0.1 }, ...drawsOf("adaptation.rate", 0.1, 0.01) },
    };
    const [row] = (await halfLife(scenario, { workers: 1 })).toJSON().halfLife;
    // The half-life goes as 1/rate, and the rate is known to ±21%.
    expect(row.estimate / row.lower).toBeCloseTo(1.21, 0.8);
    expect(row.upper - row.lower).toBeGreaterThan(2 * (row.simulationUpper - row.simulationLower));
  });
});

test("a crowd's panels, workloads and confusions are recovered from its export", async () => {
  const confusion = [0, 1, 2, 3].map((truth) =>
    [0, 1, 2, 3].map((option) => (option === truth ? 0 : option === (truth ^ 1) ? 0.8 : 0.1)),
  );
  const world = {
    ...{
      replicates: 1,
      tasks: { count: 4000, options: 4, confusion },
      panel: { size: { 3: 1, 5: 1 } },
      correlation: 0.3,
    },
    agents: [
      { name: "busy", count: 4, accuracy: 0.55, workload: 4 },
      { name: "rare", count: 16, accuracy: 0.75, workload: 1 },
    ],
  };
  const { logs } = await exportLogs(world, { out: scratch()("logs"), workers: 1 });
  const { scenario, quality, fit } = (await calibrate(logs[0].file, { workers: 1, draws: 0 })).toJSON();
  expect(scenario.panel.size[3]).toBeCloseTo(0.5, 1);
  for (const { name, workload } of scenario.agents)
    expect(workload).toBeCloseTo(name.startsWith("busy") ? 0.5 : 0.125, 1);
  for (const [k, share] of scenario.tasks.confusion.flat().entries()) expect(share).toBeCloseTo(confusion.flat()[k], 1);
  const agreement = fit.find(({ metric }) => metric === "sameWrong");
  const plain = (
    await simulate(
      {
        ...scenario,
        calibration: undefined,
        panel: undefined,
        agents: scenario.agents.map(({ workload: _, ...own }) => own),
      },
      QUICK,
    )
  )("sameWrong");
  expect(Math.abs(plain.estimate - agreement.fitted)).toBeLessThan(0.01);
  expect(quality.verdict).toBe("good");
});
