import { choose } from "dissensus";
import { expect, test } from "vitest";
import { save } from "../analysis/logs/pilot-log.js";
import { csvOf, fitted } from "../forecast/logs.js";
import { scratch, simulate } from "../support.js";
import { chosenFrom, independentItems, logOf } from "./support.js";

test("a cheap design is not credited with a dear agent's accuracy", async () => {
  // The guesser's weight is about 0, so some folds find no weighted vote of the two cheap agents.
  const cheap = [];
  for (let pilot = 0; pilot < 30; pilot++) {
    const items = independentItems([0.55, 0.25, 0.95], 200, `dear ${pilot}`);
    const { designs, notes } = await chosenFrom(logOf(items), {
      prices: { m2: 50 },
      protocols: ["single", "weighted"],
    });
    expect(notes.join()).toMatch(/no --price of their own, and cost 1: "m0".*"m1"\./);
    const alone = items.filter(({ truth, said }) => said.m0 === truth).length / items.length;
    cheap.push(...designs.filter(({ cost }) => cost < 50).map(({ estimate }) => estimate - alone));
  }
  expect(Math.max(...cheap)).toBeLessThan(1e-9);
});

const samples = (count) => ({ tasks: { options: 2 }, correlation: 0, agents: [{ name: "m", count, accuracy: 0.6 }] });

test("the cheapest design for a target is found among many sizes", async () => {
  // By Condorcet, 9 votes give 0.733 and 11 give 0.753.
  expect((await chosenFrom(samples(41), { target: 0.743, protocols: ["majority"] })).chosen.cost).toBe(11);
});

test("a budget buys as many of a large group as it can", async () => {
  const { chosen, complete } = await chosenFrom(samples(60), { budget: 17, protocols: ["majority"] });
  expect([chosen.cost, complete]).toEqual([17, true]);
  expect((await chosenFrom(samples(60), { protocols: ["majority"] })).complete).toBe(false);
});

test("a crowd whose workers each answer once gets a vote, and no lucky worker", async () => {
  const items = independentItems([0.7, 0.7, 0.7], 40, "once").map((item, k) => ({
    ...item,
    said: Object.fromEntries(Object.entries(item.said).map(([name, answer]) => [`${name}x${k}`, answer])),
  }));
  const { chosen, single } = await chosenFrom(logOf(items));
  expect([chosen.panel, single.upper - single.lower > 0.5]).toEqual([3, true]);
});

test("a matrix without a row for a dropped group is stored with the right rows", async () => {
  const agents = [{ name: "z", count: 0 }, ...[..."abc"].map((name, k) => ({ name, accuracy: 0.7 + k / 50 }))];
  const correlation = [
    [1, 0.8, 0.1],
    [0.8, 1, 0],
    [0.1, 0, 1],
  ];
  const { scenario } = await chosenFrom({ agents, correlation }, { protocols: ["majority"], out: scratch()("choice") });
  const row = (name) => scenario.agents.findIndex((agent) => agent.name === name);
  const stored = [..."abc"].map((one) => [..."abc"].map((other) => scenario.correlation[row(one)][row(other)]));
  expect(stored).toEqual(correlation);
});

test("a group is refused if a matrix tells its members apart", async () => {
  const world = (first) => ({
    agents: [{ name: "m", count: 3 }],
    correlation: [
      [1, first, 0.1],
      [first, 1, 0.1],
      [0.1, 0.1, 1],
    ],
  });
  await expect(choose(world(0.9))).rejects.toThrow(/"m-3", whose correlations differ/);
  expect((await chosenFrom(world(0.1), { protocols: ["majority"] })).chosen.cost).toBe(3);
});

test("unnamed agents have the same names in the stored scenario as in the table", async () => {
  const agents = [0.4, 0.7, 0.72, 0.75].map((accuracy) => ({ accuracy }));
  const options = { budget: 3, protocols: ["majority"], out: scratch()("choice") };
  const { chosen, scenario } = await chosenFrom({ agents, correlation: 0 }, options);
  const kept = scenario.agents.filter(({ count }) => count !== 0).map(({ name }) => name);
  expect(kept.sort()).toEqual(chosen.members.map(({ name }) => name));
});

