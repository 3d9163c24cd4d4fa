import { existsSync, readFileSync } from "node:fs";
import { choose, InputError, power, prereg, report } from "dissensus";
import seedrandom from "seedrandom";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { askedOf, playedOn } from "../../scripts/pilots/designs.js";
import { mean } from "../../scripts/pilots/real.js";
import { save } from "../analysis/logs/pilot-log.js";
import { blocItems, csvOf, fitted } from "../forecast/logs.js";
import { command, expectCoverage, ROOT, scratch, simulate } from "../support.js";
import { chosenFrom, independentItems, logOf } from "./support.js";

const asReal = (items) => items.map(({ truth, said }) => ({ truth, turns: [new Map(Object.entries(said))] }));

describe("in a small world with unequal prices", () => {
  const agents = [
    { name: "tiny", accuracy: 0.62, price: 0.5 },
    { name: "small", accuracy: 0.7, price: 1 },
    { name: "medium", accuracy: 0.74, price: 2 },
    { name: "large", accuracy: 0.85, price: 9 },
  ];
  const world = { tasks: { options: 3 }, correlation: 0, agents };
  // Every pattern of answers with its chance. The truth is "0".
  const patterns = agents.reduce(
    (before, { name, accuracy }) =>
      before.flatMap(({ said, chance }) =>
        ["0", "1", "2"].map((answer) => ({
          said: new Map([...said, [name, answer]]),
          chance: chance * (answer === "0" ? accuracy : (1 - accuracy) / 2),
        })),
      ),
    [{ said: new Map(), chance: 1 }],
  );
  const expected = (of) => patterns.reduce((sum, { said, chance }) => sum + chance * of(said), 0);
  const priceOf = ({ name }) => agents.find((agent) => agent.name === name).price;
  const exact = (row) => ({
    accuracy: expected((said) => playedOn([{ truth: "0", turns: [said] }], row)),
    cost: expected((said) => askedOf(row, said).reduce((sum, member) => sum + priceOf(member), 0)),
  });

  test("every design's accuracy and cost agree with an enumeration", async () => {
    const { designs, complete } = await chosenFrom(world, { protocols: ["single", "majority", "weighted", "cascade"] });
    expect(complete).toBe(true);
    expect(designs.filter(({ protocol }) => protocol === "cascade").length).toBeGreaterThan(2);
    for (const row of designs) {
      const { accuracy, cost } = exact(row);
      expect(Math.abs(row.estimate - accuracy)).toBeLessThan(4 * row.se);
      // A cost of at most 12.5 has a standard error under 0.02 on these tasks.
      expect(Math.abs(row.cost - cost)).toBeLessThan(row.protocol === "cascade" ? 0.08 : 1e-9);
    }
  });

  test("the stored scenario plays the chosen cascade in the engine, and the report draws the frontier", async () => {
    const out = scratch()("choice");
    const { chosen, single } = await chosenFrom(world, { budget: 7, out });
    expect([chosen.protocol, single.members[0].name]).toEqual(["cascade", "large"]);
    const row = await simulate(`${out}/scenario.yaml`, { replicates: 200, set: { "tasks.count": 500 } });
    for (const metric of ["accuracy", "cost"])
      expect(Math.abs(row(metric).estimate - exact(chosen)[metric])).toBeLessThan(4 * row(metric).se);
    const { arms } = (
      await power(`${out}/scenario.yaml`, { workers: 1, replicates: 100, set: { "power.sizes": [500] } })
    ).toJSON();
    expect(arms.map((arm) => arm.mean)).toEqual([expect.closeTo(0.85, 2), expect.closeTo(exact(chosen).accuracy, 2)]);
    const { figures, finding } = await report(out);
    expect(figures.join()).toContain("frontier");
    expect(finding).toMatch(/within a budget of 7 cost units a task is a cascade of/);
    expect(readFileSync(`${out}/designs.csv`, "utf8")).toMatch(/^protocol,members,cost,estimate/);
  });

  test("a target gets the cheapest design that reaches it, or is said to be out of reach", async () => {
    const { designs, chosen } = await chosenFrom(world, { target: 0.78 });
    expect(chosen.estimate).toBeGreaterThanOrEqual(0.78);
    expect(designs.filter((row) => row.cost < chosen.cost && row.estimate > 0.78 + 3 * row.se)).toEqual([]);
    const path = scratch({ "world.json": JSON.stringify(world) });
    expect(command("choose", path("world.json"), "--target", "0.999").stdout).toMatch(
      /^No design reaches an accuracy of 0.999/,
    );
  });
});

