import { power } from "dissensus";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exactPowerOf } from "../../dist/analysis/inference/power/exact.js";
import { addRow, ControlledMeans, emptyRowSums } from "../../dist/analysis/inference/power/row-sums.js";
import { mcnemar, proportions } from "../../dist/analysis/inference/tests/two-shares.js";
import { expectCoverage, scratch } from "../support.js";

const solve = async (scenario, options = {}) => (await power(scenario, { workers: 1, ...options })).toJSON();
const ROWS = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];

/** Runs the real test on every study of `size` rows that there can be. */
function enumerated(extension, weights, size, alpha) {
  const start = extension.compile({}, { weights: [-1, 1], samples: [0, 0], binary: true });
  const tails = [0, 1].map(() => ({ chance: 0, magnitude: 0 }));
  const factorial = (count) => (count < 2 ? 1 : count * factorial(count - 1));
  const visit = (counts) => {
    const left = size - counts.reduce((a, b) => a + b, 0);
    if (counts.length < 3) return Array.from({ length: left + 1 }, (_, count) => visit([...counts, count]));
    const [all, analysis] = [[...counts, left], start()];
    for (const [k, count] of all.entries()) for (let row = 0; row < count; row++) analysis.add(ROWS[k]);
    const { estimate, p } = analysis.result();
    const chance = all.reduce(
      (product, count, k) => (product * weights[k] ** count) / factorial(count),
      factorial(size),
    );
    tails[+(estimate > 0)].chance += p <= alpha ? chance : 0;
    tails[+(estimate > 0)].magnitude += p <= alpha ? chance * Math.abs(estimate) : 0;
  };
  visit([]);
  return tails;
}

