import { expect, test } from "vitest";
import { uniformStream } from "../../src/kernel/stream.js";
import { latinHypercube } from "../../src/stats/latin-hypercube.js";
import { SOBOL_DIMENSIONS, sobol } from "../../src/stats/sobol.js";
import scipy from "../fixtures/sobol.json";

const upTo = (length) => Array.from({ length }, (_, k) => k);

test("Sobol's points are SciPy's, in every dimension", () => {
  const design = sobol(SOBOL_DIMENSIONS);
  for (const [point, coordinates] of Object.entries(scipy.points)) {
    expect(upTo(SOBOL_DIMENSIONS).map((k) => 65536 * design(Number(point), k))).toEqual(coordinates);
  }
});

test("scrambled, they move and keep their balance", () => {
  const design = sobol(SOBOL_DIMENSIONS, uniformStream(1, "test"));
  const filled = (boxOf) => new Set(upTo(64).map(boxOf)).size;
  for (const k of upTo(SOBOL_DIMENSIONS)) expect(filled((point) => Math.floor(64 * design(point, k)))).toBe(64);
  expect(filled((point) => [0, 1].map((k) => Math.floor(8 * design(point, k))).join())).toBe(64);
  expect(design(0, 0)).not.toBe(sobol(1, uniformStream(2, "test"))(0, 0));
});

test("a Latin hypercube fills every slice, in unrelated orders", () => {
  const design = latinHypercube(500, 2, uniformStream(1, "test"));
  const [first, second] = [0, 1].map((k) => upTo(500).map((point) => design(point, k)));
  for (const column of [first, second]) {
    expect(column.map((share) => Math.floor(500 * share)).sort((a, b) => a - b)).toEqual(upTo(500));
  }
  const correlation = first.reduce((sum, share, k) => sum + (12 * (share - 0.5) * (second[k] - 0.5)) / 500, 0);
  expect(Math.abs(correlation)).toBeLessThan(4 / Math.sqrt(500));
});
