import { existsSync, readFileSync } from "node:fs";
import { calibrate, InputError, power } from "dissensus";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readLog } from "../../dist/analysis/logs/read-log.js";
import { standingPolls } from "../../dist/analysis/logs/standing.js";
import { fitPolls } from "../../dist/calibration/fit.js";
import { scenarioYaml } from "../../src/calibration/scenario.js";
import { present as presentCalibration } from "../../src/commands/calibrate/present.js";
import { gridLog, pilotLog, save } from "../analysis/logs/pilot-log.js";
import { command, expectNear, scratch, simulate } from "../support.js";
import { shownBy } from "../support.ts";

const calibrationText = shownBy(presentCalibration);

const fitted = async (content, options = {}, name = "log.csv") =>
  (await calibrate(save(content, name), { workers: 1, draws: 0, ...options })).toJSON();
/** Without the simulated vote, which takes most of the time. */
function fitAlone(content) {
  const log = readLog([save(content)], {});
  return fitPolls(log, [...standingPolls(log, 0)]);
}
const rowOf = ({ fit }, name) => fit.find(({ metric }) => metric === name);

const SMALL = gridLog("ABABABAB", { weak: "ABBABB.A", best: "ABABABBB", middle: "ABABBBBA" });

describe("on a log drawn from known parameters", () => {
  // Over 12 seeds the correlation's SD was below 0.01, and the spread's 0.09 in the first world and 0.03 in the second.
  test("it recovers them, and the engine then gives the log's moments and vote", async () => {
    const world = { options: 4, correlation: 0.45, difficultySd: 0.7, items: 20_000 };
    const result = await fitted(pilotLog({ ...world, strengths: [0.6, 2, 1.2, -0.3, 1.2], abstain: [0, 0, 0.3] }));
    const { scenario } = result;
    expect(scenario.tasks.options).toBe(4);
    expect(Math.abs(scenario.correlation - 0.45)).toBeLessThan(0.03);
    expect(Math.abs(scenario.tasks.difficultySd - 0.7)).toBeLessThan(0.2);
    expect(scenario.agents.map(({ name }) => name)).toEqual(["a1", "a4", "a0", "a2", "a3"]);
    expect(Math.abs(scenario.agents[3].abstain - 0.3)).toBeLessThan(0.013);
    expect(Math.abs(scenario.agents[3].accuracy - scenario.agents[1].accuracy)).toBeLessThan(0.02);

    const engine = await simulate(scenario, { replicates: 300 });
    for (const metric of ["errorCorrelation", "sameWrong"]) {
      expect(rowOf(result, metric).fitted).toBeCloseTo(rowOf(result, metric).observed, 3);
      expectNear(engine(metric), rowOf(result, metric).observed);
    }
    expectNear(engine("accuracy"), rowOf(result, "voteAccuracy").observed, { slack: 0.007 });
    const single = await simulate(scenario, { set: { ...scenario.power.control, measures: ["accuracy"] } });
    expectNear(single("accuracy"), rowOf(result, "bestAgentAccuracy").observed);
  });

  test("it recovers them when half the rows are missing, and says that the panel is sparse", () => {
    const world = { options: 6, correlation: 0.2, difficultySd: 1, items: 20_000, asked: 0.5 };
    const { correlation, difficultySd, members, notes } = fitAlone(
      pilotLog({ ...world, strengths: [1, 1.5, 1.5, 1.5, 2, 2.5] }),
    );
    expect(Math.abs(correlation - 0.2)).toBeLessThan(0.05);
    expect(Math.abs(difficultySd - 1)).toBeLessThan(0.15);
    expect(members.map(({ abstain }) => abstain)).toEqual([0, 0, 0, 0, 0, 0]);
    expect(notes.join()).toMatch(/put to 3.\d+ of the 6 agents/);
  });

  test.each([
    ["a panel that shows them all", 7, 0.7],
    ["a panel too small to", 3, 0],
  ])("it fits the number of options when each item has its own labels, with %s", async (_, size, difficultySd) => {
    const shared = pilotLog({
      strengths: Array(size).fill(1),
      options: 4,
      correlation: 0.4,
      difficultySd,
      items: 3000,
    });
    const own = await fitted(shared.replace(/^(q\d+)(,\w+),(\d),(\d)$/gm, "$1$2,$1-$3,$1-$4"));
    expect(own.scenario.tasks.options).toBe(4);
    const vote = rowOf(own, "voteAccuracy");
    expect(Math.abs(vote.fitted - vote.observed)).toBeLessThan(3 * Math.sqrt(0.25 / 3000));
    expect(own.notes.join()).toMatch(/number of options is fitted: 4/);
  });

  test("it keeps shared labels as the options, though no item shows them all", () => {
    const log = pilotLog({ strengths: [1, 1, 1], options: 8, correlation: 0.4, difficultySd: 0, items: 300 });
    expect(fitAlone(log).options).toBe(8);
  });

  test("with two options it fits the correlation alone, and says why", async () => {
    const result = await fitted(
      pilotLog({ strengths: [1, 1, 0.5], options: 2, correlation: 0.6, difficultySd: 0, items: 20_000 }),
    );
    expect(Math.abs(result.scenario.correlation - 0.6)).toBeLessThan(0.03);
    expect(result.scenario.tasks.difficultySd).toBe(0);
    expect(result.notes.join()).toMatch(/confounded/);
    expect(rowOf(result, "sameWrong").matched).toBe(false);
  });
});

