import { existsSync, readFileSync } from "node:fs";
import { InputError, power, run } from "dissensus";
import { describe, expect, test } from "vitest";
import { command, pick, scratch } from "../support.js";

const solve = async (scenario, options = {}) => (await power(scenario, { workers: 1, ...options })).toJSON();

const coins = (settings = {}, [control, treatment] = [0.6, 0.7]) => ({
  power: {
    control: { "agents.0.accuracy": control },
    treatment: { "agents.0.accuracy": treatment },
    shares: "none",
    ...settings,
  },
});

const jury = (settings = {}, rest = {}) => ({
  agents: [{ count: 5, accuracy: 0.7 }],
  correlation: 0.3,
  power: { control: { "decision.protocol": "single" }, treatment: { "decision.protocol": "majority" }, ...settings },
  ...rest,
});

const quick = { sizes: [40], simulations: 100 };

function expectPowers(curve, exact) {
  expect(curve).toHaveLength(exact.length);
  curve.forEach(({ power: estimate, se }, k) => {
    expect(Math.abs(estimate - exact[k]), `${estimate} against ${exact[k]}`).toBeLessThan(4 * se);
  });
}

describe("against enumeration", () => {
  test("two proportions", async () => {
    const { curve, required, effect } = await solve(
      coins({ test: "proportions", sizes: [100, 300, 500], simulations: 5000 }),
    );
    expectPowers(curve, [0.3164, 0.73114, 0.91408]);
    expect(Math.abs(required[0].size - 356)).toBeLessThanOrEqual(21);
    expect(Math.abs(effect[0].estimate - 0.1)).toBeLessThan(4 * effect[0].se);
    expect(effect[0].se / Math.sqrt((0.24 + 0.21) / 500 / 5000)).toBeCloseTo(1, 1);
  });

  test("the solver, with every default", async () => {
    const { required, curve, warnings } = await solve(coins());
    expect(required[0]).toMatchObject({ test: "proportions", reason: null });
    expect(Math.abs(required[0].size - 356)).toBeLessThanOrEqual(21);
    expect(required[0].upper - required[0].lower).toBeLessThan(30);
    expect(curve.at(-1).lower).toBeGreaterThan(0.78);
    expect(warnings).toEqual([]);
  });

  test.each([
    ["answers", [0.26861, 0.74498]],
    ["items", [0.19526, 0.58284]],
  ])("McNemar when the arms share %s", async (shares, exact) => {
    const { curve, required, warnings } = await solve(jury({ shares, sizes: [100, 300], simulations: 4000 }));
    expectPowers(curve, exact);
    expect(required[0]).toMatchObject({ test: "mcnemar", size: null, lower: 301, upper: null });
    expect(warnings).toEqual([]);
  });

  test.each([[[0.5, 0.55]], [[0.55, 0.5]]])("wrong signs and exaggeration, accuracies %j", async (accuracies) => {
    const [point] = (await solve(coins({ sizes: [30], simulations: 10_000 }, accuracies))).curve;
    expectPowers([point], [0.06936]);
    const significant = point.power * point.simulations;
    expect(Math.abs(point.wrongSign - 0.1414)).toBeLessThan(4 * Math.sqrt((0.1414 * (1 - 0.1414)) / significant));
    // The true effect it divides by is itself known to 2.6%.
    expect(Math.abs(point.exaggeration / 6.078 - 1)).toBeLessThan(4 * 0.026);
  });
});

describe("each key matters", () => {
  test.each([
    ["items", 0.05],
    ["none", 0.2],
  ])("with no effect, t rejects at alpha (shares: %s, alpha %d)", async (shares, alpha) => {
    const settings = { control: {}, treatment: {}, outcome: "memberAccuracy", sizes: [40], simulations: 3000 };
    const { curve, required, warnings } = await solve(jury({ ...settings, shares, alpha }));
    expectPowers(curve, [alpha]);
    expect(curve[0]).toMatchObject({ wrongSign: null, exaggeration: null, reason: expect.stringMatching(/from 0/) });
    expect(required[0].test).toBe("t");
    expect(warnings[0].message).toMatch(/false-positive/);
  });

  test.each(["accuracy", "loss", "memberAccuracy", "consensus", "cost"])("%s is the metric of run", async (outcome) => {
    const world = {
      replicates: 20,
      tasks: { count: 40, options: 3, loss: "brier" },
      agents: [{ count: 4, abstain: 0.2, conformity: 1 }],
      discussion: { turns: 1 },
    };
    const { summary } = (await run(world, { workers: 1 })).toJSON();
    const settings = { outcome, treatment: { "agents.0.count": 5 }, sizes: [40] };
    const { effect } = await solve({ ...world, power: settings }, { replicates: 20 });
    expect(effect[0].control).toBeCloseTo(pick(summary, outcome).estimate, 10);
  });

  test("a sweep solves every cell, and a higher target takes more tasks", async () => {
    const { required } = await solve({
      ...coins({ simulations: 500 }, [0.5, 0.8]),
      sweep: { "power.target": [0.5, 0.95] },
    });
    expect(required.map(({ cell }) => cell)).toEqual([{ "power.target": 0.5 }, { "power.target": 0.95 }]);
    expect(required[0].upper).toBeLessThan(39);
    expect(required[1].lower).toBeGreaterThan(39);
  });

  test("no size up to maxSize", async () => {
    const [required] = (await solve(coins({ maxSize: 100 }))).required;
    expect(required).toMatchObject({ size: null, upper: null, reason: expect.stringMatching(/no size up to 100 /) });
  });

  test("a size's power does not depend on the other sizes asked for", async () => {
    const alone = await solve(jury(quick));
    const among = await solve(jury({ ...quick, sizes: [90, 40, 40, 7] }));
    expect(among.curve.map(({ size }) => size)).toEqual([7, 40, 90]);
    expect(among.curve[1].power).toBe(alone.curve[0].power);
  });

  test("a user's test gets its own key", async () => {
    const file = scratch({
      "test.mjs": `export default {
        kind: "test", name: "patient", params: (z) => ({ after: z.int().default(5) }),
        compile: ({ after }) => () => {
          let [rows, lead] = [0, 0];
          return {
            add([control, treatment]) { rows++; lead += treatment - control; },
            result: () => ({ estimate: lead / rows, p: rows >= after && lead > rows / 3 ? 0 : 1 }),
          };
        },
      };`,
    });
    const scenario = coins({ test: "patient", after: 77, simulations: 100 }, [0.1, 0.9]);
    expect((await solve(scenario, { modules: [file("test.mjs")] })).required[0].size).toBe(77);
  });
});

