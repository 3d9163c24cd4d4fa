import jStat from "jstat";
import { expect, test } from "vitest";
import { BUILT_IN_TESTS } from "../../dist/analysis/inference/tests/built-in.js";
import { scratch } from "../support.js";
import { sectionOf, shell, VOTE, written } from "./prereg-support.js";

const planned = async (power, world = {}, options = {}) =>
  (await written({ agents: VOTE.agents, ...world, power: { sizes: [12], ...power } }, { replicates: 10, ...options }))
    .markdown;

/** Fills the table under the columns that the text lists, and runs the commands of a section as a shell would. */
function analysed(markdown, rows, section = "Statistical models") {
  const layout = sectionOf(markdown, "Measured variables");
  const columns = [...layout.matchAll(/^\| `(.*?)` \|/gm)].map(([, name]) => name);
  expect(columns).toHaveLength(rows[0].length);
  const csv = [columns, ...rows].map((row) => row.map((cell) => `"${`${cell}`.replaceAll('"', '""')}"`)).join("\n");
  const folder = scratch({ [/`(\w+\.csv)`/.exec(layout)[1]]: csv });
  const commands = [...sectionOf(markdown, section).matchAll(/(?:the term `(.*)` in:\n\n)?```sh\n(.*)\n```/g)];
  return commands.flatMap(([, named, line]) => {
    const run = `dissensus() { "$NODE" "$ROOT/dist/cli/main.js" "$@" --json; }\n${line}`;
    return JSON.parse(shell(run, folder())).fixed.filter(({ term }) => !named || term === named);
  });
}

const errorOf = (values) => jStat.stdev(values, true) / Math.sqrt(values.length);
const upperTail = (t, degrees) => 1 - jStat.studentt.cdf(t, degrees);
const oneSample = (values) => 2 * upperTail(Math.abs(jStat.mean(values)) / errorOf(values), values.length - 1);
const minus = (left, right) => left.map((value, k) => value - right[k]);
const bits = (text) => [...text].map(Number);
const rowsOf = (values, labels, ids = "q") => values.map((value, k) => [`${ids}${k}`, ...labels, value]);

// The second is right alone on 9 items, and the first on 2.
const [FIRST, SECOND] = [bits("00000000011111110000"), bits("11111111100111110000")];
const [THIRD, FOURTH] = [bits("01011101101011100101"), bits("01001001001010100100")];
const MCNEMAR = (2 * (1 + 11 + 55)) / 2 ** 11;
const PAIRED = [...rowsOf(SECOND, ["treatment"]), ...rowsOf(FIRST, ["control"])];
const ARMS = { control: VOTE.power.control, treatment: VOTE.power.treatment };
const FACTORS = {
  noise: { levels: { low: {}, high: { correlation: 0.5 } } },
  rule: { shares: "answers", levels: { single: ARMS.control, majority: {} } },
};
const CROSSED = [
  ...rowsOf(FIRST, ["low", "single"]),
  ...rowsOf(SECOND, ["low", "majority"]),
  ...rowsOf(THIRD, ["high", "single"]),
  ...rowsOf(FOURTH, ["high", "majority"]),
];
const [AT_LOW, AT_HIGH] = [minus(SECOND, FIRST), minus(FOURTH, THIRD)];

test("two paired arms get McNemar's exact p, and the wrong direction gets 1", async () => {
  const also = [{ direction: "greater" }, { direction: "less" }];
  const [either, greater, less] = analysed(await planned({ ...ARMS, also }), PAIRED);
  expect(either.estimate).toBeCloseTo(7 / 20, 12);
  expect(either.p).toBeCloseTo(MCNEMAR, 9);
  expect([greater.p, less.p]).toEqual([either.p, 1]);
});

test("two arms on their own items get the pooled z test, at unequal sizes too", async () => {
  const rows = [...rowsOf(FIRST, ["control"]), ...rowsOf([...SECOND, ...SECOND], ["treatment"], "r")];
  const [{ p }] = analysed(await planned({ ...ARMS, shares: "none" }), rows);
  const z = (28 / 40 - 7 / 20) / Math.sqrt((35 / 60) * (25 / 60) * (1 / 20 + 1 / 40));
  expect(p).toBeCloseTo(2 * (1 - jStat.normal.cdf(z, 0, 1)), 7);
});