test("the draws spread as the estimates of fresh pilots do", async () => {
  const world = { strengths: [1, 1.5, 2, 2], options: 4, correlation: 0.45, difficultySd: 0.7, items: 400 };
  const { calibration } = (await fitted(pilotLog(world), { draws: 40 })).scenario;
  const fresh = Array.from({ length: 40 }, (_, seed) => fitAlone(pilotLog({ ...world, seed: `${seed}` })));
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const spread = (values) => Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));
  const { "agents.3.accuracy": accuracy } = calibration.fitted;
  for (const [path, expected] of [
    ["correlation", spread(fresh.map(({ correlation }) => correlation))],
    ["tasks.difficultySd", spread(fresh.map(({ difficultySd }) => difficultySd))],
    ["agents.3.accuracy", Math.sqrt((accuracy * (1 - accuracy)) / 400)],
  ]) {
    const drawn = calibration.draws.map((draw) => draw[path]);
    // The log of a ratio of two SDs, each of 40 values, has an error of 0.16.
    expect(Math.abs(Math.log(spread(drawn) / expected)), path).toBeLessThan(0.48);
    expect(Math.abs(mean(drawn) - calibration.fitted[path]), path).toBeLessThan(0.6 * expected);
  }
});

describe("with a design", () => {
  const LOG = pilotLog({
    strengths: [1.4, 2, 2.6],
    options: 4,
    correlation: 0.4,
    difficultySd: 0.5,
    items: 200,
    abstain: [0.2],
  });

  test.each([
    { readings: 3, reliability: 0.45, kind: "supports" },
    { readings: 2, reliability: 0.99, kind: "excludes", overlap: 0.5 },
  ])("the engine gives each agent the pilot's accuracy, with $readings readings that $kind", async (evidence) => {
    const { scenario, agents } = await fitted(LOG, { design: { evidence }, draws: 2 });
    const plain = (await fitted(LOG, { draws: 2 })).scenario.calibration.draws[1];
    const options = { replicates: 200, set: { measures: ["accuracy"], calibration: null } };
    const engine = await simulate(scenario, options);
    const drawn = await simulate(scenario, { ...options, set: { ...options.set, ...scenario.calibration.draws[1] } });
    agents.forEach(({ name, accuracy, abstain, signalAccuracy }, k) => {
      expect(signalAccuracy).toBeLessThan(accuracy - 0.01);
      expectNear(engine("memberAccuracy", { agent: name }), accuracy * (1 - abstain));
      expectNear(
        drawn("memberAccuracy", { agent: name }),
        plain[`agents.${k}.accuracy`] * (1 - plain[`agents.${k}.abstain`]),
      );
    });
  });

  test("the pilot keeps what was fitted, the design the rest, and notes say where they meet", async () => {
    const design = {
      tasks: { options: 3, loss: "brier" },
      agents: [
        { name: "chair", veto: true },
        { name: "rest", count: 6, accuracy: 0.9, voice: 0.5 },
      ],
      evidence: { readings: 1 },
      power: { treatment: { "agents.rest.voice": 1, correlation: 0 } },
    };
    const { scenario, agents, notes } = await fitted(LOG, { design, lift: true, set: { "agents.chair.voice": 0.2 } });
    expect(scenario.tasks).toMatchObject({ options: 4, loss: "brier" });
    expect(scenario.agents).toEqual(
      [{ veto: true, voice: 0.2 }, { voice: 0.5 }, { voice: 0.5 }].map((traits, k) => {
        const { name, accuracy, abstain } = agents[k];
        return { name, accuracy, abstain, ...traits };
      }),
    );
    expect(scenario.power.treatment).toEqual({ "agents.1.voice": 1, "agents.2.voice": 1, correlation: 0 });
    expect(notes.join()).toMatch(
      /options \(3, now 4\).*"chair" is "a2".*treatment arm overrides the fitted correlation.*lift/,
    );
  });
});

