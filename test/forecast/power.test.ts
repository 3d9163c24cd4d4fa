import { InputError, power } from "dissensus";
import fc from "fast-check";
import jStat from "jstat";
import seedrandom from "seedrandom";
import { describe, expect, test } from "vitest";
import { meanIn, tilted } from "../../dist/analysis/inference/power/pool.js";
import { MOST_INFLATION, safeShare } from "../../dist/analysis/inference/power/safeguard.js";
import { discordance, mcnemarPower } from "../../scripts/pilots/real.js";
import { blocItems, csvOf, fitted, voteOf } from "./logs.js";

const solve = async (scenario, options = {}) =>
  (await power(scenario, { workers: 1, replicates: 2000, ...options })).toJSON();
const cdf = (z) => jStat.normal.cdf(z, 0, 1);
const realOn = (items, agent) =>
  discordance(
    items.map(({ truth, said }) => ({ truth, turns: [new Map(Object.entries(said))] })),
    agent,
  );
/** Four standard errors of a power of 0.8 from 2,000 studies. */
const ERROR = 4 * Math.sqrt(0.16 / 2000);

test("the exact power that these tests rely on is SciPy's", () => {
  // The sum over all tables of multinomial(100; 0.2, 0.08, 0.72) where binomtest gives p ≤ 0.05.
  expect(mcnemarPower(100, { gained: 0.2, lost: 0.08 })).toBeCloseTo(0.555884, 5);
});

describe("from a large pilot that the model fits badly", () => {
  const items = blocItems(6000);
  const set = { "power.assurance": false };
  let known = null;
  const pilot = async () => {
    known ??= (await fitted(csvOf(items), { draws: 10 })).scenario;
    return { scenario: known, real: realOn(items, known.agents[0].name) };
  };

  test("a declared effect that the pilot rules out gets a warning, and one that it allows gets none", async () => {
    const { scenario, real } = await pilot();
    const gain = real.gained - real.lost;
    const warns = async (effect) =>
      JSON.stringify((await solve(scenario, { set, effect })).warnings).includes("speaks against");
    expect([await warns(gain), await warns(-gain)]).toEqual([false, true]);
  });

  test("the curve is the log's, and the size has a little more than the target power", async () => {
    const { scenario, real } = await pilot();
    const { required, curve, effect, arms, nullWorld } = await solve(scenario, { set });
    for (const { size, power: found } of curve)
      expect(Math.abs(found - mcnemarPower(size, real))).toBeLessThan(ERROR + 0.01);
    expect(effect[0].estimate).toBeCloseTo(real.gained - real.lost, 2);
    expect(arms.map(({ source }) => source)).toEqual(["log", "log"]);
    const [{ size, plainSize, lower, upper, basis }] = required;
    expect(basis).toBe("pilot");
    expect(mcnemarPower(size, real)).toBeGreaterThan(0.78);
    expect(mcnemarPower(size, real)).toBeLessThan(0.95);
    expect([lower < plainSize, plainSize < size, size < upper]).toEqual([true, true, true]);
    expect(nullWorld[0]).toMatchObject({ world: "shifted", holds: true });
  });

  test("a smaller declared effect keeps the log's disagreement", async () => {
    const { scenario, real } = await pilot();
    const { required, effect } = await solve(scenario, { set, effect: 0.03 });
    const half = (real.gained + real.lost) / 2;
    expect(Math.abs(mcnemarPower(required[0].size, { gained: half + 0.015, lost: half - 0.015 }) - 0.8)).toBeLessThan(
      ERROR,
    );
    expect(required[0]).toMatchObject({ basis: "declared", effect: 0.03 });
    expect(effect[0]).toMatchObject({ estimate: 0.03, pilotEstimate: expect.closeTo(real.gained - real.lost, 2) });
  });

  test("any number of workers gives the same result", async () => {
    const { scenario } = await pilot();
    expect(await solve(scenario, { replicates: 100, workers: 2 })).toEqual(await solve(scenario, { replicates: 100 }));
  });
});

test("a small pilot gives no size, and says what would do", async () => {
  const { scenario } = await fitted(csvOf(blocItems(60)), { draws: 10 });
  const { required, curve } = await solve(scenario, { replicates: 200, set: { "power.assurance": false } });
  expect(required[0]).toMatchObject({
    size: null,
    obstacle: "pilot",
    reason: expect.stringMatching(/--effect.*pilot/),
  });
  expect(curve.at(-1).lower).toBeLessThan(0.3);
  expect((await solve(scenario, { replicates: 200, effect: 0.1 })).required[0].size).toBeGreaterThan(50);
});

