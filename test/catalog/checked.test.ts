import { check, diagnose, InputError, power, run } from "dissensus";
import { expect, test } from "vitest";
import { estimateAll } from "../../dist/analysis/inference/monte-carlo.js";
import { RUNS } from "../scenario/model-worlds.js";

const OPTIONS = { workers: 1, modules: ["test/catalog/faulty.js"] };
const BASE = {
  replicates: 5,
  rounds: 2,
  tasks: { count: 20 },
  agents: [{ count: 3 }],
  evidence: { readings: 1 },
  features: { style: { gap: 2 } },
  gates: { review: { threshold: 0.5 } },
  measures: ["accuracy", "transmission"],
};
const gated = (rule) => ({ ...BASE, gates: { review: { rule, threshold: 1 } } });
const USE = {
  gate: (name, options) => run(gated(name), options),
  topology: (kind, options) => run({ ...BASE, topology: { kind }, discussion: { turns: 1 } }, options),
  protocol: (protocol, options) => run({ ...BASE, decision: { protocol } }, options),
  strategy: (strategy, options) => run({ ...BASE, adaptation: { strategy } }, options),
  measure: (name, options) => run({ ...BASE, measures: [name] }, options),
  condition: (name, options) => check({ ...BASE, expect: { [name]: "survived" } }, options),
  detector: (name, options) => diagnose(BASE, { ...options, detectors: [name] }),
  mechanism: (name, options) => run({ ...BASE, name }, options),
};
const COMMON = { nothing: /compile returns must be/, misspelt: /compile returns/, uncompiled: /boom/, async: /async/ };
const FAULTS = {
  gate: {
    ...COMMON,
    ...{ nan: /is NaN/, byname: /context.column/, neighbour: /context.column/, noreturn: /is undefined/ },
    ...{ text: /is "1"/, scaled: /only an index/, particular: /^gates.review.threshold: .*is too low/ },
  },
  topology: {
    ...COMMON,
    ...{ short: /each of the 3 agents/, named: /position/, flat: /a list of agents/, stranger: /reporters\[0\]/ },
    ...{ unreported: /at least one/, undeclared: /random: true/, unappealing: /appeal/ },
  },
  protocol: {
    ...COMMON,
    ...{ range: /is 7/, noprob: /out.probabilities/, returns: /out.answer/, counts: /sum/ },
    ...{ sorts: /changed view.stances/, needy: /dosier/ },
  },
  strategy: { ...COMMON, nanmove: /shift\[0\]/, returns: /in place/, byname: /shift.style/ },
  measure: {
    ...COMMON,
    ...{ short: /its size is 1/, overreads: /more sums/, outofrange: /outside its range/, norange: /range of m/ },
    ...{ nanm: /is NaN/, novalue: /value of m/, sorts: /firstStances/, unfinished: /finish/, masks: /mask\[0\]/ },
  },
  condition: {
    ...COMMON,
    ...{ bare: /list of 1/, two: /list of 2/, negative: /se of lead/, nodegrees: /degrees/ },
    ...{ nomargin: /margin/, xor: /join/ },
  },
  detector: { small: /its size is 1/, unread: /read returns/, caseless: /cases/ },
  mechanism: { ...COMMON, nancost: /record.cost/, answers: /record.answer/, weakens: /state.strength/ },
};

async function expectStop(kind, name, options): Promise<void> {
  const error = await USE[kind](name, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(`the ${kind} "${name}": `);
  expect(error.message).toMatch(FAULTS[kind][name]);
}

const cases = Object.entries(FAULTS).flatMap(([kind, faults]) => Object.keys(faults).map((name) => [kind, name]));
test.each(cases)("the %s %s stops the study, and is named", (kind, name) => expectStop(kind, name, OPTIONS));

test.each([
  ["protocol", "range"],
  ["condition", "negative"],
])("so it is on several workers: the %s %s", (kind, name) => expectStop(kind, name, { ...OPTIONS, workers: 2 }));

test("a wrong value stops a run even if it spoils under 1% of the replicates", async () => {
  const scenario = { ...gated("seldom"), rounds: 1, replicates: 3000, tasks: { count: 1 } };
  await expect(run(scenario, OPTIONS)).rejects.toThrow(/^the gate "seldom": .* is null. Replay it/);
});

test("a wrong value stops a simulated study", async () => {
  const scenario = { agents: [{ count: 3 }], power: { treatment: { "decision.protocol": "range" }, sizes: [10] } };
  const error = await power(scenario, OPTIONS).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/the protocol "range"/);
});

test("an exception names the extension and its method", async () => {
  await expect(USE.gate("throws", OPTIONS)).rejects.toThrow(/the gate "throws": score threw Error: boom/);
  await expect(USE.mechanism("nophase", OPTIONS)).rejects.toThrow(/the mechanism "nophase": attach threw TypeError/);
});

const rowOf = (result, metric) => result.summary.objects().find((row) => row.metric === metric);

test("two draws in one call are independent", async () => {
  const result = await run({ ...gated("twodraws"), rounds: 1, replicates: 200 }, OPTIONS);
  const { estimate, se } = result.summary.objects().find((row) => row.stage === "review" && /sound/i.test(row.metric));
  // The difference of two standard normals passes 1 with chance Φ(−1/√2).
  expect(Math.abs(estimate - 0.23975)).toBeLessThan(3 * se);
});

test("a protocol may put its own list in place of out.probabilities", async () => {
  const scenario = { ...BASE, rounds: 1, tasks: { loss: "brier" }, decision: { protocol: "replaces" } };
  const result = await run(scenario, OPTIONS);
  expect(rowOf(result, "loss").estimate).toBeCloseTo(2 * (1 - rowOf(result, "accuracy").estimate), 9);
});

test("a quantity may be undefined", async () => {
  expect(rowOf(await USE.measure("undefinedHere", OPTIONS), "m").estimate).toBeNull();
});

test("a mechanism that does nothing is not blamed for what the built-in parts write", async () => {
  for (const { world } of Object.values(RUNS)) {
    // A measured correlation is refused beside a mechanism that has not promised to leave first answers alone.
    // So is a panel, beside one that has not promised to allow for it.
    if (world.correlation?.measured !== undefined || world.panel) continue;
    const modules = [...OPTIONS.modules, "test/scenario/key-extensions.js"];
    const { summary } = await run({ ...world, name: "idle" }, { workers: 1, modules });
    expect(summary.numRows()).toBeGreaterThan(0);
  }
});

test("a built-in estimate that noise carries past its range is reported as it is", () => {
  const ratio = { metric: "ratio", range: [0, 1], value: ([above, below]) => above / below };
  const [{ estimate, lower, upper }] = estimateAll(
    [ratio],
    [9, 11, 13].map((above) => Float64Array.of(above, 10)),
  );
  expect(estimate).toBeCloseTo(1.1, 12);
  // The t interval of the mean of 0.9, 1.1 and 1.3.
  expect([lower, upper]).toEqual([expect.closeTo(0.60317, 4), expect.closeTo(1.59683, 4)]);
});
