import { InputError, power } from "dissensus";
import { describe, expect, test } from "vitest";
import { solvePath } from "../../src/analysis/inference/power/path-solver.js";
import { normalCdf, normalQuantile } from "../../src/stats/normal.js";
import { command, scratch } from "../support.js";

// Exact values are sums over every possible table of counts, by SciPy.
const solve = async (scenario, options = {}) => (await power(scenario, { workers: 1, ...options })).toJSON();

const coins = (settings = {}, rest = {}) => ({
  agents: [{ accuracy: 0.5 }],
  power: { treatment: { "agents.0.accuracy": 0.8 }, shares: "none", simulations: 400, ...settings },
  ...rest,
});

const panel = (settings = {}, rest = {}) => ({
  power: { treatment: { "agents.0.count": 3 }, shares: "none", simulations: 400, ...settings },
  ...rest,
});

const refits = (...accuracies) => ({
  calibration: { draws: accuracies.map((accuracy) => ({ "agents.0.accuracy": accuracy })) },
});

function expectShare(found, exact, studies) {
  expect(Math.abs(found - exact), `${found} against ${exact}`).toBeLessThan(
    4 * Math.sqrt((exact * (1 - exact)) / studies),
  );
}

describe("a budget", () => {
  test("that is enough, at a price", async () => {
    const [row] = (await solve(coins({ price: 0.5 }, { costs: { answer: 0.1 } }), { budget: 10 })).required;
    expect(row).toMatchObject({ budget: 10, affordable: true, affordableSize: 50, affordablePowerAt: 50 });
    expectShare(row.affordablePower, 0.89479, 200);
    expect(row.price).toBeCloseTo(row.size * 0.1, 10);
  });

  test("that is not enough ends the search, and the study it buys is described", async () => {
    // The t test has no exact power, which would let the search go on.
    const { required, curve } = await solve(coins({ budget: 41, test: "t", treatment: { "agents.0.accuracy": 0.55 } }));
    expect(required[0]).toMatchObject({ size: null, lower: 41, stoppedAt: 40, affordable: false, affordableSize: 20 });
    expect(required[0].reason).toMatch(/twice what the budget buys/);
    expect(curve.at(-1)).toMatchObject({ size: 20, simulations: 400, power: required[0].affordablePower });
  });

  test("pays once for shared answers", async () => {
    const bought = async (shares) =>
      (await solve(panel({ shares, budget: 60, sizes: [5], simulations: 10 }))).required[0].affordableSize;
    expect([await bought("items"), await bought("answers")]).toEqual([15, 20]);
  });

  test.each([
    [1e12, {}, { affordable: true, affordableSize: 5e11, affordablePowerUpper: 1 }, /not simulated/],
    [3, {}, { affordable: false, affordableSize: 1, affordablePower: null }, /does not buy 2/],
    [3, { costs: { answer: 0 } }, { affordable: true, affordableSize: null }, /costs nothing/],
  ])("of %d, in %j", async (budget, rest, expected, reason) => {
    const [row] = (await solve(coins({ budget, simulations: 50 }, rest))).required;
    expect(row).toMatchObject({ ...expected, budgetReason: expect.stringMatching(reason) });
  });
});

describe("assurance", () => {
  const mixed = refits(...Array.from({ length: 20 }, (_, k) => (k % 2 ? 0.4 : 0.6)));

  test("is the mean of the draws' powers, and its error is their spread", async () => {
    const { curve } = await solve(coins({ sizes: [20, 40], simulations: 2000 }, mixed));
    expectShare(curve[0].assurance, (0.75349 + 0.29115) / 2, 2000);
    expectShare(curve[1].assurance, (0.96792 + 0.49689) / 2, 2000);
    expect(curve[1].assuranceSe / ((0.96792 - 0.49689) / 2 / Math.sqrt(19))).toBeCloseTo(1, 0.5);
  });

  test("takes more tasks than power does, on any number of workers", async () => {
    const result = await solve(coins({ simulations: 600 }, mixed));
    const [row] = result.required;
    expect(row.assuredSize).toBeGreaterThan(row.simulationUpper);
    expect(row.assuredLower).toBeLessThanOrEqual(52);
    expect(row.assuredUpper).toBeGreaterThanOrEqual(52);
    expect(await solve(coins({ simulations: 600 }, mixed), { workers: 2 })).toEqual(result);
  });

  test("may never reach the target", async () => {
    const [row] = (await solve(coins({ simulations: 200 }, refits(0.5, 0.8, 0.5, 0.8)))).required;
    expect(row).toMatchObject({ draws: 4, assuredSize: null, assuredReason: expect.stringMatching(/does not reach/) });
  });

  test("can be switched off, which leaves power as it was", async () => {
    const settings = { sizes: [20], simulations: 50 };
    const [[without], [plain]] = [
      await solve(coins({ ...settings, assurance: false }, mixed)),
      await solve(coins(settings)),
    ].map(({ curve }) => curve);
    expect(without).not.toHaveProperty("assurance");
    expect([without.power, without.simulationSe]).toEqual([plain.power, plain.se]);
  });

  const whole = { calibration: { draws: [{ agents: [{ accuracy: 0.79 }] }, { agents: [{ accuracy: 0.81 }] }] } };
  test.each([
    ["an arm", { control: { "agents.0.accuracy": 0.5 } }, refits(0.79, 0.81), {}],
    ["a sweep", {}, { ...refits(0.79, 0.81), sweep: { "agents.0.accuracy": [0.5] } }, {}],
    ["an override", {}, refits(0.79, 0.81), { agents: [{ accuracy: 0.5 }] }],
    ["an override inside the draw", {}, whole, { "agents.0.accuracy": 0.5 }],
  ])("keeps what %s declares", async (_, settings, rest, set) => {
    const { curve } = await solve(coins({ sizes: [20], simulations: 200, ...settings }, rest), { set });
    expectShare(curve[0].assurance, 0.53085, 200);
  });
});

