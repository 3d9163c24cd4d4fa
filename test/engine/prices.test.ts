import { power, run } from "dissensus";
import { describe, expect, test } from "vitest";
import { simulate } from "../support.js";

const AGENTS = [
  { name: "a", price: 0.5, accuracy: 0.6 },
  { name: "b", price: 4, accuracy: 0.8 },
  { name: "c", accuracy: 0.7 },
];
const THREE = { replicates: 2, tasks: { count: 30 }, agents: AGENTS, costs: { answer: 2 }, measures: ["accuracy"] };
const costOf = async (changes) => (await simulate({ ...THREE, ...changes }))("cost").estimate;
const rowsOf = async (changes) => (await run({ ...THREE, ...changes }, { workers: 1 })).toJSON().summary;

describe("prices", () => {
  test.each([
    ["a vote", {}, 6.5],
    ["single", { decision: { protocol: "single" } }, 0.5],
    ["two turns", { discussion: { turns: 2 } }, 19.5],
    ["a relay, whose first agent hears nobody", { discussion: { turns: 1 }, topology: "relay" }, 12.5],
    ["a budget for one turn of two", { discussion: { turns: 2 }, budget: 19 }, 13],
    ["a named judge", { decision: { protocol: "judge", judges: ["b"] } }, 10.5],
    ["judges in turn", { decision: { protocol: "judge" } }, 6.5 + 6.5 / 3],
    ["a site's judge", { sites: { own: { agents: ["a", "b"], protocol: "judge", judges: ["a"] } } }, 7],
    ["the dissenter", { agents: [{ count: 3, price: 5 }], decision: { protocol: "dissenter" } }, 20],
    ["a panel", { agents: AGENTS.with(1, { ...AGENTS[1], workload: 0 }), panel: { size: 2 } }, 2.5],
    [
      "a panel that talks",
      { agents: AGENTS.with(0, { ...AGENTS[0], workload: 0 }), panel: { size: 2 }, discussion: { turns: 1 } },
      12,
    ],
  ])("%s", async (_, changes, cost) => {
    expect(await costOf(changes)).toBeCloseTo(cost, 9);
  });

  test.each([
    ["reopened votes", { veto: true, strategicVeto: 1 }, { evidence: { readings: 2 }, decision: { lock: 3 } }],
    ["the daily pipeline", {}, { daily: {} }],
  ])("one price for all is costs.answer, in %s", async (_, traits, changes) => {
    const group = { count: 3, ...traits };
    const usual = await costOf({ ...changes, agents: [group], costs: { answer: 7 } });
    expect(await costOf({ ...changes, agents: [{ ...group, price: 7 }] })).toBeCloseTo(usual, 9);
  });

  test("a budget must cover the dearest panel", async () => {
    await expect(costOf({ panel: { size: 2 }, budget: 5.9 })).rejects.toThrow(/first answers, which cost 6/);
  });

  test.each([
    [{ decision: { protocol: "single" }, sweep: { "agents.b.price": [1, 2] } }, /never asks/],
    [{ agents: AGENTS.slice(0, 2), sweep: { "costs.answer": [1, 2] } }, /its own price/],
  ])("a price without effect cannot be swept", async (changes, reason) => {
    await expect(rowsOf(changes)).rejects.toThrow(reason);
  });
});