test.each([0, 1, 2, 3, 4, 6, 12])(
  "at most one pilot in ten is given too small a size, at %d standard errors",
  (truth) => {
    const uniform = seedrandom.alea("pilots");
    const short = Array.from({ length: 4000 }, () => {
      const lead = Math.abs(truth + jStat.normal.inv(uniform(), 0, 1));
      const share = safeShare({ lead, se: 1, degrees: 1e6, critical: 1.96 }, 0.8);
      return share ** 2 * MOST_INFLATION >= 1 && cdf((2.8016 * truth) / (lead * share) - 1.96) < 0.75;
    });
    expect(short.filter(Boolean).length / 4000).toBeLessThan(0.1 + 3 * Math.sqrt(0.09 / 4000));
  },
);

describe("a declared effect", () => {
  const coins = (settings) => ({ agents: [{ accuracy: 0.6 }], power: { shares: "none", ...settings } });

  test("gives the size of a world that has it", async () => {
    // By enumeration, 0.6 against 0.7 takes 356 tasks an arm.
    const { required, arms } = await solve(coins({ effect: 0.1, treatment: { "agents.0.accuracy": 0.62 } }));
    expect(required[0].size / 356).toBeCloseTo(1, 0.7);
    expect(arms[1].mean - arms[0].mean).toBeCloseTo(0.1, 4);
    expect(arms[0].mean).toBeCloseTo(0.6, 2);
  });

  test("shifts an outcome that is not 0 or 1", async () => {
    const scenario = {
      ...coins({ outcome: "memberAccuracy", effect: 0.05, sizes: [200] }),
      agents: [{ count: 4, accuracy: 0.5 }],
    };
    const [{ power: found }] = (await solve(scenario)).curve;
    expect(Math.abs(found - cdf(0.05 / Math.sqrt((2 * 0.0625) / 200) - 1.966))).toBeLessThan(0.045);
  });

  test("points the way of the hypothesis", async () => {
    const { effect } = await solve(coins({ effect: 0.1, direction: "less", sizes: [20] }), { replicates: 20 });
    expect(effect[0].estimate).toBe(-0.1);
  });

  test.each([[{ effect: 0.1 }], [{ treatment: { "agents.0.accuracy": 0.7 } }]])(
    "unequal arms, with %j",
    async (settings) => {
      const { curve, required, arms, warnings } = await solve(
        coins({ ...settings, allocation: { treatment: 3 }, sizes: [600, 900] }),
      );
      const [pooled, apart] = [Math.sqrt(0.675 * 0.325 * (1 / 200 + 1 / 600)), Math.sqrt(0.24 / 200 + 0.21 / 600)];
      expect(Math.abs(curve[0].power - cdf((0.1 - 1.96 * pooled) / apart))).toBeLessThan(0.04);
      const [{ size, cost }] = required;
      expect(arms.map((arm) => arm.size)).toEqual([Math.ceil(size / 3), size]);
      expect(cost).toBeCloseTo((4 * size) / 3, 6);
      expect(warnings).toEqual([]);
    },
  );

  test.each([
    [{ effect: 0.5 }, /cannot differ by 0.5/],
    [{ effect: 0.1, shares: "answers" }, /never disagree/],
    [{ effect: 0 }, /no size can detect/],
    [{ effect: 0.1, shares: "items", allocation: { control: 2 } }, /meet the same items/],
    [{ effect: 0.1, allocation: { contrl: 2 } }, /no arm "contrl"/],
  ])("%j is refused", async (settings, message) => {
    const error = await solve(coins(settings)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

test("tilting gives any means that are within reach, and keeps the odds ratio", () => {
  const share = fc.double({ min: 0.01, max: 0.99, noNaN: true });
  const rows = [0, 1].flatMap((first) => [0, 1].map((second) => [first, second]));
  const odds = ([a, b, c, d]) => Math.log((a * d) / (b * c));
  const property = fc.property(fc.tuple(share, share, share, share), share, share, (weights, first, second) => {
    const aims = [first, second].map((mean, at) => ({ of: (row) => row[at], mean }));
    const pool = tilted({ rows, weights, cost: 0 }, aims);
    for (const { of, mean } of aims) expect(meanIn(pool, of)).toBeCloseTo(mean, 4);
    expect(odds(pool.weights)).toBeCloseTo(odds(weights), 4);
  });
  fc.assert(property, { seed: 1 });
});

test("arms with different mixes of domains each have the log's vote under their own mix", async () => {
  const items = blocItems(1500);
  const { scenario } = await fitted(csvOf(items), { draws: 0 });
  const [control, treatment] = [1, 9].map((law) => ({ "tasks.domains": { law, maths: 10 - law } }));
  const study = { control, treatment, outcome: "accuracy", shares: "none", test: "proportions", sizes: [50] };
  const { arms } = await solve({ ...scenario, power: study }, { replicates: 50 });
  const [law, maths] = ["law", "maths"].map((name) => voteOf(items.filter(({ domain }) => domain === name)));
  expect(Math.abs(arms[0].mean - (0.1 * law + 0.9 * maths))).toBeLessThan(0.003);
  expect(Math.abs(arms[1].mean - (0.9 * law + 0.1 * maths))).toBeLessThan(0.003);
});