test("the solver's output is the same on any number of workers", async () => {
  const scenario = jury({ outcome: "loss", simulations: 700 }, { tasks: { loss: "brier" } });
  const shares = [];
  const alone = await solve(scenario, { onProgress: ({ share }) => shares.push(share) });
  expect(await solve(scenario, { workers: 3 })).toEqual(alone);
  expect(shares.every((share) => share > 0 && share <= 1)).toBe(true);
  expect(shares.at(-1)).toBe(1);
});

test.each([
  [/above 0.98/, coins(quick, [0.9, 0.995])],
  [/overstates/, coins({ ...quick, shares: "answers" })],
  [/ignores that/, jury({ ...quick, test: "proportions" })],
  [/oracle/, jury({ ...quick, treatment: { "decision.protocol": "bayes" } })],
])("warns %s", async (message, scenario) => {
  expect((await solve(scenario)).warnings).toContainEqual({ cell: {}, message: expect.stringMatching(message) });
});

test("on a random graph, a true null is rejected at alpha", async () => {
  // The judge follows its one neighbour, so a graph kept for a whole study would set the arm's accuracy.
  const { curve } = await solve({
    agents: [
      { name: "judge", accuracy: 0.55, conformity: 5 },
      { count: 1, accuracy: 0.95 },
      { count: 2, accuracy: 0.55 },
    ],
    topology: { kind: "sparse", degree: 1 },
    discussion: { turns: 1 },
    decision: { protocol: "single" },
    power: { test: "t", sizes: [60], simulations: 500 },
  });
  expectPowers(curve, [0.05]);
});

test("failed tests are counted, and reject nothing", async () => {
  const { curve, warnings } = await solve(jury({ ...quick, outcome: "cost", treatment: { "agents.0.count": 9 } }));
  expect(curve[0]).toMatchObject({ power: 0, failed: 100 });
  expect(warnings[0].message).toMatch(/could not be computed/);
});

const gamed = {
  rounds: 5,
  evidence: { readings: 1 },
  features: { style: {} },
  gates: { review: { weights: { style: 1 } } },
  adaptation: { strategy: "mimic" },
};

test.each([
  [/power: is missing/, {}],
  [/no effect to find/, { power: {} }],
  [/power.test: .*0 or 1/, jury({ outcome: "memberAccuracy", test: "mcnemar" })],
  [/power.test: .*0 or 1/, jury({ outcome: "loss", test: "proportions" }, { tasks: { loss: "log" } })],
  [/power.test: .*none in common/, coins({ test: "mcnemar" })],
  [/power.shares: .*tasks.options/, jury({ treatment: { "tasks.options": 4 } })],
  [/power.outcome: .*tasks.loss/, jury({ outcome: "loss", treatment: { "tasks.loss": "log" } })],
  [/rounds: .*independent/, jury({}, gamed)],
  [/power.treatment.seed: /, jury({ treatment: { seed: 2 } })],
  [/tasks.count: can have no effect/, jury({ control: { "tasks.count": 9 } })],
  [/replicates: can have no effect/, jury({}, { sweep: { replicates: [1, 2] } })],
  [/power.target: /, jury({ target: 0.04 })],
  [/power.maxSize: /, jury({ sizes: [10], maxSize: 20 })],
  [/power.sizes.0: /, jury({ sizes: [1] })],
  [/nearest known is "simulations"/, jury({ simulation: 100 })],
])("refuses %s", async (message, scenario) => {
  const error = await solve(scenario).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

describe("the command", () => {
  test("prints the size it stores", () => {
    const out = scratch()("out");
    const { status, stdout } = command(
      "power",
      "vote-or-single",
      "--replicates",
      "200",
      "--workers",
      "1",
      "--out",
      out,
    );
    expect(status).toBe(0);
    const [{ size, lower, upper }] = JSON.parse(readFileSync(`${out}/result.json`, "utf8")).required;
    expect(stdout).toMatch(new RegExp(` ${size} +${lower} to ${upper} +\\d+ +\\d+ +200\n`));
    expect(readFileSync(`${out}/curve.csv`, "utf8")).toMatch(/^size,power,se,lower,upper,/);
  });

  test("names the line of a test that does not fit, and leaves no folder", () => {
    const file = scratch({ "s.yaml": "power:\n  treatment: { agents.0.count: 3 }\n  shares: none\n  test: mcnemar\n" });
    const { status, stderr } = command("power", file("s.yaml"), "--out", file("out"));
    expect(status).toBe(2);
    expect(stderr).toMatch(/line 4: power.test: /);
    expect(existsSync(file("out"))).toBe(false);
  });
});
