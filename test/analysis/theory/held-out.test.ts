import { describe, expect, test } from "vitest";
import { heldOutGain } from "../../../dist/analysis/theory/held-out.js";
import { fitRidge } from "../../../dist/analysis/theory/ridge.js";
import { uniformStream } from "../../../dist/kernel/stream.js";
import { studentQuantile } from "../../../dist/stats/interval.js";
import { normalQuantile } from "../../../dist/stats/normal.js";

/** Systems with a standard normal rival x, theory's measure z and noise e. */
function population(count, profile, seed = 1) {
  const uniform = uniformStream(seed, "systems");
  const normal = () => normalQuantile(uniform());
  return Array.from({ length: count }, (_, k) => profile(normal(), normal(), normal(), k));
}

const plain = (x, z, outcome) => ({ rivals: [x], theory: [z], outcomes: [outcome] });

test("ridge agrees with the same model solved in its dual form by numpy", () => {
  const rows = Array.from({ length: 12 }, (_, k) => {
    const x = Math.sin(k);
    return Float64Array.of(x, Math.cos(2 * k), x * x, x + 0.8 * x * x + 0.4 * Math.sin(5 * k + 1));
  });
  const { predict, degreesOfFreedom } = fitRidge(rows, [2, 3]);
  expect(predict(Float64Array.of(0.5, -0.5, 0.25))).toBeCloseTo(0.94675083, 3);
  expect(degreesOfFreedom).toBeCloseTo(2.90964285, 2);
});

describe("the held-out gain", () => {
  test("centres on the true share, and each bound errs at most 5% of the time", () => {
    const effects = Array.from({ length: 150 }, (_, seed) =>
      heldOutGain(population(40, (x, z, e) => plain(x, z, Math.sqrt(6) * x + z + Math.sqrt(3) * e), seed)),
    );
    const mean = (read) => effects.reduce((sum, effect) => sum + read(effect), 0) / effects.length;
    const misses = (side) =>
      mean(({ estimate, se, degrees }) => +(side * (estimate - 0.1) > studentQuantile(0.95, degrees) * se));
    expect(Math.abs(mean(({ estimate }) => estimate) - 0.1)).toBeLessThan(0.015);
    expect(Math.max(misses(1), misses(-1))).toBeLessThanOrEqual(0.05);
  });

  test("gives the theory nothing for a curve in a rival", () => {
    const { estimate } = heldOutGain(population(200, (x, _, e) => plain(x, x * x, x * x + 0.3 * e)));
    expect(Math.abs(estimate)).toBeLessThan(0.01);
  });

  test("gives it nothing for one curve among many rivals, on few systems", () => {
    const present = Array.from({ length: 20 }, (_, seed) => {
      const others = population(36, (x, z, e) => [x, z, e, x * z * e, Math.sin(9 * x)], `others ${seed}`);
      const curved = (x, _, e, k) => ({ rivals: [x, ...others[k]], theory: [x * x], outcomes: [x * x + 0.2 * e] });
      const { estimate, se, degrees } = heldOutGain(population(36, curved, seed));
      return estimate - studentQuantile(0.95, degrees) * se > 0.05;
    });
    expect(present.filter(Boolean).length).toBeLessThanOrEqual(2);
  });

  test("gives it nothing for a rival's wild extrapolation", () => {
    const systems = population(400, (x, z, e, k) => ({
      ...(k % 2 ? plain(x + 10, z, e) : plain(x, z, x + e)),
      fold: String(k % 2),
    }));
    expect(heldOutGain(systems, "1").estimate).toBeLessThan(0);
  });

  test("is lost on held-out families if the slope turns between them", () => {
    const turning = (x, z, e, k) => plain(x, z, (k % 4 ? z : -z) + 0.1 * e);
    const byFamily = population(400, (x, z, e, k) => ({ ...turning(x, z, e, k), fold: k % 4 ? "a" : "b" }));
    const mixed = population(400, turning);
    const sum = (read) => mixed.reduce((total, { theory, outcomes }) => total + read(theory[0], outcomes[0]), 0);
    const squaredCorrelation = sum((z, y) => z * y) ** 2 / (sum((z) => z * z) * sum((_, y) => y * y));
    expect(heldOutGain(mixed).estimate).toBeCloseTo(squaredCorrelation, 1);
    expect(heldOutGain(byFamily).estimate).toBeLessThan(-2);
  });

  test("pools outcomes by their variance", () => {
    const systems = population(1000, (x, z, e) => ({ rivals: [x], theory: [z], outcomes: [z, Math.sqrt(3) * e] }));
    expect(heldOutGain(systems).estimate).toBeCloseTo(0.25, 1);
  });

  test("drops a system with no outcome, and keeps one that lacks a predictor", () => {
    const systems = population(40, (x, z, e) => plain(x, z, z + e));
    expect(heldOutGain([...systems, plain(1, 1, Number.NaN)])).toEqual(heldOutGain(systems));
    const average = systems.reduce((sum, { rivals }) => sum + rivals[0], 0) / systems.length;
    const [lacking, filled] = [Number.NaN, average].map((x) => heldOutGain([...systems, plain(x, 1, 1)]).estimate);
    expect(lacking).toBeCloseTo(filled, 10);
  });

  test("can be absent only among systems that are shown or known to differ", () => {
    const alike = Array.from({ length: 60 }, (_, seed) => population(40, plain, seed));
    expect(alike.filter((systems) => !heldOutGain(systems).barred?.absent).length).toBeLessThanOrEqual(0.05 * 60);
    expect(heldOutGain(alike[0], undefined, true).barred).toBeUndefined();
    expect(heldOutGain(population(200, (x, z, e) => plain(x, z, x + e))).barred).toBeUndefined();
  });

  test("is unknown on few systems or with no measure, and unsure when nothing varies", () => {
    expect(heldOutGain(population(7, plain)).estimate).toBeNaN();
    expect(heldOutGain(population(40, (x, _, e) => plain(x, Number.NaN, e))).estimate).toBeNaN();
    const flat = heldOutGain(population(10, (x, z) => plain(x, z, 0.3)));
    expect(flat.estimate).toBe(0);
    expect(flat.se).toBeGreaterThan(0.1);
  });
});
