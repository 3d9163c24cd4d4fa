import { join } from "node:path";
import { calibrate, check, power, readFolder, run } from "dissensus";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support.ts";

const LOG = join(ROOT, "test/fixtures/runs/numeric-names.csv");
const SMALL = { replicates: 2, tasks: { count: 20 }, measures: ["accuracy"] };
const NUMBERED = { ...SMALL, agents: [{ name: "1" }, { name: "0" }, { name: "2" }, { name: "70" }] };
const AMBIGUOUS = /0 could be the entry named "0" or the one at position 0. Write "@0" for the name, or "#0"/;
const one = { workers: 1 };

async function changedBy(scenario, word) {
  const out = scratch()("out");
  await run(scenario, { ...one, out, set: { ...SMALL, [`agents.${word}.accuracy`]: 0.3 } });
  return readFolder(out).scenario.agents.flatMap(({ name, accuracy }) => (accuracy === 0.3 ? [name] : []));
}

test("a word with one meaning finds its agent", async () => {
  for (const [word, name] of Object.entries({ "@0": "0", "#0": "1", 2: "2", 3: "70", 70: "70" })) {
    expect(await changedBy(NUMBERED, word)).toEqual([name]);
  }
});

test("a word with two is refused wherever paths are written", async () => {
  const path = "agents.0.accuracy";
  const checked = { ...NUMBERED, expect: { mathematical: "survived" }, systems: { ranges: { correlation: [0, 0.2] } } };
  const calls = [
    () => run(NUMBERED, { set: { [path]: 0.3 } }),
    () => run({ ...NUMBERED, sweep: { [path]: [0.3, 0.6] } }),
    () => power({ ...NUMBERED, power: { treatment: { [path]: 0.9 } } }),
    () => check({ ...checked, domains: { easy: { [path]: 0.9 }, hard: {} } }),
    () => check({ ...checked, systems: { ranges: { [path]: [0.6, 0.9] } } }),
    () => run({ ...NUMBERED, topology: { kind: "edges", edges: [[0, 2]] } }),
    () => run({ ...NUMBERED, topology: { kind: "edges", edges: [], reporters: [0] } }),
  ];
  for (const call of calls) await expect(call()).rejects.toThrow(AMBIGUOUS);
});

test("a reporter is found by its name in quotes, or by its marked position", async () => {
  const agents = [
    { name: "1", accuracy: 0.999 },
    { name: "0", accuracy: 0.001 },
  ];
  const accuracy = async (reporter) => {
    const topology = { kind: "edges", edges: [], reporters: [reporter] };
    return Math.round((await run({ ...SMALL, agents, topology }, one)).toJSON().summary[0].estimate);
  };
  expect([await accuracy("0"), await accuracy("@0"), await accuracy("#0")]).toEqual([0, 0, 1]);
});

test("a scenario fitted to numbered agents refuses agents.0, and keeps its draws and its design", async () => {
  const design = {
    agents: [{ name: "lead" }, { count: 2 }],
    power: { treatment: { "agents.lead.accuracy": 0.99 }, simulations: 100, sizes: [20] },
  };
  const { scenario } = await calibrate(LOG, { ...one, draws: 2, design });
  expect(scenario.agents.map(({ name }) => name)).toEqual(["1", "2", "0"]);
  expect(scenario.power.treatment).toEqual({ "agents.#0.accuracy": 0.99 });
  await expect(changedBy(scenario, "0")).rejects.toThrow(AMBIGUOUS);
  expect(await changedBy(scenario, "@0")).toEqual(["0"]);

  // The same world under other names has the same power, also over the draws.
  const renamed = JSON.parse(JSON.stringify(scenario).replace(/(name":")(\d)"/g, '$1n$2"'));
  const curveOf = async (own, word) =>
    (await power(own, { ...one, set: { [`agents.${word}.accuracy`]: 0.6 } })).toJSON().curve;
  expect(await curveOf(scenario, "@0")).toEqual(await curveOf(renamed, "n0"));
});