test("a pilot's error widens the smallest detectable effect", async () => {
  const solveFor = { path: "power.treatment.agents.0.accuracy", from: 0.5, to: 0.99, size: 50 };
  const draws = refits(...Array.from({ length: 20 }, (_, k) => (k % 2 ? 0.48 : 0.52)));
  const [row] = (await solve(coins({ solveFor, treatment: {}, simulations: 2000, assurance: false }, draws))).solved;
  // The control is known to ±0.043, and the treatment must lead it by much the same at either end.
  expect(row.upper - row.lower).toBeCloseTo(0.086, 1.2);
});

describe("solving along a path", () => {
  const along = (from, to, more = {}) => ({
    solveFor: { path: "power.treatment.agents.0.accuracy", from, to, size: 50, ...more },
  });

  test.each([
    [0.99, 0.76591],
    [0.01, 0.23409],
  ])("the smallest detectable effect, toward %d", async (to, exact) => {
    const { solved, required } = await solve(coins({ ...along(0.5, to), treatment: {} }));
    const [row] = solved;
    expect(row.upper - row.lower).toBeLessThan(0.04);
    expect(Math.abs(row.value - exact)).toBeLessThan(row.upper - row.lower);
    for (const [effect, value] of [
      [row.effect, row.value],
      [row.effectAtLower, row.lower],
      [row.effectAtUpper, row.upper],
    ]) {
      expect(Math.abs(effect - (value - 0.5))).toBeLessThan(4 * Math.sqrt(0.43 / 50 / 400));
    }
    expect(required[0]).toMatchObject({ size: 50, cost: 100 });
  });

  test("agents, in steps of two", async () => {
    // Powers are 0.66 with 7, 0.81 with 9 and 0.90 with 11.
    const solveFor = { path: "power.treatment.agents.0.count", from: 1, to: 999, step: 2, size: 60 };
    const [row] = (await solve(panel({ solveFor, target: 0.73 }))).solved;
    expect(row).toMatchObject({ value: 9, lower: 9, upper: 9, reason: null });
    expectShare(row.power, 0.808, 400);
  });

  test("without a size, the budget sets it", async () => {
    const [row] = (await solve(coins({ ...along(0.5, 0.99, { size: undefined }), budget: 60 }))).solved;
    expect(row.size).toBe(30);
    expect(Math.abs(row.value - 0.83334)).toBeLessThan(row.upper - row.lower);
  });

  test("says when nothing in range will do, or all of it", async () => {
    const none = await solve(coins({ ...along(0.5, 0.6), simulations: 100 }));
    expect(none.solved[0]).toMatchObject({
      value: null,
      effect: null,
      reason: expect.stringMatching(/^no .* reaches/),
    });
    expect(none.required[0].size).toBeNull();
    const [all] = (await solve(coins({ ...along(0.9, 0.95), simulations: 100 }))).solved;
    expect(all).toMatchObject({ value: 0.9, reason: expect.stringMatching(/where the range starts/) });
  });

  test.each([
    ["a smooth rise", (x) => normalCdf(x / 10 - 2), false, 10 * (2 + normalQuantile(0.8)), 1e-2],
    ["a jump", (x) => (x < 37.3 ? 0.1 : 0.99), false, 37.3, 1e-2],
    ["a hump", (x) => (x >= 8 && x < 30 ? 0.9 : 0.3), true, 8, 0],
  ])("finds %s, and runs most studies near it", async (_, curve, whole, exact, tolerance) => {
    const calls = [];
    const read = async (at, studies) => {
      calls.push({ at, studies });
      return { power: curve(at), studies, effect: at };
    };
    const { found, earliest, latest } = await solvePath(read, { span: 100, whole, target: 0.8, studies: 2000 });
    expect(Math.abs(found.at - exact)).toBeLessThanOrEqual(tolerance);
    expect(earliest.at <= exact && exact <= latest.at).toBe(true);
    const spent = calls.reduce((sum, { studies }) => sum + studies, 0);
    const near = calls.filter(({ at }) => Math.abs(at - exact) < 5).reduce((sum, { studies }) => sum + studies, 0);
    expect(near / spent).toBeGreaterThan(0.7);
  });
});