test("power takes the fitted scenario as it stands, and compares the vote with the best agent", async () => {
  const result = await fitted(SMALL);
  const { effect } = (
    await power(result.scenario, { workers: 1, set: { "power.sizes": [50], "power.simulations": 400 } })
  ).toJSON();
  const [vote, best] = ["voteAccuracy", "bestAgentAccuracy"].map((metric) => rowOf(result, metric));
  // The vote is the log's, with the model as two more items. The best agent's accuracy is the shrunk one.
  expect(effect[0].treatment).toBeCloseTo((8 * vote.observed + 2 * vote.fitted) / 10, 1.7);
  expect(effect[0].control).toBeCloseTo(best.fitted, 1.7);
});

test("an agent always right or always wrong is shrunk, and one that never answers is left out", async () => {
  const { scenario, notes } = await fitted(
    gridLog("ABAB", { a: "ABBA", b: "ABBB", right: "ABAB", wrong: "BAB.", mute: "...." }),
  );
  const [right, , , wrong] = scenario.agents;
  expect(scenario.agents.map(({ name }) => name)).toEqual(["right", "b", "a", "wrong"]);
  expect([right.accuracy < 0.99, wrong.accuracy > 0.01, wrong.abstain]).toEqual([true, true, 0.25]);
  // Shrinking keeps the 9 right answers.
  expect(scenario.agents.reduce((sum, own) => sum + 4 * (1 - own.abstain) * own.accuracy, 0)).toBeCloseTo(9, 2);
  expect(notes.join()).toMatch(/no answer: "mute"/);
});

