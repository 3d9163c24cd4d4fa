import { expect, test } from "vitest";
import { estimateAll } from "../../../src/analysis/inference/monte-carlo.ts";
import { signalStrength } from "../../../src/engine/ability.ts";
import { normalCdf, normalExpectation } from "../../../src/stats/normal.ts";
import { sample } from "../../engine/drive.ts";
import { sum } from "../../engine/theory.ts";
import { expectCoverage, expectNear, simulate } from "../../support.ts";

const measures = ["errors"];

/** D_R when every pair's residuals correlate by r. */
function equicorrelated(agents, r) {
  const shares = [1 + (agents - 1) * r, ...Array(agents - 1).fill(1 - r)].map((value) => value / agents);
  return Math.expm1(-sum(shares, (p) => p * Math.log(p))) / (agents - 1);
}

/** The correlation of being right given difficulty, on two options, by quadrature. */
function residualCorrelation(accuracy, latent, difficultySd) {
  const over = (f) =>
    normalExpectation((z) => f((signalStrength(accuracy, 2, difficultySd) * Math.exp(-difficultySd * z)) / Math.SQRT2));
  const both = (cut) => normalExpectation((z) => normalCdf((cut + Math.sqrt(latent) * z) / Math.sqrt(1 - latent)) ** 2);
  return over((cut) => both(cut) - normalCdf(cut) ** 2) / over((cut) => normalCdf(cut) * normalCdf(-cut));
}

test("the spectrum of an equicorrelation matrix", async () => {
  const agents = [{ count: 6, accuracy: 0.7 }];
  const row = await simulate({ replicates: 50, tasks: { count: 4000 }, agents, correlation: 0.4, measures });
  expectNear(row("residualDiversity", { difficulty: "none" }), 0.861995);
});

test.each([
  [0.4, 1],
  [0.8, 2],
])(
  "outside difficulty leaves the common error in: correlation %f, difficultySd %f",
  async (correlation, difficultySd) => {
    const row = await sample({ tasks: { difficultySd }, agents: [{ count: 6 }], correlation, measures }, 100_000);
    const expected = equicorrelated(6, residualCorrelation(0.7, correlation, difficultySd));
    expectNear(row("residualDiversity", { difficulty: "simulator" }), expected);
  },
);

const SPECIALISTS = [
  { name: "a", count: 5, accuracy: { law: 0.95, art: 0.55 } },
  { name: "b", count: 5, accuracy: { law: 0.8, art: 0.3 } },
];

test.each([
  ["difficulty", { difficultySd: 1 }, [{ count: 10 }]],
  ["the widest difficulty", { difficultySd: 3, options: 10 }, [{ count: 10, accuracy: 0.9 }]],
  ["domains", { domains: ["law", "art"] }, SPECIALISTS],
  ["domains and difficulty", { domains: ["law", "art"], difficultySd: 2 }, SPECIALISTS],
])("independent agents give 1, though %s makes their errors correlate", async (_, tasks, agents) => {
  const row = await sample({ tasks, agents, measures });
  expect(equicorrelated(10, row("errorCorrelation").estimate), "without conditioning").toBeLessThan(0.99);
  expect(row("residualDiversity").estimate).toBeGreaterThan(0.999);
});

test("clones give 0", async () => {
  const row = await sample({ tasks: { difficultySd: 1 }, agents: [{ count: 5 }], correlation: 1, measures }, 1000);
  expect(row("residualDiversity").estimate).toBeCloseTo(0, 9);
});

test.each([
  [0, 0, 0.81, 300],
  [0, 1, 0.77, 300],
  // This interval covers about 93% of the time (docs/methods/measures.md), which is close to the least that passes.
  [0.4, 0, 0.59, 1000],
])("20 agents on 50 tasks, at correlation %f and difficultySd %f", async (correlation, difficultySd, plugIn, seeds) => {
  const truth = equicorrelated(20, residualCorrelation(0.7, correlation, difficultySd));
  const scenario = {
    replicates: 1,
    tasks: { count: 50, difficultySd },
    agents: [{ count: 20 }],
    correlation,
    measures,
  };
  const runs = [];
  for (let seed = 1; seed <= seeds; seed++) runs.push(await simulate({ ...scenario, seed }));
  const mean = (metric, of) => sum(runs, (row) => of(row(metric))) / runs.length;
  const bias = mean("residualDiversity", ({ estimate }) => estimate - truth);
  const spread = Math.sqrt(mean("residualDiversity", ({ estimate }) => (estimate - truth - bias) ** 2));
  expect(Math.abs(bias)).toBeLessThan((4 * spread) / Math.sqrt(seeds));
  expect(Math.abs(mean("residualDiversityPlugIn", ({ estimate }) => estimate) - plugIn)).toBeLessThan(0.03);
  const intervals = runs.map((row) => row("residualDiversity"));
  expectCoverage(
    sum(intervals, ({ lower, upper }) => +(lower <= truth + 1e-9 && truth - 1e-9 <= upper)),
    seeds,
  );
});

test("the correction turns a variance over n into one over n − 1, and takes groups of unequal sizes", () => {
  const values = [3, 1, 4, 1, 5, 9, 2, 6];
  const blocks = values.map((x) => Float64Array.of(1, x, x * x));
  const variance = {
    metric: "variance",
    range: [0, 99],
    degreesOfFreedom: ([n]) => n,
    value: ([n, x, xx]) => xx / n - (x / n) ** 2,
  };
  const [{ estimate, uncorrected }] = estimateAll([variance], blocks);
  expect(estimate).toBeCloseTo((uncorrected * 8) / 7, 12);
  const [pooled] = estimateAll([{ ...variance, groups: 3, value: ([n]) => 5 + 7 / n }], blocks);
  expect(pooled.estimate).toBeCloseTo(5, 12);
});

test.each([
  [[{}], 100, /only one agent/],
  [[{ count: 201 }], 300, /at most 200 agents/],
  [[{ count: 20 }], 15, /20 agents need at least 6 more tasks/],
  [[{ count: 2 }, { name: "mute", abstain: 1 }], 100, /mute has no residual/],
])("what cannot be given is null with a reason: %j on %i tasks", async (agents, count, reason) => {
  const row = await simulate({ replicates: 1, tasks: { count }, agents, measures });
  for (const metric of ["residualDiversity", "residualDiversityPlugIn"]) {
    expect(row(metric)).toMatchObject({ estimate: null, reason: expect.stringMatching(reason) });
  }
});

test("the estimate for independent agents is not cut off at 1", async () => {
  const estimates = [];
  for (let seed = 1; seed <= 20; seed++) {
    const scenario = { seed, replicates: 1, tasks: { count: 50 }, agents: [{ count: 20 }], measures: ["errors"] };
    estimates.push((await simulate(scenario))("residualDiversity").estimate);
  }
  expect(estimates.filter((estimate) => estimate > 1).length).toBeGreaterThan(4);
});
