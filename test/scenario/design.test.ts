import { InputError, power, run } from "dissensus";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expandSweep } from "../../src/scenario/sweep.js";
import { scratch } from "../support.ts";

const TINY = { replicates: 2, tasks: { count: 5 }, measures: ["accuracy"] };

async function accuracyRows(scenario, options = {}) {
  const { summary } = await run(scenario, { workers: 1, ...options });
  return summary.objects().filter(({ metric }) => metric === "accuracy");
}

test.each([
  ["agents:\n  - count: 3\n    acuracy: 0.7", /line 3: agents.0.acuracy: unknown key; the nearest known is "accuracy"/],
  ["seed: 1\ntasks: { options: 101 }", /line 2: tasks.options: must be at most 100, not 101/],
  ["agents: [{ accuracy: 1 }]", /line 1: agents.0.accuracy: must be below 1, not 1/],
  ["agents: [{ accuracy: '0,7' }]", /must be a number or a map of keys, not "0,7"/],
  ["agents: [{ count: 2.5 }]", /must be a whole number/],
  ["seed: 1\ncorrelation: -0.1", /line 2: correlation: .*needs a matrix/],
  ["correlation: { within: 0.5, betwen: 0.1 }", /correlation.betwen: unknown key; the nearest known is "between"/],
  ["correlation: { measurd: 0.3 }", /correlation.measurd: unknown key; the nearest known is "measured"/],
  ["correlation: { within: 0.1, between: 0.5 }", /between: must be at most `within`/],
  ["agents: [{ count: 3 }]\ncorrelation: [[1, 0.9, -0.9], [0.9, 1, 0.9], [-0.9, 0.9, 1]]", /line 2: .*semi-definite/],
  ["agents: [{ count: 2 }]\ncorrelation:\n- [1, 0.2]\n- [0.3, 1]", /line 4: .*not symmetric/],
  ["agents: [{ count: 3 }]\ncorrelation: [[1, 0], [0, 1]]", /2 rows for 3 agents/],
  ["agents: [{ count: 600 }, { count: 600 }]", /1200 agents; the limit is 1000/],
  ["agents: [{ count: 1000 }]\nevidence: { readings: 21 }", /line 2: .*agents² × readings/],
  ["agents: [{ count: 500 }]\ndiscussion: { turns: 10 }", /line 2: .*edges × turns/],
  ["agents: [{ count: 1000 }]\nrounds: 500", /line 2: rounds: .*GB/],
  ["agents: [{ name: a, count: 2 }, { name: a-1 }]", /two agents are called "a-1"/],
  ["evidence: { readings: 1, reliability: 0.4 }", /reliability: must be at least 0.5/],
  ["tasks: { options: 4 }\nevidence: { readings: 1, kind: excludes }", /must be at least 0.75/],
  ["features: { style: {} }\ngates:\n  review: { weights: { stile: 1 } }", /line 3: .*nearest known is "style"/],
  ["gates:\n  agenda: { time: 1 }", /line 2: gates.agenda.time: unknown key/],
  ["tasks: { domains: [law, art] }\nagents: [{ accuracy: { law: 0.6 } }]", /line 2: .*the domain "art"/],
  ["seed: 1\ntopology: rign", /line 2: topology.kind: must be one of/],
  ["agents: [{ count: 3 }]\ntopology: { kind: sparse, degree: 3 }", /line 2: topology.degree: must be below/],
  ["topology: { kind: edges }", /topology.edges: must be a list, and is missing/],
  ["seed: 1\nseed: 2", /line 2: Map keys must be unique/],
  ["tasks: { count: 1\nseed: 2", /line \d/],
  ["", /a scenario is a map of keys/],
  ["sweep:\n  agents.0.accuracy: [0.6, 1.2]", /line 2: agents.0.accuracy: must be below 1, not 1.2/],
  ["sweep:\n  tasks.cont: [1, 2]", /line 2: tasks.cont: unknown key/],
  ["sweep:\n  agents.1.count: [1, 2]", /line 2: .*no single entry "1"/],
  ["sweep:\n  seed: { from: 1, to: 2000 , step: 1 }\n  rounds: { from: 1, to: 1000, step: 1 }", /2000000 cells/],
  ["sweep:\n  seed: { from: 1, to: 2, step: 0 }", /line 2: .*step: must be above 0/],
  ["sweep:\n  evidence.overlap: [0, 1]", /line 2: evidence.overlap: can have no effect: no agent has readings/],
  ["agents: [{ count: 3 }]\nsweep:\n  agents.0.conformity: [0, 1]", /line 3: .*no effect: no messages/],
  ["agents: [{ count: 5 }]\nsweep:\n  topology.degree: [2, 3]", /no effect: the topology complete has no degree/],
  ["seed: 1\ntopology: { kind: ring, degree: banana }", /line 2: topology.degree: must be a (whole )?number/],
  ["seed: 1\ndecision: { assumedCorrelation: 7 }", /line 2: decision.assumedCorrelation: must be at most 1/],
  ["power: {}\nsweep:\n  power.alpha: [0.01, 0.05]", /line 3: power.alpha: .*does not read power/],
  ["agents: [{ count: 5 }]\nsweep:\n  topology: [ring, star, board]", /line 3: topology: .*same agents report/],
  ["sweep:\n  agents.0.count: [3, 5]\n  topology.kind: [ring, star]", /line 3: topology.kind: .*same agents report/],
  ["agents: [{ count: 3 }]\nsweep:\n  agents.0.count: [1]\n  correlation: [0, 0.5]", /line 4: .*only one agent/],
])("%j is refused with its place and cause", async (text, message) => {
  const refused = run(scratch({ "s.yaml": text })("s.yaml"), { workers: 1 });
  await expect(refused).rejects.toThrow(message);
  await expect(refused).rejects.toBeInstanceOf(InputError);
});