test("repeated samples are counted up to the group's size, and follow Condorcet", async () => {
  const world = { tasks: { options: 2 }, correlation: 0, agents: [{ name: "model", count: 5, accuracy: 0.7 }] };
  const { chosen } = await chosenFrom(world, { protocols: ["single", "majority"], budget: 4 });
  // A fourth vote adds nothing to three.
  expect(chosen.members).toHaveLength(3);
  expect(Math.abs(chosen.estimate - 0.784)).toBeLessThan(4 * chosen.se);
});

test("among agents who are all as good, the best-looking design's luck is taken out", async () => {
  // Copies of a coin, in effect: with two options and an accuracy of one half, every design is right half the time.
  const rows = [];
  const naive = [];
  for (let pilot = 0; pilot < 40; pilot++) {
    const uniform = seedrandom.alea(`coins ${pilot}`);
    const coin = () => (uniform() < 0.5 ? "A" : "B");
    const items = Array.from({ length: 100 }, () => ({
      truth: coin(),
      domain: "all",
      said: Object.fromEntries([..."abcdefg"].map((name) => [name, coin()])),
    }));
    const { chosen } = await chosenFrom(logOf(items), { protocols: ["single", "majority", "weighted"] });
    rows.push(chosen);
    naive.push(playedOn(asReal(items), chosen));
  }
  const error = 3 * 0.05 * Math.sqrt(1 / rows.length);
  expect(mean(naive)).toBeGreaterThan(0.5 + 2 * error);
  expect(Math.abs(mean(rows.map(({ estimate }) => estimate)) - 0.5)).toBeLessThan(error);
  expectCoverage(rows.filter(({ lower, upper }) => lower < 0.5 && 0.5 < upper).length, rows.length);
});

test("the weights found are those of independent agents, and the beam finds the good ones among many", async () => {
  const accuracies = [0.8, 0.65, 0.6, 0.55, ...Array(10).fill(0.27)];
  const items = independentItems(accuracies, 3000, "beam");
  const { chosen, complete } = await chosenFrom(logOf(items), { budget: 4, protocols: ["weighted"] });
  expect(complete).toBe(false);
  expect(chosen.members.map(({ name }) => name)).toEqual(["m0", "m1", "m2", "m3"]);
  for (const [k, { weight }] of chosen.members.entries())
    expect(Math.abs(weight - Math.log((3 * accuracies[k]) / (1 - accuracies[k])))).toBeLessThan(0.3);
});

test("one model that is far ahead is said to be best alone, and its study tests the runner-up", async () => {
  const [log, out] = [logOf(independentItems([0.97, 0.3, 0.3], 300, "alone")), scratch()("choice")];
  expect(command("choose", log, "--out", out).stdout).toMatch(/^One model alone is best: m0\./);
  const { decision, power: study } = parse(readFileSync(`${out}/scenario.yaml`, "utf8"));
  expect([decision.protocol, study.control]).toEqual(["single", {}]);
  expect(study.treatment.decision.protocol).not.toBe("single");
});

