import { expect, test } from "vitest";
import { binomialCdf, studentTwoSided } from "../../src/stats/tails.js";

// Values from SciPy, including the places where jstat's own distributions fail.
test.each([
  [3, 20, 0.0012884140014648438],
  [950, 2000, 0.013412073120140273],
  [700, 2000, 8.146748513801326e-42],
  [499_000, 1_000_000, 0.0228041499326948],
  [20, 20, 1],
])("P(X ≤ %d) in %d fair trials", (successes, trials, expected) => {
  expect(binomialCdf(successes, trials, 0.5) / expected).toBeCloseTo(1, 5);
});

test("no success in eight trials of chance 0.8", () => {
  expect(binomialCdf(0, 8, 0.8) / 0.2 ** 8).toBeCloseTo(1, 6);
});

test.each([
  [2.1, 3.7, 0.10926470508222474],
  [-1.96, 2e6, 0.049995928940828764],
  [0.001, 2e5, 0.9992021165695335],
  [12, 40, 7.82417130425598e-15],
])("both tails of t = %d on %d degrees", (t, degrees, expected) => {
  expect(studentTwoSided(t, degrees) / expected).toBeCloseTo(1, 5);
});
