import { readFileSync } from "node:fs";
import { join } from "node:path";
import { calibrate, exportLogs, run } from "dissensus";
import { expect, test } from "vitest";
import { expectNear, pick, ROOT, scratch, simulate } from "../support.js";

const modules = [join(ROOT, "test/catalog/update-rules.js")];
const rows = async (scenario, options = {}) =>
  (await run(scenario, { workers: 1, modules, ...options })).toJSON().summary;
const following = (update, scenario) => ({ ...scenario, agents: scenario.agents.map((own) => ({ ...own, update })) });
const READERS = {
  replicates: 5,
  tasks: { count: 40 },
  agents: [{ count: 5 }],
  evidence: { readings: 2 },
  discussion: { turns: 2 },
  measures: ["copies"],
};

test("the manual's rule is under 25 lines, and a sweep of its key gives that key as the copy weight", async () => {
  const [, code] = /```js\n(\/\/ echoing\.js[\s\S]*?)```/.exec(
    readFileSync(join(ROOT, "docs/reference/extending.md"), "utf8"),
  );
  expect(code.split("\n").length).toBeLessThan(25);
  const options = { modules: [scratch({ "echoing.mjs": code })("echoing.mjs")] };
  const scenario = following("echoing", READERS);
  const all = await rows({ ...scenario, sweep: { "agents.0.update.echo": [0, 0.3, 1] } }, options);
  for (const echo of [0, 0.3, 1]) {
    const cell = all.filter((row) => row.cell["agents.0.update.echo"] === echo);
    expect(pick(cell, "copyWeight").estimate).toBeCloseTo(echo, 9);
  }
  await expect(rows({ ...scenario, sweep: { "agents.0.update.echo": [2] } }, options)).rejects.toThrow(/echo/);
  await expect(rows({ ...scenario, sweep: { "agents.0.conformity": [0, 1] } }, options)).rejects.toThrow(/not read/);
});

test("the probe replays a rule that builds on its own past and notes", async () => {
  const all = await rows(following({ rule: "running", echo: 0.4 }, READERS));
  expect(pick(all, "copyWeight").estimate).toBeCloseTo(0.4, 9);
  expect(pick(all, "originWeight").estimate).toBeCloseTo(1, 9);
});

test("agents who use no reading have no copy weight, and a hook that makes them so is refused", async () => {
  const scenario = { ...READERS, agents: [{ count: 5, copyWeight: 0.5 }] };
  expect(pick(await rows(following("deaf", scenario)), "copyWeight").estimate).toBe(0);
  await expect(rows({ ...scenario, mechanisms: { overwriting: {} } })).rejects.toThrow(
    /"overwriting": its revised hook changed the agents' beliefs.*"update"/,
  );
});

test.each([
  ["late and lost messages", { discussion: { turns: 3, latency: 1, loss: 0.2 } }],
  ["a start that is not blind", { discussion: { turns: 2, blind: false, latency: 1 }, topology: "ring" }],
  ["no turns", { discussion: { blind: false } }],
  ["a short budget", { discussion: { turns: 3 }, budget: 12 }],
  [
    "sites that read the hub's claims",
    {
      measures: ["protocols"],
      discussion: {},
      sites: { a: { agents: ["agent-1", "agent-2"] }, b: { agents: ["agent-3", "agent-4", "agent-5"] } },
    },
  ],
  ["a dissenter", { discussion: { turns: 2 }, safeguards: { dissenter: true } }],
])("the model's formula, written from the view alone, gives the default's results: %s", async (_, changes) => {
  const agents = [
    { count: 2, conformity: 2, copyWeight: 0.3, prestige: 3, abstain: 0.2 },
    { count: 3, conformity: 1, overconfidence: 2, veto: true },
  ];
  const scenario = { ...READERS, agents, measures: ["accuracy", "calibration", "copies"], ...changes };
  const [usual, restated] = [await rows(scenario), await rows(following("restated", scenario))];
  const estimates = (all) => all.map(({ metric, estimate }) => [metric, estimate && Math.round(estimate * 1e7) + 0]);
  expect(estimates(restated)).toEqual(estimates(usual));
});