describe("on a log", () => {
  const items = blocItems(400);

  test.each(["majority", "weighted", "dawid-skene", "cascade"])(
    "the engine replays a chosen %s on it, and forecasts what choose said",
    async (protocol) => {
      const out = scratch()("choice");
      const { chosen, single, scenario } = await chosenFrom(logOf(items), {
        protocols: [protocol],
        prices: { a: 2, b: 2 },
        out,
      });
      const small = { replicates: 10, set: { measures: ["accuracy"], "calibration.draws": [] } };
      const row = (await simulate(scenario, small))("accuracy");
      expect(row.source).toBe("log");
      expect(Math.abs(row.estimate - chosen.estimate)).toBeLessThan(0.003);
      const [{ luck }] = scenario.calibration.chosen;
      expect(Math.abs(chosen.estimate + luck - playedOn(asReal(items), chosen, asReal(items)))).toBeLessThan(0.003);
      if (protocol !== "cascade") return;
      expect((await simulate(scenario, small))("cost").estimate).toBeCloseTo(chosen.cost, 2);
      const { markdown, arms } = (
        await prereg(scenario, { workers: 1, replicates: 50, effect: 0.05, set: { "power.assurance": false } })
      ).toJSON();
      expect(markdown).toMatch(/a cascade that asks.*cost units/s);
      expect(Math.abs(arms[0].mean - single.estimate)).toBeLessThan(0.005);
    },
  );

  test("its calibrated scenario gives the same designs, less an agent who is dropped", async () => {
    const { scenario } = await fitted(csvOf(items), { draws: 0 });
    expect((await chosenFrom(scenario)).designs).toEqual((await chosenFrom(logOf(items))).designs);
    const { designs } = await chosenFrom(scenario, { set: { "agents.c.count": 0 } });
    expect(designs.flatMap(({ members }) => members.map(({ name }) => name))).not.toContain("c");
    await expect(choose(scenario, { set: { correlation: 0.9 } })).rejects.toThrow(/calibration=null/);
  });

  test("a cost column gives the prices, and --price overrules it", async () => {
    const costs = { a: 0.2, b: 0.3, c: 0.01, d: 0.001, e: 0.002 };
    const lines = csvOf(items)
      .split("\n")
      .map((line, k) => `${line},${k ? costs[line.split(",")[1]] : "cost"}`);
    const { designs } = await chosenFrom(save(lines.join("\n")), {
      prices: { b: 0.1 },
      protocols: ["single", "majority"],
    });
    const given = { ...costs, b: 0.1 };
    for (const { members, cost } of designs)
      expect(cost).toBeCloseTo(
        members.reduce((sum, { name }) => sum + given[name], 0),
        9,
      );
  });

  test("neither workers nor the order of its rows for an item change a digit", async () => {
    const turned = items.map((item) => ({ ...item, said: Object.fromEntries(Object.entries(item.said).reverse()) }));
    expect(await chosenFrom(logOf(turned), { workers: 2 })).toEqual(await chosenFrom(logOf(items), { workers: 1 }));
  });

  test("it reports progress, and a signal stops it before anything is written", async () => {
    const [shares, stop, out] = [[], new AbortController(), scratch()("choice")];
    const onProgress = ({ share }) => shares.push(share) > 2 && stop.abort();
    await expect(choose(logOf(items), { onProgress, signal: stop.signal, out })).rejects.toThrow(/abort/i);
    expect([shares.length, shares[2] > shares[1], existsSync(out)]).toEqual([3, true, false]);
  });

  test.each([
    [{ prices: { a: -1 } }, /price of "a" must be a number, 0 or more/],
    [{ prices: { z: 1 } }, /no agent "z"/],
    [{ prices: { a: 0.01 } }, /no price is given for "b"/],
    [{ budget: 0.5 }, /buys nothing: the cheapest agent/],
    [{ budget: 1, protocols: ["majority"] }, /buys no design of majority/],
    [{ target: 80 }, /at most 1/],
    [{ protocols: ["majorty"] }, /no "majorty".*majority/],
    [{ protocols: ["discussion"] }, /leaves no design.*no discussion/],
    [{ seed: 2 }, /no effect on a log/],
  ])("%j is refused", async (options, cause) => {
    const error = await choose(logOf(items), options).catch((own) => own);
    expect([error instanceof InputError, error.message]).toEqual([true, expect.stringMatching(cause)]);
  });
});

test("in a crowd, Dawid–Skene learns who answers backwards", async () => {
  const uniform = seedrandom.alea("crowd");
  const items = Array.from({ length: 1500 }, () => {
    const truth = Number(uniform() < 0.5);
    const workers = [...Array(30).keys()]
      .map((k) => [uniform(), k])
      .sort((a, b) => a[0] - b[0])
      .slice(0, 5);
    const said = workers.map(([, k]) => [`w${k}`, "NY"[uniform() < (k % 2 ? 0.8 : 0.2) ? truth : 1 - truth]]);
    return { truth: "NY"[truth], domain: "all", said: Object.fromEntries(said) };
  });
  const { chosen, designs } = await chosenFrom(logOf(items));
  expect(chosen).toMatchObject({ protocol: "dawid-skene", panel: 5, cost: 5 });
  // Five independent votes that are each right four times in five.
  expect(Math.abs(chosen.estimate - 0.94208)).toBeLessThan(3 * chosen.se);
  expect(designs.filter((row) => row.protocol === "majority" && (row.close || row.estimate > 0.55))).toEqual([]);
});

test.each([
  ["helps", true],
  ["harms", false],
])("a debate that %s is a design at the cost of all its calls", async (name, wins) => {
  const { chosen, designs } = await chosenFrom(`${ROOT}test/fixtures/pilots/debate-${name}.csv`);
  const talks = designs.filter(({ protocol }) => protocol === "discussion");
  expect(talks.length).toBeGreaterThan(0);
  for (const { cost, turns, members } of talks) expect(cost).toBe(members.length * (turns + 1));
  expect(chosen.protocol === "discussion").toBe(wins);
});
