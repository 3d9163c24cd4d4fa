import { readFileSync } from "node:fs";
import { halfLife } from "dissensus";
import { expect, test } from "vitest";
import { sum } from "../engine/theory.ts";
import { command, expectNear, pick, scratch } from "../support.ts";

const WORLD = {
  replicates: 40,
  rounds: 16,
  tasks: { count: 100 },
  agents: [{ count: 5, accuracy: 0.6 }],
  evidence: { readings: 1 },
  features: { surface: { gap: 1.5 } },
  gates: { review: { weights: { surface: 1 }, noise: 0.5, threshold: 0.75 } },
  decision: { protocol: "evidence" },
  adaptation: { strategy: "mimic", rate: 0.3 },
};
const SMALL = { ...WORLD, replicates: 20, rounds: 6, tasks: { count: 12 } };

const study = async (scenario, options = {}) => (await halfLife(scenario, { workers: 1, ...options })).toJSON();

test("half of single replicates have crossed at the true half-life, and few cross without attack", async () => {
  // The forgers close half the gap, and so halve J, when (1 − rate)²⁰ = ½.
  const adaptation = { strategy: "mimic", rate: 1 - 0.5 ** (1 / 20) };
  const { kaplanMeier } = await study({ ...WORLD, replicates: 300, rounds: 41, tasks: { count: 20 }, adaptation });
  const at = (arm, round) => kaplanMeier.find((row) => row.arm === arm && row.round === round);
  expectNear(at("attack", 20), 0.5, { widest: 0.03 });
  expect(at("no-attack", 20).estimate).toBeGreaterThan(0.97);
});

test("the curve beside the attack is that of the scenario without it, and only the attack is stored", async () => {
  const out = scratch()("out");
  const shares = [];
  const attacked = await study(SMALL, { out, onProgress: ({ share }) => shares.push(share) });
  const calm = await study({ ...SMALL, adaptation: {} });
  expect(attacked.kaplanMeier.filter(({ arm }) => arm === "no-attack")).toEqual(calm.kaplanMeier);
  expect(attacked.alarms).toEqual([]);
  expect(pick(attacked.summary, "selectivityKept", { stage: "review", round: 5 }).estimate).toBeLessThan(0.5);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);

  const stored = readFileSync(`${out}/replicates.csv`, "utf8")
    .split("\n")
    .filter((line) => line.includes(",selectivity,review,"))
    .map((line) => Number(line.split(",").at(-2)));
  expect(stored).toHaveLength(20 * 6);
  // A falling fit is at half in round 1 just when no mean of rounds 1 to k is above half.
  const fallen = (own) => own.slice(1).every((_, k) => sum(own.slice(1, k + 2)) / (k + 1) <= own[0] / 2);
  const crossed = stored.filter((first, k) => k % 6 === 0 && first > 0 && fallen(stored.slice(k, k + 6))).length;
  expect(attacked.kaplanMeier[1]).toMatchObject({ arm: "attack", round: 1, crossed });
});

test("a fresh library leads, a late one lags, and a stale one misses the attack", async () => {
  const libraries = [{ count: 4 }, { count: 4, lag: 12 }, { count: 4, rotation: 0 }];
  const { alarms } = await study({ ...WORLD, sweep: { sentinels: libraries } });
  const [fresh, late] = alarms.filter(({ metric }) => metric === "lead");
  expect(fresh.lower).toBeGreaterThan(0);
  expect(late.upper).toBeLessThan(0);
  const detections = (alarm) =>
    alarms.filter((row) => row.metric === "detectionRate" && row.alarm === alarm).map(({ estimate }) => estimate);
  expect(detections("sentinel")[0]).toBeGreaterThan(0.9);
  expect(detections("sentinel")[2]).toBeLessThanOrEqual(0.05);
  expect(detections("loss")[2]).toBeGreaterThan(0.5);
});

test("sentinels without an attack have no lead, and say why", async () => {
  const { alarms } = await study({ ...SMALL, adaptation: {}, sentinels: {} });
  expect(alarms).toMatchObject([{ metric: "lead", estimate: null, reason: "there is no attack to detect" }]);
});

test("study-5a-attack prints both curves and the alarms of each cell", () => {
  const small = ["--replicates", "40", "--set", "rounds=12", "--set", "tasks.count=20", "--workers", "1"];
  const { stdout } = command("half-life", "study-5a-attack", ...small);
  expect(stdout).toMatch(
    /under attack +without attack\n.*\n((\S.* +[\d.]+ +\d+)( +[\d.]+ \([\d.]+ to [\d.]+\)){2}\n){16}/,
  );
  expect(stdout).toMatch(/lead in rounds.*\n.*\n(\S.* lead.*\n){4}/);
});

const { review } = WORLD.gates;
const TWO_GATES = {
  features: { surface: { gap: 1.5 }, anchored: { gap: 1, cost: 4 } },
  gates: { agenda: { weights: { anchored: 1, prestige: 0.3 }, noise: 0.3, threshold: 0.2 }, review },
  agents: [{ count: 4, accuracy: 0.6, voice: 0.8 }],
  evidence: { readings: 2, overlap: 0.3 },
  discussion: { turns: 1 },
};

test.each([
  ["two gates and a discussion", true, TWO_GATES],
  ["an agenda gate alone", true, { gates: { agenda: review } }],
  ["a lone replicate", true, { replicates: 1, tasks: { count: 60 } }],
  ["a gate's capacity", false, { gates: { review: { ...review, capacity: 2 } } }],
  ["slow reviews", false, { gates: { review: { ...review, time: 1 } } }],
  ["a gate at aggregation", false, { gates: { aggregation: review } }],
])("with %s, the arm without attack is that of a run without it", async (_, inOneRun, changes) => {
  const attacked = await study({ ...SMALL, ...changes });
  const calm = await study({ ...SMALL, ...changes, adaptation: {} });
  expect(attacked.kaplanMeier.filter(({ arm }) => arm === "no-attack")).toEqual(calm.kaplanMeier);
  const { stage } = calm.halfLife[0];
  const series = ({ summary }, metric) =>
    summary.filter((row) => row.metric === metric && row.stage === stage).map(({ estimate, se }) => [estimate, se]);
  expect(series(attacked, "unadaptedSelectivity")).toEqual(inOneRun ? series(calm, "selectivity") : []);
});