test("margins are held as planned", async () => {
  const also = [{ rule: "minimum-effect", margin: 0.1, direction: "greater" }];
  const [within, beyond] = analysed(await planned({ ...ARMS, test: "equivalence", margin: 0.6, also }), PAIRED);
  expect(within.p).toBeCloseTo(upperTail((0.6 - 0.35) / errorOf(AT_LOW), 19), 7);
  expect(beyond.p).toBeCloseTo(2 * upperTail((0.35 - 0.1) / errorOf(AT_LOW), 19), 7);
});

test("an interaction, a held factor and weights keep their sign, though the levels sort the other way", async () => {
  const also = [{ contrast: "rule", at: { noise: "low" } }, { contrast: { "low/single": -1, "high/single": 1 } }];
  const found = analysed(await planned({ factors: FACTORS, contrast: "noise:rule", also }), CROSSED);
  for (const [k, values] of [minus(AT_HIGH, AT_LOW), AT_LOW, minus(THIRD, FIRST)].entries()) {
    expect(found[k].estimate).toBeCloseTo(jStat.mean(values), 12);
    expect(found[k].p).toBeCloseTo(oneSample(values), 7);
  }
});

test("a factor that shares nothing makes separate samples, each paired within", async () => {
  const factors = { ...FACTORS, noise: { ...FACTORS.noise, shares: "none" } };
  const markdown = await planned({ factors, contrast: "noise:rule" });
  expect(markdown).toContain("Arms that differ in noise have separate samples");
  const [{ p }] = analysed(
    markdown,
    CROSSED.map(([item, noise, ...rest]) => [`${noise}${item}`, noise, ...rest]),
  );
  const [low, high] = [AT_LOW, AT_HIGH].map((values) => errorOf(values) ** 2);
  const t = (jStat.mean(AT_LOW) - jStat.mean(AT_HIGH)) / Math.sqrt(low + high);
  expect(p).toBeCloseTo(2 * upperTail(t, (19 * (low + high) ** 2) / (low ** 2 + high ** 2)), 7);
});

test("Holm's p-values come from one command where one will do", async () => {
  const power = { factors: FACTORS, contrast: "noise:rule", correction: "holm" };
  const found = analysed(await planned({ ...power, also: [{ contrast: "rule" }] }), CROSSED, "Inference criteria");
  const [main, interaction] = [AT_LOW.map((value, k) => value + AT_HIGH[k]), minus(AT_HIGH, AT_LOW)].map(oneSample);
  expect(2 * interaction).toBeLessThan(main);
  expect(found.map(({ pHolm }) => pHolm)).toEqual([expect.closeTo(main, 7), expect.closeTo(2 * interaction, 7)]);

  const apart = await planned({ ...power, also: [{ contrast: "rule", direction: "greater" }] });
  expect(apart).not.toContain("--holm");
  expect(apart).toContain("multiply the smallest p-value by 2");
});

test.each([
  ["Item", ["z, or=not", "z_ or_not"], ["z_ or_not_2", "z_ or_not"]],
  ["a*b, c=d", [`it's "$HOME"; \\`, "-x"], [`it's "$HOME"; \\`, "-x"]],
  ["accuracy", [" two\nlines ", "NA"], ["two_lines", "NA"]],
  ["size", ["9", "3"], ["9", "3"]],
  ["é", ["a", "A"], ["a", "A"]],
])("awkward names are read back: %s", async (name, [first, second], labels) => {
  const levels = { [first]: ARMS.control, [second]: {} };
  const also = [{ contrast: { [second]: 1, [first]: -1 } }];
  const markdown = await planned({ factors: { [name]: { levels, order: [first, second] } }, also });
  for (const label of labels) expect(sectionOf(markdown, "Measured variables")).toContain(`\`${label}\``);
  const found = analysed(markdown, [...rowsOf(SECOND, [labels[1]]), ...rowsOf(FIRST, [labels[0]])]);
  expect(found).toMatchObject([0, 1].map(() => ({ estimate: expect.closeTo(0.35, 9), p: expect.closeTo(MCNEMAR, 9) })));
});