test.each([
  [{ "tasks.options": 1 }, /option set tasks.options: must be at least 2/],
  [{ "discussion.latency": 1 }, /option set discussion.latency: can have no effect/],
  [{ correlation: 0.5 }, /option set correlation: can have no effect: sweep.correlation sets correlation/],
  [{ "sweep.correlation": [2] }, /option set sweep.correlation: correlation: must be at most 1/],
  [{ "__proto__.polluted": 1 }, /not a scenario path/],
])("the override %j is refused", async (set, message) => {
  await expect(run("jury-size", { set, workers: 1 })).rejects.toThrow(message);
});

test("a sweep is kept if it can matter in any cell", async () => {
  const sweep = { "discussion.turns": [0, 1], "agents.0.conformity": [0, 1] };
  const rows = await accuracyRows({ ...TINY, agents: [{ count: 3 }], sweep });
  expect(rows.map(({ cell }) => Object.values(cell).join())).toEqual(["0,0", "0,1", "1,0", "1,1"]);
});

const TRIO = { ...TINY, agents: [{ count: 3 }] };
const VARIED = { ...TRIO, correlation: 0.4, tasks: { count: 5, correlationSd: 1 } };

test.each([
  [
    { "agents.0.count": 1, topology: "complete" },
    { ...TRIO, topology: "sparse", discussion: { turns: 1 } },
  ],
  [{ "correlation.within": 0.3, "correlation.between": 0 }, VARIED],
  [{ correlation: 0, "tasks.correlationSd": 0 }, VARIED],
  [{ rounds: 1, "adaptation.strategy": "none" }, "gamed-gates"],
  [{ "gates.agenda": null, "gates.aggregation": null, "features.style": null, "tasks.count": 5 }, "deliberation"],
])("the overrides %j are taken together, and an idle one beside them is not", async (set, scenario) => {
  expect(await accuracyRows(scenario, { set, replicates: 2 })).not.toHaveLength(0);
  await expect(accuracyRows(scenario, { set: { ...set, "discussion.compliance": 0.5 } })).rejects.toThrow(
    /discussion.compliance: can have no effect/,
  );
});