test("the dear turns of a debate are charged to the discussion alone, here and in the stored study", async () => {
  const [before, after] = [0.6, 0.95].map((own) => independentItems([own, own, own], 120, "turns"));
  const rows = [before, after].flatMap((items, turn) =>
    items.flatMap(({ truth, said }, item) =>
      Object.entries(said).map(([agent, answer]) => {
        // Each turn's answers are moved onto the first turn's truth.
        const shift = "ABCD".indexOf(before[item].truth) - "ABCD".indexOf(truth) + 4;
        return [
          item,
          agent,
          "ABCD"[("ABCD".indexOf(answer) + shift) % 4],
          before[item].truth,
          turn,
          turn ? 5 : 1,
        ].join();
      }),
    ),
  );
  const log = save(["item,agent,answer,truth,turn,cost", ...rows].join("\n"));
  const { chosen, single, scenario } = await chosenFrom(log, { out: scratch()("choice") });
  expect([chosen.protocol, chosen.cost, single.cost]).toEqual(["discussion", 18, 1]);
  for (const [arm, cost] of [
    ["treatment", 18],
    ["control", 1],
  ]) {
    const set = { ...scenario.power[arm], power: null, "calibration.draws": [] };
    expect((await simulate(scenario, { replicates: 2, set }))("cost").estimate).toBeCloseTo(cost, 9);
  }
});

test("two agents who always answer are never both paid for", async () => {
  for (let pilot = 0; pilot < 10; pilot++)
    expect((await chosenFrom(logOf(independentItems([0.7, 0.7], 60, `pair ${pilot}`)))).chosen.cost).toBe(1);
});

test("Dawid–Skene is not handed a key in which the right option always comes first", async () => {
  const items = independentItems([0.6, 0.6, 0.6], 400, "first").filter(({ truth }) => truth === "A");
  const { chosen, notes } = await chosenFrom(logOf(items));
  expect(chosen.upper).toBeLessThan(0.9);
  expect(notes.join()).toMatch(/same truth: dawid-skene/);
});

test("a calibrated scenario without its pilot's answers says what its intervals leave out", async () => {
  const { scenario } = await fitted(csvOf(independentItems([0.6, 0.7], 60, "bare")), { draws: 0 });
  const { notes } = await chosenFrom(scenario, { protocols: ["single"], set: { "calibration.pilot.answers": null } });
  expect(notes.join()).toMatch(/leave out the pilot's sampling error/);
});

test("an agent who missed the hard items is left out, and the stored scenario agrees", async () => {
  const [easy, hard] = [
    [0.85, 0.8, 0.8, 0.8],
    [0.4, 0.4, 0.4, 0.4],
  ].map((own, k) => independentItems(own, 200 - 100 * k, `gaps ${k}`));
  const items = [...easy, ...hard.map(({ said: { m0, ...said }, ...item }) => ({ ...item, said }))];
  const { chosen, notes, scenario, items: count } = await chosenFrom(logOf(items), { out: scratch()("out") });
  expect([count, chosen.members.map(({ name }) => name).includes("m0")]).toEqual([300, false]);
  expect(notes.join()).toMatch(/m0 \(right on 1\d\d of 200\)/);
  const row = (await simulate(scenario, { replicates: 4, set: { measures: ["accuracy"] } }))("accuracy");
  expect(Math.abs(row.estimate - chosen.estimate)).toBeLessThan(0.005);
});

test("a debate that stops early costs the calls that were made", async () => {
  const rows = independentItems([0.6, 0.6, 0.6], 100, "stops").flatMap(({ truth, said }, item) =>
    Object.entries(said).flatMap(([agent, answer]) => [
      [item, agent, answer, truth, 0],
      ...(item < 40 ? [[item, agent, truth, truth, 1]] : []),
    ]),
  );
  const { designs } = await chosenFrom(save(["item,agent,answer,truth,turn", ...rows].join("\n")), {
    protocols: ["discussion"],
  });
  expect(designs.map(({ cost }) => cost)).toEqual([4.2]);
});