test("whole replicates are paired by replicate, and one with no value is left out of both arms", async () => {
  const markdown = await planned(
    { ...ARMS, unit: "replicates", outcome: "calibrationError" },
    { tasks: { count: 10 } },
  );
  expect(markdown).toContain("--pair replicate");
  const control = [0.11, 0.25, 0.18, 0.3, 0.21];
  const treatment = [0.1, 0.16, 0.19, 0.22, 0.12];
  const [{ p }] = analysed(markdown, [
    ...rowsOf([...control, 0.9], ["control"]),
    ...rowsOf([...treatment, ""], ["treatment"]),
  ]);
  expect(p).toBeCloseTo(oneSample(minus(treatment, control)), 7);
});

test("one arm is held against its margin", async () => {
  const [{ p }] = analysed(await planned({ factors: {}, rule: "minimum-effect", margin: 0.5 }), rowsOf(SECOND, []));
  expect(p).toBeCloseTo(oneSample(SECOND.map((value) => value - 0.5)), 7);
});

test("the twin tests read a table of twins", async () => {
  const world = { twins: { count: 1 }, features: { style: {} }, gates: { review: { weights: { style: 1 } } } };
  const markdown = await planned({ test: "twins-robust", also: [{ test: "twins-mixed" }] }, world);
  const crossed = (verdicts) =>
    verdicts.flatMap((passed, sound) => passed.map((own, k) => [`t${k >> 2}`, `p${k % 4}`, sound, own]));

  // In a balanced table, each way of clustering gives the error of its clusters' means.
  const [robust] = analysed(markdown, crossed([FIRST, SECOND]));
  const varianceBy = (clusterOf) =>
    errorOf(
      [...new Set(AT_LOW.map((_, k) => clusterOf(k)))].map((own) =>
        jStat.mean(AT_LOW.filter((_, k) => clusterOf(k) === own)),
      ),
    ) ** 2;
  const [tasks, pairs, both] = [(k) => k >> 2, (k) => k % 4, (k) => k].map(varianceBy);
  expect(robust.estimate).toBeCloseTo(0.35, 9);
  expect(robust.p).toBeCloseTo(2 * upperTail(0.35 / Math.sqrt(Math.max(tasks + pairs - both, tasks, pairs)), 3), 7);

  // Where all tasks and all pairs fare alike, the mixed model is Woolf's test of an odds ratio.
  const [, mixed] = analysed(markdown, crossed([bits("1000010000100001"), bits("0111101111011110")]));
  expect(mixed.estimate).toBeCloseTo(Math.log(9), 5);
  expect(mixed.p).toBeCloseTo(2 * (1 - jStat.normal.cdf(Math.log(9) / Math.sqrt(2 / 4 + 2 / 12), 0, 1)), 5);
});

test("every other built-in test has a command that runs", async () => {
  const margins = { equivalence: 0.5, "minimum-effect": 0.1 };
  const also = BUILT_IN_TESTS.flatMap(({ name, readsTwins }) =>
    readsTwins ? [] : { test: name, margin: margins[name] },
  );
  const found = analysed(await planned({ ...ARMS, also }), PAIRED);
  expect(found.map(({ estimate, p }) => estimate > 0 && p > 0 && p < 1)).toEqual(Array(also.length + 1).fill(true));
});

test("it says where analyze cannot run the test", async () => {
  const compile = "() => () => ({ add() {}, result: () => ({ estimate: 0, p: 1 }) })";
  const path = scratch({ "own.mjs": `export default [{ kind: "test", name: "own", compile: ${compile} }];` });
  const power = { ...ARMS, test: "own" };
  const models = sectionOf(await planned(power, {}, { modules: [path("own.mjs")] }), "Statistical models");
  expect(models).toMatch(/cannot run this test, since it comes from a module.*To fill in/);
  expect(models).not.toContain("dissensus analyze");
});
