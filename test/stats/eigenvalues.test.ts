import fc from "fast-check";
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { symmetricEigenvalues } from "../../src/stats/eigenvalues.ts";

test("eigenvalues agree with ml-matrix's, on sparse and singular matrices too", () => {
  const entry = fc.oneof(
    fc.constantFrom(0, 0, 1),
    fc.integer({ min: -1000, max: 1000 }).map((k) => k / 1000),
  );
  const lower = fc
    .integer({ min: 1, max: 14 })
    .chain((size) =>
      fc.tuple(...Array.from({ length: size }, (_, k) => fc.array(entry, { minLength: k + 1, maxLength: k + 1 }))),
    );
  const agrees = (rows) => {
    const whole = new Matrix(rows.map((_, i) => rows.map((_, j) => rows[Math.max(i, j)][Math.min(i, j)])));
    const expected = new EigenvalueDecomposition(whole).realEigenvalues;
    const found = symmetricEigenvalues(rows.map((row) => Float64Array.from(row))).sort();
    expect([...found]).toEqual(expected.map((value) => expect.closeTo(value, 10)));
  };
  fc.assert(fc.property(lower, agrees), { seed: 1, numRuns: 300 });
});

test.each([0, 0.3, 1])("150 variables that all correlate by %f", (r) => {
  const rows = Array.from({ length: 150 }, (_, k) => new Float64Array(k + 1).fill(r).fill(1, k));
  const expected = [...Array(149).fill(1 - r), 1 + 149 * r];
  expect([...symmetricEigenvalues(rows).sort()]).toEqual(expected.map((value) => expect.closeTo(value, 9)));
});