test("an arm can cut a panel to one agent and drop its matrix, but not set what was already idle", async () => {
  const correlation = [
    [1, 0.2, 0.3],
    [0.2, 1, 0.1],
    [0.3, 0.1, 1],
  ];
  const study = (control) =>
    power({ ...TRIO, correlation, power: { control, sizes: [100], simulations: 50 } }, { workers: 1 });
  const [effect] = (await study({ "agents.0.count": 1, correlation: 0 })).effect.objects();
  expect(Math.abs(effect.control - 0.7)).toBeLessThan(4 * Math.sqrt(0.21 / 5000));
  await expect(study({ "discussion.latency": 1 })).rejects.toThrow(/latency: can have no effect/);
});

test.each([{ topology: ["ring", "relay"] }, { topology: ["ring", "star"], "discussion.turns": [0, 1] }])(
  "the sweep %j is kept, for its reporters or its turns",
  async (sweep) => {
    const rows = await accuracyRows({ ...TRIO, sweep });
    expect(rows).toHaveLength(2 * Object.keys(sweep).length);
  },
);

test("another extension's valid key is let through, and changes nothing", async () => {
  const ring = { ...TRIO, topology: "ring", discussion: { turns: 1 } };
  expect(await accuracyRows({ ...ring, topology: { kind: "ring", degree: 2 } })).toEqual(await accuracyRows(ring));
});

test("every cell is checked once, and every axis value among the first few", () => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 4 }), (lengths) => {
    const axes = lengths.map((length, axis) => [`axis${axis}`, Array.from({ length }, (_, k) => k)]);
    const sweep = expandSweep(Object.fromEntries(axes));
    const order = [...sweep.checkingOrder()];
    expect(order.toSorted((a, b) => a - b)).toEqual(Array.from({ length: sweep.count }, (_, k) => k));
    const early = order.slice(0, Math.max(0, ...lengths) + 1).map(sweep.at);
    for (const [path, values] of axes) expect(new Set(early.map((cell) => cell[path]))).toEqual(new Set(values));
  });
  fc.assert(property, { seed: 1 });
});

test("ranges are decimal-exact and keep their end point", async () => {
  const property = fc.asyncProperty(
    fc.nat(300),
    fc.integer({ min: 1, max: 70 }),
    fc.nat(8),
    async (from, step, steps) => {
      const range = { from: from / 1000, to: (from + steps * step) / 1000, step: step / 1000 };
      const rows = await accuracyRows({ ...TINY, agents: [{ count: 2 }], sweep: { correlation: range } });
      const written = Array.from({ length: steps + 1 }, (_, k) => Number(`${from + k * step}e-3`));
      expect(rows.map((row) => row.correlation)).toEqual(written);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a cell is the same alone, set by name, and beside other cells", async () => {
  const base = { replicates: 20, agents: [{ name: "juror", count: 3 }], correlation: 0.2 };
  const [alone] = await accuracyRows(base, { set: { "agents.juror.count": 5 } });
  const swept = await accuracyRows({ ...base, sweep: { "agents.0.count": [3, 5] } });
  expect([swept[1].estimate, swept[1].se]).toEqual([alone.estimate, alone.se]);
  expect(swept[0].estimate).not.toBe(alone.estimate);
});

test("a scenario saved on Windows, or as indented JSON, reads like a clean one", async () => {
  const scenario = { replicates: 5, agents: [{ count: 3 }] };
  const path = scratch({
    "windows.yaml": "\uFEFFreplicates: 5\r\nagents:\r\n  - count: 3\r\n",
    "tabs.json": JSON.stringify(scenario, null, "\t"),
  });
  const clean = await accuracyRows(scenario);
  expect(await accuracyRows(path("windows.yaml"))).toEqual(clean);
  expect(await accuracyRows(path("tabs.json"))).toEqual(clean);
});

test("overrides reach inside a sampled design", async () => {
  const over = { correlation: { from: 0, to: 1 }, "agents.0.accuracy": { from: 0.5, to: 0.9 } };
  const set = { "sweep.sobol.points": 4, "sweep.sobol.over.agents.0.accuracy": null };
  const rows = await accuracyRows({ ...TINY, agents: [{ count: 3 }], sweep: { sobol: { points: 16, over } } }, { set });
  expect(rows.map(({ cell }) => Object.keys(cell).join())).toEqual(Array(4).fill("correlation"));
});