test.each([mcnemar, proportions])(
  "the exact power of $name is that of running it on every possible study",
  (extension) => {
    const share = fc.constantFrom(0, 0.05, 0.3, 0.5, 0.8, 1);
    const property = fc.property(
      share,
      share,
      share,
      fc.integer({ min: 2, max: 22 }),
      fc.constantFrom(0.01, 0.05, 0.2),
      (a, b, c, size, alpha) => {
        // Under `proportions` the arms are independent.
        const [ifWrong, ifRight] = [b, extension === mcnemar ? c : b];
        const weights = [(1 - a) * (1 - ifWrong), (1 - a) * ifWrong, a * (1 - ifRight), a * ifRight];
        const found = exactPowerOf(extension.name, false)({ rows: ROWS, weights, cost: 0 }, alpha)(size);
        const close = ({ chance, magnitude }) => ({
          chance: expect.closeTo(chance, 8),
          magnitude: expect.closeTo(magnitude, 8),
        });
        expect(found).toEqual(enumerated(extension, weights, size, alpha).map(close));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  },
);

test("a control variate takes out the luck that it explains, and no more", () => {
  // y = 2 + 3x + e, where x has a true mean of 0 and a mean of 0.5 here, and e is ±1.
  const sums = emptyRowSums(2);
  for (let row = 0; row < 400; row++)
    addRow(sums, Float64Array.of(2 + 3 * (row % 2) + (row % 4 < 2 ? 1 : -1), row % 2));
  const controlled = new ControlledMeans(sums, 1);
  expect([controlled.means[0], controlled.errorOf([[0, 1]])]).toEqual([expect.closeTo(2, 9), expect.closeTo(0.05, 9)]);
});

describe("a size from one pool has the target power in fresh studies", () => {
  const arms = { control: { "decision.protocol": "single" }, treatment: { "decision.protocol": "majority" } };
  const agents = [
    { accuracy: { a: 0.7, b: 0.5 }, abstain: 0.1 },
    { count: 6, accuracy: 0.65 },
  ];
  const world = { tasks: { options: 3, difficultySd: 0.7, domains: { a: 3, b: 1 } }, agents, correlation: 0.2 };
  const costly = { tasks: { options: 10 }, agents: [{ count: 25, accuracy: 0.4 }], correlation: 0.3 };
  const fewer = { treatment: { "agents.0.count": 21, correlation: 0.1 } };
  test.each([
    ["McNemar's test", { ...world, power: arms }],
    ["the same answers, one-sided", { ...world, power: { ...arms, shares: "answers", direction: "greater" } }],
    ["unequal arms apart", { ...world, power: { ...arms, shares: "none", allocation: { treatment: 2 } } }],
    [
      "readings, which leave no control variate",
      { ...world, evidence: { readings: 1, reliability: 0.5 }, power: arms },
    ],
    [
      "a t test on a real outcome, resampled",
      { ...costly, tasks: { options: 10, loss: "brier" }, power: { ...fewer, outcome: "loss" } },
    ],
  ])("%s", async (_, scenario) => {
    const pooled = await solve(scenario, { replicates: 1500 });
    const [{ size }] = pooled.required;
    const fresh = await solve(scenario, { replicates: 1500, set: { "power.sizes": [size] } });
    // Each side has the error of 1,500 studies.
    expect(Math.abs(fresh.curve[0].power - 0.8)).toBeLessThan(4 * Math.sqrt((2 * 0.16) / 1500));
    const [one, other] = [pooled.effect[0], fresh.effect[0]];
    expect(Math.abs(one.estimate - other.estimate)).toBeLessThan(4 * Math.hypot(one.se, other.se));
  });
});

test("the intervals of a size and an effect carry the pool's error", async () => {
  // A vote of three independent agents at 0.7 has 0.784, and by enumeration McNemar's test then needs 448 tasks.
  const agents = [{ count: 3, accuracy: 0.7 }];
  const scenario = {
    tasks: { options: 2 },
    agents,
    correlation: 0,
    power: { control: { "decision.protocol": "single" }, simulations: 100 },
  };
  const held = [0, 0];
  for (let seed = 1; seed <= 60; seed++) {
    const { required, effect } = await solve(scenario, { seed });
    held[0] += Number(required[0].lower <= 448 && 448 <= required[0].upper);
    held[1] += Number(effect[0].lower <= 0.084 && 0.084 <= effect[0].upper);
  }
  for (const count of held) expectCoverage(count, 60);
});

test("an agent alone gives the same studies whether or not the others are played", async () => {
  const scenario = (also) => ({
    tasks: { options: 5, difficultySd: 0.5, correlationSd: 1 },
    agents: [{ count: 0 }, { count: 2, family: "a", abstain: 0.1, price: 3 }, { count: 3, family: "b" }],
    correlation: { within: 0.6, between: 0.2 },
    power: { control: { "decision.protocol": "single" }, sizes: [200], simulations: 20, also },
  });
  // Consensus is a matter of all the agents, so they are all played for it.
  const [lean, whole] = [await solve(scenario([])), await solve(scenario([{ outcome: "consensus", test: "t" }]))];
  expect(lean.arms).toEqual(whole.arms.map((arm, k) => ({ ...arm, size: lean.arms[k].size })));
});

test("the interval of an assured size covers the truth when the refits agree", async () => {
  // Every refit is the vote of three above, so assurance is its power, and the draws differ by simulation alone.
  const scenario = {
    agents: [{ count: 3, accuracy: 0.7 }],
    calibration: { draws: Array.from({ length: 20 }, (_, k) => ({ "agents.0.accuracy": 0.7 + k * 1e-6 })) },
    power: { control: { "decision.protocol": "single" }, simulations: 500 },
  };
  let held = 0;
  for (let seed = 1; seed <= 10; seed++) {
    const [{ assuredLower, assuredUpper }] = (await solve(scenario, { seed })).required;
    held += Number(assuredLower <= 448 && 448 <= (assuredUpper ?? Number.POSITIVE_INFINITY));
  }
  expectCoverage(held, 10);
});

test("arms that tie on a row of the pool still tie in the studies drawn from it", async () => {
  // The arms differ on about one task in eighty, so many short studies have no difference at all.
  const { curve, warnings } = await solve({
    tasks: { options: 10 },
    agents: [{ count: 25, accuracy: 0.4 }],
    power: {
      treatment: { "agents.0.accuracy": 0.4005 },
      shares: "answers",
      outcome: "memberAccuracy",
      simulations: 200,
    },
  });
  expect(curve.map(({ failed }) => failed)).toEqual(curve.map(() => 0));
  expect(warnings.filter(({ message }) => message.includes("could not be computed"))).toEqual([]);
});

test("tasks without an outcome add nothing to the power for a declared effect", async () => {
  // The outcome is defined only when the first of two options is the truth, which is on half the tasks.
  const value = "({ truth, answer }) => (truth === 0 ? +(answer === truth) : NaN)";
  const outcome = `{ kind: "outcome", name: "half", compile: () => ({ scale: "binary", value: ${value} }) }`;
  const modules = [scratch({ "half.mjs": `export default ${outcome};` })("half.mjs")];
  const powerOf = async (outcome, size) => {
    const settings = { outcome, shares: "none", effect: 0.2, sizes: [size], simulations: 1000 };
    return solve({ agents: [{ accuracy: 0.6 }], power: settings }, { modules });
  };
  const [gappy, whole] = [await powerOf("half", 100), await powerOf("accuracy", 50)];
  expect(Math.abs(gappy.curve[0].power - whole.curve[0].power)).toBeLessThan(4 * Math.sqrt(0.25 / 1000));
  expect(gappy.warnings.some(({ message }) => message.includes("left out of a test"))).toBe(true);
});

test("the curve of a few studies ends near the required size", async () => {
  const settings = { treatment: { "agents.0.accuracy": 0.75 }, shares: "none", simulations: 40 };
  const { curve, required } = await solve({ agents: [{ accuracy: 0.5 }], power: settings });
  expect(curve.at(-1).size).toBeLessThan(4 * required[0].size);
});

test("a null world's pool grows with the studies that it is said to be worth", async () => {
  // Readings at chance leave no control variate, and two arms apart at 0.5 give a row's contrast the variance 0.5.
  const { nullWorld } = await solve({
    agents: [{ accuracy: 0.5 }],
    evidence: { readings: 1, reliability: 0.5 },
    power: { treatment: { "agents.0.accuracy": 0.75 }, shares: "none", simulations: 130 },
  });
  const [{ simulations, size, se }] = nullWorld;
  expect(simulations).toBeGreaterThan(130);
  // A rate of 0.05 from so many studies has the error that a pool of 0.14 of their rows gives it.
  expect(0.5 / se ** 2).toBeGreaterThan(0.14 * simulations * size);
});

describe("with a declared effect and rare errors", () => {
  const coins = (accuracy, settings) => ({
    agents: [{ accuracy }],
    power: { control: { "decision.protocol": "single" }, shares: "none", ...settings },
  });

  test("the size is that of the world which has the effect", async () => {
    const declared = (await solve(coins(0.99, { effect: 0.005 }), { seed: 8 })).required[0];
    const written = (await solve(coins(0.99, { treatment: { "agents.0.accuracy": 0.995 } }))).required[0];
    expect(Math.abs(declared.size / written.size - 1)).toBeLessThan(0.005);
  });

  test("the arms differ by it", async () => {
    const { arms } = await solve(coins(0.9999, { effect: 0.00008, shares: "items" }), { replicates: 10 });
    expect(arms.map(({ mean }) => mean)).toEqual([expect.closeTo(0.9999, 6), expect.closeTo(0.99998, 6)]);
  });
});

test("an exact test never seems to exceed its α, however small the pool", async () => {
  const arms = { control: { "decision.protocol": "single" }, shares: "answers" };
  const { nullWorld } = await solve({ agents: [{ count: 2 }], power: arms }, { seed: 2 });
  expect(nullWorld[0].rate).toBeLessThanOrEqual(0.05);
});
