import { readFileSync } from "node:fs";
import { halfLife } from "dissensus";
import jStat from "jstat";
import { expect, test } from "vitest";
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

/** The exact chance that J falls to half in `later` independent rounds, given that it starts above 0. */
function chanceOfCrossing({ claims, reliability, selectivity, later }) {
  const counts = (trials, chance) =>
    Array.from({ length: trials + 1 }, (_, k) => [k, jStat.binomial.pdf(k, trials, chance)]);
  const outcomes = counts(claims, reliability)
    .slice(1, -1)
    .flatMap(([sound, p]) =>
      counts(sound, (1 + selectivity) / 2).flatMap(([kept, q]) =>
        counts(claims - sound, (1 - selectivity) / 2).map(([leaked, r]) => [
          kept / sound - leaked / (claims - sound),
          p * q * r,
        ]),
      ),
    )
    .sort(([a], [b]) => a - b);
  let [next, below, crosses, starts] = [0, 0, 0, 0];
  for (const [first, chance] of outcomes.filter(([value]) => value > 0)) {
    while (outcomes[next][0] <= first / 2) below += outcomes[next++][1];
    crosses += chance * (1 - (1 - below) ** later);
    starts += chance;
  }
  return crosses / starts;
}

test("at J = 0.45 and 60 claims a round, noise alone takes as many replicates to half as enumeration says", async () => {
  const gap = 2 * jStat.normal.inv(0.725, 0, 1);
  const { kaplanMeier } = await study({
    replicates: 2000,
    rounds: 51,
    tasks: { count: 3 },
    evidence: { readings: 20, reliability: 0.7 },
    features: { cue: { gap } },
    gates: { review: { weights: { cue: 1 }, threshold: gap / 2 } },
  });
  expect(kaplanMeier.map(({ arm }) => arm)).toEqual(new Array(51).fill("no-attack"));
  for (const later of [1, 10, 50]) {
    const exact = chanceOfCrossing({ claims: 60, reliability: 0.7, selectivity: 0.45, later });
    expectNear(kaplanMeier[later], 1 - exact, { widest: 0.012 });
  }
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
    .map((line) => Number(line.split(",").at(-1)));
  expect(stored).toHaveLength(20 * 6);
  const crossed = stored.filter((first, k) => k % 6 === 0 && first > 0 && stored[k + 1] <= first / 2).length;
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
  expect(stdout).toMatch(/under attack +without attack\n.*\n(( +[0-3] +\d+)( +[\d.]+ \([\d.]+ to [\d.]+\)){2}\n){16}/);
  expect(stdout).toMatch(/lead in rounds.*\n.*\n( +[0-3] .*lead.*\n){4}/);
});
