import { check, power, prereg, run, threshold } from "dissensus";
import { expect, test } from "vitest";
import { BUILTINS } from "../../dist/catalog/builtins.js";
import { sensitivityReading } from "../../dist/commands/run/sensitivity.js";
import { Registry } from "../../dist/kernel/registry.js";
import { override } from "../../dist/scenario/override.js";
import { scenarioKeys } from "../../dist/scenario/reference.js";
import { expandSweep } from "../../dist/scenario/sweep.js";
import { cellRun, simulateRuns } from "../../dist/session/cells.js";
import { withSession } from "../../dist/session/session.js";
import { setUp } from "../../dist/session/setup.js";
import { RUNS } from "./model-worlds.js";
import { STUDIES } from "./study-worlds.js";

const WORLDS = { ...RUNS, ...STUDIES };
const OPTIONS = { workers: 1, modules: ["test/scenario/key-extensions.js"] };

const within = (prefix, keys) => keys.split(" ").map((key) => `${prefix}.${key}`);
/** Keys that are not changed here, by the test or checked scenario that shows their effect. */
const ELSEWHERE = {
  "test/mechanisms/curators/daily.test.ts": ["daily.proof"],
  "test/report/sweep-pages.test.ts": ["labels", "names"],
  "test/commands/certify.test.ts": [
    "certify.surface",
    ...within("certify.margins", "skill budget tools latency information claims reviewed aggregated result matched"),
    ...within("certify.margins", "selectivity gain size retained chance decorrelation"),
  ],
  "test/commands/check.test.ts": [
    ...["arms", "domains", "expect", "margins", "systems.kinds"],
    ...within("predictions.NAME.effects[]", "contrast above below within"),
  ],
  "test/commands/map.test.ts": [
    ...within("map", "points seed kinds"),
    ...within("map.over.NAME", "from to scale whole"),
    ...within("predictions.NAME", "join worlds effects[].premise"),
  ],
  "scenarios/predictions/12-full-set.yaml": within("predictions.NAME.effects[]", "condition clause"),
  "test/commands/power.test.ts": within("power", "control treatment shares alpha target sizes maxSize simulations"),
  "test/commands/designs.test.ts": within("power", "factors.NAME.levels factors.NAME.shares correction unit"),
  "test/scenario/yaml.test.ts": ["power.factors.NAME.order"],
  "test/commands/solve.test.ts": [
    "calibration.draws",
    ...within("power", "budget price assurance"),
    ...within("power.solveFor", "path from to step size"),
  ],
  "test/commands/sweeps.test.ts": ["contrast.against", ...within("precision", "se halfWidth of maxReplicates")],
  "test/selection/choose.test.ts": within("calibration.chosen[]", "protocol agents turns luck"),
  "test/forecast/power.test.ts": ["power.allocation"],
  "test/forecast/run.test.ts": ["calibration.pilot.answers"],
  "test/commands/threshold.test.ts": ["threshold.value"],
  "test/catalog/own-mechanism.test.ts": ["mechanisms"],
};

const oneByOne = (study) => async (scenarios) => {
  const outputs = [];
  for (const scenario of scenarios) outputs.push(await study(scenario));
  return outputs;
};
const rowsOf = (result) => Object.values(result.toJSON()).flat();

/** As the cells of one sweep, which share their draws and are set up once. */
const asCells = (study) => async (scenarios) => {
  const varies = (key) => scenarios.some((scenario) => scenario[key] !== scenarios[0][key]);
  const sections = [...new Set(scenarios.flatMap(Object.keys))].filter(varies);
  if (sections.includes("precision")) return oneByOne(async (own) => rowsOf(await study(own, OPTIONS)))(scenarios);
  const paired = Object.fromEntries(sections.map((key) => [key, scenarios.map((scenario) => scenario[key] ?? null)]));
  const rows = rowsOf(await study({ ...scenarios[0], sweep: { paired } }, OPTIONS));
  return scenarios.map((scenario) =>
    rows.filter(({ cell }) => sections.every((key) => cell[key] === (scenario[key] ?? null))),
  );
};

const OUTPUTS = {
  run: asCells(run),
  power: asCells(power),
  threshold: oneByOne(async (scenario) => rowsOf(await threshold(scenario, OPTIONS))),
  check: oneByOne(async (scenario) => rowsOf(await check(scenario, OPTIONS))),
  // The pilot and the aims stand in its prose, before any hash of the scenario.
  prereg: oneByOne(async (scenario) => [
    { text: (await prereg(scenario, OPTIONS)).markdown.split("### Reproduction")[0] },
  ]),
  // Indices take hundreds of cells. This is what each of them contributes.
  reading: oneByOne(async ({ sweep, ...scenario }) =>
    withSession(await setUp(scenario, OPTIONS), async (session) => {
      const { value: simulated } = await simulateRuns(session, [cellRun(session.design.cell(0))]).next();
      return [sensitivityReading(simulated, expandSweep(sweep).axes[0].indicesOf).row];
    }),
  ),
  cells: oneByOne(({ sweep }) => {
    const { count, at } = expandSweep(sweep);
    return Array.from({ length: count }, (_, index) => at(index));
  }),
};

/** Fields that only repeat the input show no effect. */
const ECHOES =
  /^(cell|marginsHash|metric|stage|round|agent|side|labels|path|from|to|test|rule|direction|margin|alpha)$/;
// Nor does a difference in rounding.
const rounded = (value) => (typeof value === "number" ? Number(value.toFixed(9)) : value);
const findings = (rows, path = "") =>
  // An agent's name is meant to be repeated.
  JSON.stringify(rows, (field, value) =>
    ECHOES.test(field) && !(field === "agent" && path.endsWith(".name")) ? undefined : rounded(value),
  );

test.each(Object.entries(WORLDS))("each key changes some row: %s", async (_, { study = "run", world, changes }) => {
  const full = override(world, ["seed"], 1);
  const changed = Object.entries(changes).map(([path, value]) => override(full, path.split("."), value));
  // The control: a key that nothing here reads must change nothing.
  const control = override(full, ["certify"], {});
  const [usual, same, ...others] = await OUTPUTS[study]([full, control, ...changed]);
  expect(findings(same)).toBe(findings(usual));
  expect([usual, ...others].map(({ length }) => length)).not.toContain(0);
  expect(Object.keys(changes).filter((path, k) => findings(others[k], path) === findings(usual, path))).toEqual([]);
});

test("a jump in reliability cannot be swept before a third round", async () => {
  const scenario = { ...RUNS.triggers.world, rounds: 2, sweep: { "escalation.triggers.jump": [0, 1] } };
  await expect(run(scenario, OPTIONS)).rejects.toThrow(/can have no effect: .*three rounds/);
});

test("no key is left out", () => {
  const paths = scenarioKeys(new Registry(BUILTINS)).map(({ path }) => path);
  const leaves = paths.filter(
    (path) => !paths.some((other) => other.startsWith(`${path}.`) || other.startsWith(`${path}[`)),
  );
  const changed = Object.values(WORLDS).flatMap(({ changes }) => Object.keys(changes));
  const pattern = (path) =>
    new RegExp(`^${path.replaceAll("[]", ".\\d+").replaceAll(".", "\\.").replaceAll("NAME", "\\w+")}$`);
  const left = leaves.filter((path) => !changed.some(RegExp.prototype.test, pattern(path)));
  expect(left.sort()).toEqual(Object.values(ELSEWHERE).flat().sort());
});
