import { judge } from "dissensus";
import { expect, test } from "vitest";
import { barring, jackknifeEffect, reliabilityEffect, turned } from "../../../dist/analysis/theory/effects.js";
import { faultInRates, quickStudies } from "../../../dist/analysis/theory/rates.js";
import { uniformStream } from "../../../dist/kernel/stream.js";
import { normalQuantile } from "../../../dist/stats/normal.js";

/** Each clause is given as its z statistics against the margin, one per domain. */
function verdict(join, clauses, variation = {}) {
  const domainsOf = (zs) =>
    zs.map((z, k) => ({ domain: `${k}`, estimate: 1 + z, se: 1, degrees: Number.POSITIVE_INFINITY }));
  return judge({
    join,
    alpha: 0.05,
    replications: 2,
    clauses: clauses.map((zs) => ({ margin: 1, ...variation, domains: domainsOf(zs) })),
  });
}

const [dead, alive, open] = [
  [-9, -9],
  [9, 9],
  [0, 0],
];

test.each([
  ["and", [dead, dead], "triggered"],
  ["and", [dead, open], "inconclusive"],
  ["and", [dead, alive], "survived"],
  ["or", [dead, alive], "triggered"],
  ["or", [alive, open], "inconclusive"],
  ["or", [alive, alive], "survived"],
  ["and", [[-9]], "inconclusive"],
  ["and", [[9]], "inconclusive"],
  ["and", [[-9, 0]], "inconclusive"],
  ["and", [[-9, Number.NaN]], "inconclusive"],
  ["and", [[-9, 9, 9]], "survived"],
  // z is 1.645 at α, and 1.96 at α/2.
  ["and", [[-1.7, -1.7, -1.7]], "triggered"],
  ["and", [[1.7, 1.7]], "survived"],
  ["and", [[1.9, 1.9, 0]], "inconclusive"],
  ["and", [[1.9, 1.9], open], "inconclusive"],
  ["or", [[-1.9, -1.9], open], "inconclusive"],
])("%s of %j is %s", (join, clauses, expected) => {
  expect(verdict(join, clauses)).toBe(expected);
});

test("dead on any two, and alive on one, have their levels adjusted", () => {
  expect([-2, -1.9].map((z) => verdict("and", [[z, z, 9]], { deadOn: "any-two" }))).toEqual([
    "triggered",
    "inconclusive",
  ]);
  expect([2, 1.9].map((z) => verdict("and", [[z, -9]], { aliveOn: "one" }))).toEqual(["survived", "inconclusive"]);
});

// The worst cases: all that is not at the margin is as far toward the false verdict as can be.
test.each([
  ["and", "triggered", (z) => [[z(), -9], dead], {}],
  [
    "and",
    "survived",
    (z) => [
      [z(), z(), 9],
      [z(), z(), 9],
    ],
    {},
  ],
  [
    "or",
    "triggered",
    (z) => [
      [z(), -9],
      [z(), -9],
    ],
    {},
  ],
  ["or", "survived", (z) => [[z(), 9], alive], {}],
  ["and", "triggered", (z) => [[z(), z(), z(), -9]], { deadOn: "any-two" }],
  ["and", "survived", (z) => [[z(), z(), z()]], { aliveOn: "one" }],
])("at the margin, %s is falsely %s in α of studies", (join, mistake, draw, variation) => {
  const uniform = uniformStream(1, "judge");
  const studies = 5000;
  const verdicts = Array.from({ length: studies }, () =>
    verdict(
      join,
      draw(() => normalQuantile(uniform())),
      variation,
    ),
  );
  const rate = verdicts.filter((given) => given === mistake).length / studies;
  expect(Math.abs(rate - 0.05)).toBeLessThan(4 * Math.sqrt((0.05 * 0.95) / studies));
});

test("rates fail only beyond what luck allows the whole suite", () => {
  const fault = (right, wrong, rest) =>
    faultInRates(
      [...Array(right).fill("survived"), ...Array(wrong).fill("triggered"), ...Array(rest).fill("inconclusive")],
      "survived",
      0.05,
      50,
    );
  // Binomial tails at 100 studies, against 10⁻⁵: P(right ≤ 61) = 9.7e-6, P(≤ 62) = 2.5e-5; P(wrong ≥ 17) = 9.4e-6, P(≥ 16) = 3.7e-5.
  expect([fault(62, 0, 38), fault(84, 16, 0)]).toEqual([undefined, undefined]);
  expect(fault(61, 0, 39)).toMatch(/too seldom/);
  expect(fault(83, 17, 0)).toMatch(/too often/);
  expect(quickStudies(50)).toBe(10);
});

test("the jackknife removes the bias of a plug-in variance", () => {
  const variance = (rows) =>
    rows.reduce((sum, x) => sum + x * x, 0) / rows.length - (rows.reduce((sum, x) => sum + x, 0) / rows.length) ** 2;
  expect(jackknifeEffect([1, 2, 3, 6], variance).estimate).toBeCloseTo(14 / 3, 12);
});

test("a reliability at its margin is found present, or absent, in about α of studies", () => {
  const uniform = uniformStream(1, "retest");
  const normal = () => normalQuantile(uniform());
  const studies = 2000;
  const findings = Array.from({ length: studies }, () => {
    const pairs = Array.from({ length: 20 }, normal).map((system) => [system + normal(), system + normal()]);
    const clauses = [{ margin: 0.5, correlation: true, domains: [reliabilityEffect(pairs, 0)] }];
    return judge({ join: "and", alpha: 0.05, replications: 1, clauses });
  });
  for (const mistake of ["survived", "triggered"]) {
    expect(findings.filter((given) => given === mistake).length / studies).toBeLessThan(
      0.05 + 3 * Math.sqrt((0.05 * 0.95) / studies),
    );
  }
});

test("a barred finding is open, the other is not, and turning an effect swaps them", () => {
  const ruling = (effect) =>
    judge({ join: "and", alpha: 0.05, replications: 1, clauses: [{ margin: 0, domains: [effect] }] });
  const high = { estimate: 9, se: 1, degrees: 30 };
  const effects = ["present", "absent"].map((finding) => barring(high, finding, "why"));
  expect(effects.map(ruling)).toEqual(["inconclusive", "survived"]);
  expect(effects.map(turned).map(ruling)).toEqual(["inconclusive", "triggered"]);
});
