import { run } from "dissensus";
import { expect, test } from "vitest";
import { expandSweep } from "../../src/scenario/sweep.js";
import { scratch } from "../support.ts";

function cellsOf(section) {
  const sweep = expandSweep(section);
  return Array.from({ length: sweep.count }, (_, index) => sweep.at(index));
}

test("paired lists move together, and cross with the other axes", () => {
  const joined = (section) => cellsOf(section).map((cell) => Object.values(cell).join(""));
  const paired = { a: [1, 2], b: { from: 5, to: 6, step: 1 } };
  expect(joined({ paired, c: ["x", "y"] })).toEqual(["15x", "15y", "26x", "26y"]);
  expect(joined({ paired: [paired, { c: ["x", "y"], d: [0, 9] }] })).toEqual(["15x0", "15y9", "26x0", "26y9"]);
});

test.each(["latin", "sobol"])("a %s design spreads evenly over every kind of range, by its seed", (kind) => {
  const over = {
    plain: { from: -1, to: 3 },
    narrow: { from: 1000, to: 1000.001 },
    log: { from: 0.01, to: 100, scale: "log" },
    whole: { from: 2, to: 5, whole: true },
    wholeLog: { from: 1, to: 15, whole: true, scale: "log" },
    list: ["a", "b", "c", "d"],
  };
  const cells = cellsOf({ [kind]: { points: 64, over } });
  const quarters = {
    plain: (x) => Math.floor(x + 1),
    narrow: (x) => Math.floor((x - 1000) * 4000),
    log: (x) => Math.floor(Math.log10(x) + 2),
    whole: (x) => x - 2,
    wholeLog: (x) => Math.floor(Math.log2(x)),
    list: (x) => "abcd".indexOf(x),
  };
  for (const [path, quarterOf] of Object.entries(quarters)) {
    const counts = [0, 1, 2, 3].map((k) => cells.filter((cell) => quarterOf(cell[path]) === k).length);
    expect(counts, path).toEqual([16, 16, 16, 16]);
  }
  expect(cellsOf({ [kind]: { points: 64, over, seed: 2 } })).not.toEqual(cells);
  const crossed = cellsOf({ grid: [0, 1], [kind]: { points: 64, over } });
  expect(crossed).toEqual([0, 1].flatMap((grid) => cells.map((cell) => ({ grid, ...cell }))));
});

const OVER = "over: { agents.0.accuracy: { from: 0.6, to: 0.9 } }";
const TWO = "sweep: { agents.0.count: [1, 3] }";

test.each([
  ["sweep:\n  paired:\n    seed: [1, 2]\n    rounds: [1, 2, 3]", /line 4: .*rounds: has 3 values, and seed has 2/],
  ["sweep:\n  seed: [1, 2]\n  paired: { seed: [1, 2] }", /line 3: .*seed is swept twice/],
  ["sweep:\n  latin: { points: 4, over: {} }", /line 2: .*takes 1 to 40 paths/],
  [`sweep:\n  sobol: { pionts: 4, ${OVER} }`, /line 2: .*nearest known is "points"/],
  ["sweep:\n  latin:\n    points: 4\n    over:\n      budget: { from: 0, to: 1, scale: log }", /line 5: .*above 0/],
  ["sweep:\n  latin: { points: 4, over: { budget: { from: 2, to: 1 } } }", /must be above from/],
  ["sweep:\n  latin: { points: 4, over: { rounds: { from: 1, to: 2.5, whole: true } } }", /to: must be a whole/],
  ["sweep:\n  latin: { points: 4, over: { rounds: { from: 1, to: 9 } } }", /rounds: must be a whole number/],
  ["sweep:\n  sobol: { points: 4, over: { evidence.overlap: [0, 1] } }", /can have no effect/],
  [`sweep:\n  sensitivity: { points: 100, ${OVER} }`, /line 2: .*power of 2/],
  [`sweep:\n  sensitivity: { points: 64, metric: acuracy, ${OVER} }`, /sensitivity.metric: .*known is "accuracy"/],
  [`${TWO}\ncontrast: { against: { agents.0.cont: 1 } }`, /not swept; the nearest known is "agents.0.count"/],
  [`${TWO}\ncontrast: { against: { agents.0.count: 2 } }`, /count = 2 nowhere/],
  ["sweep: { replicates: [5, 6] }\ncontrast: { against: { replicates: 5 } }", /6 replicates and cell 0 on 5/],
  ["seed: 1\nprecision: { se: 0.1, halfWidth: 0.1 }", /line 2: precision: takes one of/],
  ["replicates: 5\nprecision: { se: 0.1 }", /line 1: replicates: .*at least 20/],
  ["precision: { se: 0.1, maxReplicates: 50 }", /at least replicates, 100/],
  ["precision: { se: 0.1, of: contrasts }", /no contrast section/],
  ["precision: { se: 0.1, round: 1 }", /rounds are 0 to 0/],
  ["precision: { se: 0.1, agent: nobody }", /must pick one row/],
  ["precision: { se: 0.1 }\nsweep: { precision.se: [0.1, 0.2] }", /cannot be swept/],
])("%j is refused", async (text, message) => {
  await expect(run(scratch({ "s.yaml": text })("s.yaml"), { workers: 1 })).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});