describe("the cheapest design", () => {
  // The exact costs are 1696, 882, 540 and 756 calls.
  const sweep = { "power.treatment.agents.0.count": [3, 5, 11, 41] };

  test("is found, and only it is described", async () => {
    const { designs, required } = await solve(
      panel({ solveFor: "cheapest", budget: 1200, simulations: 300 }, { sweep }),
    );
    expect(designs.map(({ status }) => status)).toEqual(["out of reach", "dearer", "cheapest", "dearer"]);
    expect(required).toMatchObject([{ cell: designs[2].cell, affordable: true, size: designs[2].size }]);
    expect(Math.abs(designs[2].cost - 540)).toBeLessThan(designs[2].costUpper - designs[2].costLower);
  });

  test("goes by money", async () => {
    const { designs } = await solve(
      coins({ solveFor: "cheapest", simulations: 100 }, { sweep: { "power.price": [3, 1] } }),
    );
    expect(designs.map(({ status }) => status)).toEqual(["dearer", "cheapest"]);
  });

  test("may be out of reach", async () => {
    const { designs, required, warnings } = await solve(
      panel({ solveFor: "cheapest", budget: 200, simulations: 100 }, { sweep }),
    );
    expect(new Set(designs.map(({ status }) => status))).toEqual(new Set(["out of reach"]));
    expect(required[0].affordable).toBe(false);
    expect(warnings[0].message).toMatch(/no design/);
  });
});

const path = (name, from, to, more = {}) => panel({ solveFor: { path: name, from, to, size: 20, ...more } });

test.each([
  [/power.budget: must be above 0/, coins({ budget: 0 })],
  [/calibration.draws: one draw/, coins({}, refits(0.5))],
  [/accuracy: must be below 1/, coins({}, refits(0.5, 1.5))],
  [/draws.0.power.alpha: is not fitted/, coins({}, { calibration: { draws: [{ "power.alpha": 0.1 }, {}] } })],
  [/solveFor.to: .*missing/, path("correlation", 0, undefined)],
  [/solveFor.to: must differ/, path("correlation", 0, 0)],
  [/solveFor.size: is missing/, path("correlation", 0, 1, { size: undefined })],
  [/solveFor.step: must be a whole/, path("agents.0.count", 1, 9, { step: 1.5 })],
  [/solveFor.path: .*unit is replicates/, path("rounds", 1, 9)],
  [/solveFor.path: .*no part of the design/, path("power.target", 0.5, 0.9)],
  [/solveFor.path: .*no agent has readings/, path("evidence.reliability", 0.6, 0.9)],
  [
    /solveFor.path: .*every arm sets it/,
    panel({ ...path("agents.0.count", 1, 9).power, control: { "agents.0.count": 1 } }),
  ],
  [/solveFor.path: .*swept too/, { ...path("correlation", 0, 1), sweep: { correlation: [0.2] } }],
  [/correlation: must be at most 1/, path("correlation", 0, 2)],
  [/power.solveFor: cheapest chooses among/, panel({ solveFor: "cheapest" })],
])("refuses %s", async (message, scenario) => {
  const error = await solve(scenario).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("the command takes a budget, and prints the solved value and assurance", () => {
  const solveFor = { path: "power.treatment.agents.0.accuracy", from: 0.5, to: 0.99 };
  const file = scratch({
    "s.json": JSON.stringify(coins({ solveFor, simulations: 50 }, refits(0.49, 0.51, 0.49, 0.51))),
  });
  const { status, stdout } = command("power", file("s.json"), "--budget", "60", "--workers", "1");
  expect(status).toBe(0);
  expect(stdout).toMatch(/\(treatment arm\) +0\.8\d+ +0\.\d+ to 0\.\d+/);
  expect(stdout).toMatch(/\n +60 +yes +30 /);
  expect(stdout).toMatch(/pilot refits/);
});