test("a moment that the model cannot reach is shown as missed", async () => {
  const result = await fitted(gridLog("ABAB", { a: "ABBA", b: "BAAB" }));
  expect(result.scenario.correlation).toBe(0);
  expect(rowOf(result, "errorCorrelation")).toMatchObject({ observed: -1, fitted: expect.closeTo(0, 3) });
  expect(rowOf(result, "errorCorrelation")).toMatchObject({ matched: false, missed: true });
  expect(calibrationText({ toJSON: () => result })).toMatch(/correlation.* -1\.000 .* missed\n/);
  expect(rowOf(result, "sameWrong")).toMatchObject({ observed: null, reason: expect.any(String) });
  expect(result.notes.join()).toMatch(/errorCorrelation, -1.000, is out of this model's reach/);
});

test("open-ended answers get the most options allowed, unless the number is given", async () => {
  const rows = Array.from(
    { length: 60 },
    (_, k) => `q${k},a,${k % 2 ? k : `x${k}`},${k}\nq${k},b,${k % 4 ? k : `y${k}`},${k}`,
  );
  const content = ["item,agent,answer,truth", ...rows].join("\n");
  const open = await fitted(content);
  expect(open.scenario.tasks.options).toBe(100);
  expect(open.notes.join()).toMatch(/105 different labels/);
  expect((await fitted(content, { options: 3 })).scenario.tasks.options).toBe(3);
});

test("any name survives the scenario file", () => {
  const name = fc.oneof(
    fc.string({ unit: "binary", minLength: 1 }),
    fc.constantFrom(
      "007",
      "1e3",
      "null",
      "true",
      "~",
      "<<",
      "a: b",
      "# c",
      "- d",
      "{e}",
      "f,g",
      "*h",
      "i\nj",
      "__proto__",
    ),
  );
  const property = fc.property(name, name, (first, second) => {
    const scenario = { name: first, agents: [{ name: first, family: second }, { name: second }] };
    expect(parse(scenarioYaml(scenario, [JSON.stringify(second)]), { merge: true })).toEqual(scenario);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ["one agent", gridLog("AB", { a: "AA" }), {}, /2 or more agents/],
  ["a panel at the ceiling", gridLog("AB", { a: "AB", b: "AB" }), {}, /no correlation can be fitted/],
  ["a panel that is never right", gridLog("AB", { a: "ab", b: "aa" }), { labelsAsWritten: true }, /no answer equals/],
  ["too few options", gridLog("AB", { a: "BC", b: "AD", c: "BB", d: "AA" }), { options: 3 }, /"q1" has 4 labels/],
  ["options past the limit", SMALL, { options: 101 }, /from 2 to 100/],
  ["an override of what it fits", SMALL, { design: {}, set: { correlation: 0.2 } }, /comes from the pilot/],
  ["a single draw", SMALL, { draws: 1 }, /0, or a whole number from 2/],
  ["overrides without a design", SMALL, { set: { rounds: 2 } }, /without --design/],
  [
    "readings that alone beat an agent",
    SMALL,
    { design: { evidence: { readings: 1, reliability: 0.8 } } },
    /no signal preserves .* "middle".*: the design's readings alone give 0.800.*--lift/,
  ],
  [
    "a design that resizes a group",
    SMALL,
    { design: { agents: [{}], sweep: { "agents.0.count": [1, 3] } } },
    /varies agents.0.count/,
  ],
  [
    "a design for other tasks",
    SMALL,
    { design: { evidence: { readings: 1, reliability: 0.4 } } },
    /does not fit the pilot: .*reliability/,
  ],
  ["a turn that is not there", SMALL, { turn: 1 }, /no turn 1.*--turn 0/],
  [
    "too many agents",
    gridLog("A", Object.fromEntries(Array.from({ length: 1001 }, (_, k) => [k, "A"]))),
    {},
    /at most 1000/,
  ],
])("it refuses %s, and writes nothing", async (_, content, options, message) => {
  const out = scratch()("fit.yaml");
  const failure = await fitted(content, { ...options, out }).catch((error) => error);
  expect(failure).toBeInstanceOf(InputError);
  expect(failure.message).toMatch(message);
  expect(existsSync(out)).toBe(false);
});

test("the command writes a scenario that runs, prints its fit, and never overwrites", async () => {
  const path = scratch({ "pilot.csv": SMALL.replace("agent", "Model").replace(",,", ",NA,") });
  const call = ["calibrate", path("pilot.csv"), "--column", "agent=model", "--abstention", "NA", "--workers", "1"];
  expect(command(...call, "--draws", "3", "--out", path("fit.yaml")).stdout).toMatch(
    /best agent's accuracy \(best\) +0.875 +0\.[78]\d+.*\nvote's accuracy +0.625/,
  );
  const written = readFileSync(path("fit.yaml"), "utf8");
  const { scenario } = await fitted(SMALL, { draws: 3 }, "pilot.csv");
  expect(parse(written)).toEqual({ ...scenario, calibration: { ...scenario.calibration, draws: "pilot" } });
  expect((await simulate(path("fit.yaml"), { replicates: 2 }))("accuracy").n).toBe(2);
  await expect(fitted(SMALL, { out: path("fit.yaml") })).rejects.toThrow(/already exists/);
  expect(readFileSync(path("fit.yaml"), "utf8")).toBe(written);
});