const LONE = { replicates: 10, tasks: { count: 1000 }, agents: [{ accuracy: 0.8 }], measures: ["accuracy"] };

test.each([2, -1])("a weight of %d on the truth is added before the stance is drawn", async (force) => {
  const row = await simulate(following({ rule: "persuaded", force }, LONE), { modules });
  expectNear(row("accuracy"), 1 / (1 + Math.exp(-force / 2)));
});

test("a rule cannot read the truth from what its weight does to stated beliefs", async () => {
  const scenario = { ...LONE, agents: [{ count: 3, update: "peeking" }], discussion: { turns: 2 } };
  expectNear((await simulate(scenario, { modules }))("accuracy"), 0.5);
});

test("what is learnt shows from the next round on, on any number of workers", async () => {
  const scenario = {
    ...following({ rule: "tiring", patience: 1500 }, LONE),
    rounds: 3,
    measures: ["accuracy", "dynamics"],
  };
  const all = await rows(scenario);
  for (const [round, accuracy] of [0.8, 0.8, 0.2].entries()) expectNear(pick(all, "accuracy", { round }), accuracy);
  expect(await rows(scenario, { workers: 2 })).toEqual(all);
});

test("a benchmark that is played before the first round finds the opening memory", async () => {
  const scenario = {
    ...LONE,
    agents: [{ count: 3, accuracy: 0.8, update: "tiring" }],
    decision: { protocol: "weighted" },
  };
  expectNear((await simulate(scenario, { modules }))("accuracy"), 0.8 ** 3 + 3 * 0.8 ** 2 * 0.2);
});

test.each([
  ["nan", /out.logOdds\[0\] must be a number/],
  ["stance", /out.stance must be one of the options/],
  ["misspelt", /there is no out.logodds/],
  ["writes", /it changed view.signal/],
])("a faulty rule is named: %s", async (fault, message) => {
  await expect(rows(following({ rule: "faulty", fault }, LONE))).rejects.toThrow(message);
});

test("calibration plays the design's rule", async () => {
  const path = scratch();
  const agents = [{ count: 4, conformity: 2, overconfidence: 2 }];
  const world = { replicates: 1, tasks: { count: 100 }, agents, discussion: { turns: 1 } };
  await exportLogs(world, { out: path("logs"), workers: 1 });
  const fitted = async (update) => {
    const design = { agents: [{ count: 4, update }], discussion: { turns: 1 } };
    return (await calibrate(path("logs/answers.csv"), { design, modules, draws: 0, workers: 1 })).toJSON().agents;
  };
  const mean = (all, key) => all.reduce((sum, own) => sum + own[key], 0) / all.length;
  const [usual, halving, deaf] = [await fitted("additive"), await fitted("halving"), await fitted("deaf")];
  for (const key of ["conformity", "overconfidence"])
    expect(mean(halving, key) / mean(usual, key) / 2).toBeCloseTo(1, 1);
  expect(deaf[0]).not.toHaveProperty("conformity");
  await expect(fitted("persuaded")).rejects.toThrow(/changes first answers/);
});

test("in a mixed panel, calibration fits conformity only to the agents whose rule reads it", async () => {
  const path = scratch();
  const discussion = { turns: 1 };
  const world = { replicates: 1, tasks: { count: 100 }, agents: [{ count: 3, conformity: 2 }], discussion };
  await exportLogs(world, { out: path("logs"), workers: 1 });
  const design = { agents: [{ update: "voter" }, { count: 2 }], discussion };
  const fit = (await calibrate(path("logs/answers.csv"), { design, draws: 3, workers: 1 })).toJSON();
  for (const agents of [fit.agents, fit.scenario.agents])
    expect(agents.map((agent) => "conformity" in agent)).toEqual([false, true, true]);
  const paths = fit.parameters.map(({ path }) => path).filter((path) => path.endsWith("conformity"));
  expect(paths).toEqual(["agents.1.conformity", "agents.2.conformity"]);
  expect(JSON.stringify(fit.scenario.calibration)).not.toContain("agents.0.conformity");
});
