import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import { run } from "dissensus";
import { expect, test } from "vitest";
import { loadRegistry } from "../../dist/catalog/load.js";
import { loadSource, shippedScenarios } from "../../dist/scenario/load.js";
import { editorSchema } from "../../dist/scenario/reference.js";

const schema = JSON.parse(readFileSync("scenario.schema.json", "utf8"));
const faultsUnder = (schema) => {
  const validate = new Ajv({ allowUnionTypes: true, code: { optimize: false } }).compile(schema);
  return (scenario) => (validate(scenario) ? [] : validate.errors);
};
const faultsOf = faultsUnder(schema);
const TINY = { replicates: 2, tasks: { count: 2 }, agents: [{ count: 3 }] };

test("the schema, its type and the reference pages are current", () => {
  const { status, stderr } = spawnSync(process.execPath, ["scripts/generate.js", "--check"], { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

test("every shipped scenario validates, and has a description", async () => {
  expect(shippedScenarios().length).toBeGreaterThan(100);
  for (const name of shippedScenarios()) {
    const { input } = loadSource(name);
    // A scenario with a module beside it may use that module's keys.
    const module = new URL(`../../scenarios/${name}.js`, import.meta.url);
    const faults = existsSync(module) ? faultsUnder(editorSchema(await loadRegistry([module.href]))) : faultsOf;
    expect.soft(faults(input), name).toEqual([]);
    expect.soft(input.description, name).toMatch(/\w/);
  }
});

test.each([
  { topology: "ring" },
  { topology: { kind: "edges", edges: [[0, "agent-2"]] } },
  { tasks: { count: 2, domains: ["law", "art"] } },
  { sweep: { budget: [null, 5], correlation: { from: 0, to: 0.5, step: 0.5 } } },
  { sweep: { paired: [{ correlation: [0, 0.5], "agents.0.count": [1, 3] }] } },
  { sweep: { latin: { points: 2, over: { correlation: { from: 0.1, to: 0.5, scale: "log" } } } } },
  { sweep: null },
  { budget: 9, power: { control: { budget: null }, null: { budget: null } } },
])("the schema and the program both take %j", async (keys) => {
  expect(faultsOf({ ...TINY, ...keys })).toEqual([]);
  expect((await run({ ...TINY, ...keys }, { workers: 1 })).summary.numRows()).toBeGreaterThan(0);
});

test.each([
  { replicats: 3 },
  { agents: [{ acuracy: 0.7 }] },
  { agents: [{ accuracy: 1 }] },
  { tasks: { options: 1 } },
  { tasks: { domains: [] } },
  { budget: null },
  { topology: "rign" },
  { topology: { kind: "groups", size: 0 } },
  { gates: { review: { noise: -1 } } },
  { gates: { referee: { capacity: 1 } } },
  { decision: { protocol: "router", routes: [{ protocol: "jury", rsik: 0.5 }] } },
  { contexts: { types: { sumary: 1 } } },
  { sweep: { correlation: 0.5 } },
  { sweep: { correlation: { from: 0, to: 1, stpe: 0.5 } } },
  { sweep: { sobol: { points: 1, over: { correlation: [0, 1] } } } },
])("the schema and the program both refuse %j", async (keys) => {
  expect(faultsOf({ ...TINY, ...keys })).not.toEqual([]);
  await expect(run({ ...TINY, ...keys }, { workers: 1 })).rejects.toMatchObject({ name: "InputError" });
});