describe("a count of 0", () => {
  const dropping = (group, more = {}) => AGENTS.with(group, { ...AGENTS[group], count: 0, ...more });

  test.each(["single", "majority", "weighted", "cascade", "dawid-skene"])("is no group, under %s", async (protocol) => {
    const world = { decision: { protocol }, measures: undefined, correlation: { measured: 0.2 } };
    if (protocol === "weighted") world.correlation = 0.2;
    const agents = dropping(0, { veto: true, tool: 0.5, withdraw: 1, update: "voter", evidence: { readings: 2 } });
    expect(await rowsOf({ ...world, agents })).toEqual(await rowsOf({ ...world, agents: AGENTS.slice(1) }));
  });

  test("takes its row out of a matrix", async () => {
    const correlation = [
      [1, 0.1, 0.8],
      [0.1, 1, 0.2],
      [0.8, 0.2, 1],
    ];
    const without = await rowsOf({
      agents: [AGENTS[0], AGENTS[2]],
      correlation: [
        [1, 0.8],
        [0.8, 1],
      ],
    });
    expect(await rowsOf({ agents: dropping(1), correlation })).toEqual(without);
    await expect(rowsOf({ agents: dropping(1), correlation: [[1]] })).rejects.toThrow(/needs 2, or 3/);
  });

  test("must leave an agent, and one with a workload", async () => {
    await expect(rowsOf({ agents: [{ count: 0 }] })).rejects.toThrow(/at least one agent/);
    const agents = [
      { name: "a", count: 0 },
      { count: 2, workload: 0 },
    ];
    await expect(rowsOf({ agents, panel: { size: 1 } })).rejects.toThrow(/no agent has a workload/);
  });

  test("makes the group's other keys idle only where it is dropped in every cell", async () => {
    const sweep = { "agents.a.accuracy": [0.6, 0.9] };
    await expect(rowsOf({ agents: dropping(0), sweep })).rejects.toThrow(/count is 0/);
    await rowsOf({ sweep: { ...sweep, "agents.a.count": [0, 1] } });
    await rowsOf({ agents: dropping(0), decision: { protocol: "single" }, sweep: { "agents.b.price": [1, 2] } });
  });
});

describe("a protocol that is told the true correlation is labelled", () => {
  const site = (own) => ({ sites: { own: { agents: ["a", "b"], protocol: "evidence", ...own } } });
  test.each([
    [{ decision: { protocol: "evidence" } }, true],
    [{ decision: { protocol: "dissenter" } }, true],
    [{ decision: { protocol: "router" } }, true],
    [site({}), true],
    [site({ assumedCorrelation: 0 }), false],
    [site({ agents: ["a"] }), false],
    [{ decision: { protocol: "evidence", assumedCorrelation: 0 } }, false],
    [{ decision: { protocol: "evidence" }, topology: "relay" }, false],
    [{ decision: { protocol: "evidence" }, panel: { size: 1 } }, false],
    [{ evidence: { readings: 1 }, measures: ["fidelity"] }, false],
  ])("%j: %s", async (changes, labelled) => {
    expect(new Set((await rowsOf(changes)).map(({ oracle }) => oracle === true))).toEqual(new Set([labelled]));
  });

  test("and power says how to lift that", async () => {
    const design = { treatment: { "decision.protocol": "evidence" }, sizes: [50], simulations: 20 };
    const { warnings } = (await power({ agents: AGENTS, power: design }, { workers: 1 })).toJSON();
    expect(JSON.stringify(warnings)).toMatch(/oracle.*assumed correlation/);
  });
});

describe("arms that share their answers pay once for each agent whom any of them asks", () => {
  const cascade = { decision: { protocol: "cascade", stages: [["b"], ["c"]], lead: 1 } };
  test.each([
    ["one agent, and a cascade of the others", { decision: { protocol: "single" } }, cascade, 4.5],
    ["one agent, and the vote of all", { decision: { protocol: "single" } }, {}, 5.5],
    ["two panels that overlap", { "agents.a.count": 0 }, { "agents.b.count": 0 }, 5.5],
    ["one sample and three", {}, { "agents.b.count": 3 }, 13.5],
    ["a vote of all, and a debate of two", {}, { "agents.b.count": 0, "discussion.turns": 2 }, 8.5],
  ])("%s", async (_, control, treatment, perTask) => {
    const design = { control, treatment, shares: "answers", sizes: [10], simulations: 20, budget: 990 };
    const [row] = (await power({ agents: AGENTS, power: design }, { workers: 1 })).toJSON().required;
    expect(row.affordableSize).toBe(Math.floor(990 / perTask));
  });
});
