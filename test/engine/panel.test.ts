import { audit, exportLogs, run } from "dissensus";
import { expect, test } from "vitest";
import { OUTCOMES } from "../../dist/analysis/inference/power/outcomes.js";
import { rootsOf } from "../../dist/engine/address.js";
import { inclusionChances } from "../../dist/engine/panel/chances.js";
import { openingState, runTask } from "../../dist/engine/run-task.js";
import { Task } from "../../dist/engine/task.js";
import { AS_RUN } from "../../dist/records/intervention.js";
import { setUp } from "../../dist/session/setup.js";
import { expectNear, pick, scratch } from "../support.ts";
import { replays, sample } from "./drive.ts";

const OWN = { modules: ["test/engine/panel-extensions.js"] };
const RULES = ["additive", "bayesian", "degroot", "friedkin-johnsen", "bounded-confidence", "voter", "choice"];
const CROWD = { agents: [{ count: 12, accuracy: 0.7 }], panel: { size: 3 } };
/** The vote of three independent agents of accuracy 0.7 on two options. */
const OF_THREE = 0.7 ** 3 + 3 * 0.7 ** 2 * 0.3;

/** Returns a function that plays any task of the first replicate, on buffers that it reuses. */
async function player(scenario, options = {}) {
  const { design, plans } = await setUp(scenario, options);
  const task = new Task(plans.plan(design.cell(0).scenario));
  const roots = rootsOf(1);
  const state = openingState(task.plan, roots, 0);
  const play = (index) => runTask(task, state, { roots, replicate: 0, round: 0, task: index }, AS_RUN);
  return Object.assign(play, { task });
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
function expectShare(count, trials, chance) {
  expect(Math.abs(count / trials - chance)).toBeLessThanOrEqual(4 * Math.sqrt((chance * (1 - chance)) / trials));
}

test.each([
  [[1, 1, 2, 4], 1, [], [1 / 8, 1 / 8, 1 / 4, 1 / 2]],
  [[1, 1, 2, 40], 2, [], [1 / 4, 1 / 4, 1 / 2, 1]],
  [[1, 3, 10, 100, 0], 3, [], [1 / 4, 3 / 4, 1, 1, 0]],
  [[1, 0, 5], 3, [], [1, 0, 1]],
  [[0, 1, 3], 2, [0], [1, 1 / 4, 3 / 4]],
  [[1, 1, 3], 1, [0], [1, 0, 0]],
  [[1e-9, 1e-9, 1e9], 2, [], [1 / 2, 1 / 2, 1]],
])("workloads %j share %i seats, with %j always asked", (workloads, size, always, chances) => {
  expect([...inclusionChances(workloads, size, always)]).toEqual(chances.map((chance) => expect.closeTo(chance, 12)));
});

test("a task asks exactly its size, with the chances of its domain", async () => {
  const workloads = [{ law: 1 }, { law: 1, art: 1 }, 2, { law: 40, art: 1 }, 0];
  const play = await player({
    tasks: { domains: ["law", "art"] },
    agents: workloads.map((workload) => ({ workload })),
    panel: { size: 2 },
  });
  const chances = [
    [1 / 4, 1 / 4, 1 / 2, 1, 0],
    [0, 1 / 2, 1, 1 / 2, 0],
  ];
  const [tasks, seats, sizes] = [[0, 0], chances.map((row) => row.map(() => 0)), new Set()];
  for (let index = 0; index < 40_000; index++) {
    const { domain, asked } = play(index);
    tasks[domain]++;
    sizes.add(sum(asked));
    for (const [agent, one] of asked.entries()) seats[domain][agent] += one;
  }
  expect([...sizes]).toEqual([2]);
  for (const [domain, row] of chances.entries())
    for (const [agent, chance] of row.entries()) expectShare(seats[domain][agent], tasks[domain], chance);
});

test("with equal workloads, neighbours in the list sit together as often as any pair", async () => {
  const play = await player(CROWD);
  let together = 0;
  for (let index = 0; index < 40_000; index++) together += +(sum(play(index).asked.subarray(0, 2)) === 2);
  expectShare(together, 40_000, (3 * 2) / (12 * 11));
});

test("the vote of three of twelve is the vote of three, and the measures count those three", async () => {
  const row = await sample(CROWD);
  expectNear(row("accuracy"), OF_THREE);
  expectNear(row("memberAccuracy"), 0.7);
  expectNear(row("memberAccuracy", { agent: "agent-12" }), 0.7);
  expectNear(row("consensus"), 2 / 3 + (0.7 ** 3 + 0.3 ** 3) / 3);
  expect(row("cost").estimate).toBe(3);
});

test("sizes are drawn by their weights", async () => {
  const row = await sample({ ...CROWD, panel: { size: { 1: 1, 3: 3, 9: 0 } }, budget: 3 });
  expectNear(row("accuracy"), 0.25 * 0.7 + 0.75 * OF_THREE);
  expectNear(row("cost"), 2.5);
});

test("only those asked are paid for, and a budget must cover the largest panel", async () => {
  const talk = { ...CROWD, discussion: { turns: 2 }, costs: { message: 0.5 } };
  const cost = async (changes) => (await sample({ ...talk, ...changes }, 200))("cost").estimate;
  expect(await cost({})).toBe(3 + 2 * (3 + 6 * 0.5));
  expect(await cost({ budget: 10 })).toBe(3 + (3 + 6 * 0.5));
  expect(await cost({ panel: { size: 1 } })).toBe(1);
  expect(await cost({ discussion: {}, decision: { protocol: "single" } })).toBe(1);
  await expect(cost({ panel: { size: { 2: 1, 5: 1 } }, budget: 4 })).rejects.toThrow(/first answers, which cost 5/);
});

test("the agent that a protocol reads is always asked, and takes a seat", async () => {
  const agents = [{ name: "lead", accuracy: 0.9, workload: 0 }, { count: 5 }];
  const row = await sample({ agents, panel: { size: 2 }, decision: { protocol: "single" } });
  expectNear(row("accuracy"), 0.9);
  expectNear(row("memberAccuracy"), 0.8);
});

// The draws of an agent do not depend on those listed after it, so the two scenarios must agree on every task.
const TALKS = [{ turns: 0 }, { turns: 2 }, { turns: 3, blind: false, latency: 0.7, loss: 0.2 }];
const PARTS = [
  ...RULES.map((rule) => [rule, "majority"]),
  ...["single", "confidence", "evidence"].map((protocol) => ["additive", protocol]),
];
test.each(PARTS)("under %s and %s, a panel acts exactly as a group of its members alone", async (rule, protocol) => {
  for (const discussion of TALKS) {
    const group = { count: 4, accuracy: 0.5, abstain: 0.1, conformity: 2, update: { rule } };
    const world = { tasks: { options: 5 }, discussion, decision: { protocol }, costs: { message: 0.25 } };
    const alone = await player({ ...world, agents: [group] });
    const among = await player({ ...world, agents: [group, { ...group, workload: 0 }], panel: { size: 4 } });
    const stancesOf = (record) =>
      [record.firstStances, ...record.turnStances, record.finalStances].map((own) => [...own]);
    for (let index = 0; index < 100; index++) {
      const [small, large] = [alone(index), among(index)];
      expect(stancesOf(large)).toEqual(stancesOf(small).map((stances) => [...stances, -1, -1, -1, -1]));
      expect([large.answer, large.cost, large.probabilities]).toEqual([small.answer, small.cost, small.probabilities]);
    }
  }
});

test.each(RULES)("under %s, nothing of one task's panel is left for the next", async (rule) => {
  for (const discussion of TALKS) {
    const agents = [{ count: 9, accuracy: 0.5, conformity: 2, update: { rule } }];
    const world = { tasks: { options: 3 }, agents, discussion, panel: { size: { 1: 1, 2: 1, 5: 2 } } };
    const [forward, backward] = [await player(world), await player(world)];
    const held = (play) => (index) => {
      const { firstBeliefs, finalStances, cost } = play(index);
      return [...firstBeliefs, ...play.task.beliefs, ...finalStances, cost];
    };
    const indices = [...Array(60).keys()];
    expect(indices.map(held(forward))).toEqual(indices.toReversed().map(held(backward)).reverse());
  }
});

test("a weighted vote follows an expert who outweighs the rest of the panel", async () => {
  const agents = [
    { name: "expert", accuracy: 0.95, workload: 1000 },
    { count: 8, accuracy: 0.6 },
  ];
  const under = async (protocol) => (await sample({ agents, panel: { size: 3 }, decision: { protocol } }))("accuracy");
  expectNear(await under("weighted"), 0.95);
  const plain = 0.95 * (1 - 0.4 ** 2) + 0.05 * 0.6 ** 2;
  expectNear(await under("majority"), plain);
  // Of two options, the one held has a confidence from a half to 1, so two voters always outweigh one.
  expectNear(await under("confidence"), plain);
});

test("a user's protocol sees the panel as the whole group, and no other agent's signal", async () => {
  const under = async (protocol, size) =>
    (await sample({ ...CROWD, panel: { size }, decision: { protocol } }, 20_000, OWN))("accuracy");
  expectNear(await under("unanimous", 3), 0.7 ** 3);
  expectNear(await under("every-signal", 1), 0.7);
  expectNear(await under("evidence", 1), 0.7);
});

test("a mechanism can put its own panel in place of the one drawn", async () => {
  const agents = [
    { count: 5, accuracy: 0.2 },
    { name: "last", count: 3, workload: 0 },
  ];
  const world = { agents, panel: { size: 5 }, discussion: { turns: 1 }, mechanisms: { "last-three": {} } };
  const row = await sample(world, 20_000, OWN);
  expectNear(row("accuracy"), OF_THREE);
  expect(row("cost").estimate).toBe(6);
  expect(row("memberAccuracy", { agent: "agent-1" })).toMatchObject({ estimate: null, reason: "it was never asked" });
  await expect(sample({ ...world, panel: undefined }, 100, OWN)).rejects.toThrow(/record.asked.*there is no panel/);
});

test("the outcomes of a study are shares of those asked", async () => {
  const play = await player({ ...CROWD, agents: [{ count: 12, accuracy: 0.999999 }] });
  for (const { compile } of OUTCOMES.filter(({ name }) => ["memberAccuracy", "consensus"].includes(name)))
    expect(compile({}, play.task.plan.layout).value(play(0))).toBe(1);
});

test("a run and the audit of its export agree", async () => {
  const scenario = {
    replicates: 4,
    tasks: { count: 100, options: 3 },
    agents: [
      { name: "a", count: 3, accuracy: 0.8, workload: 3, update: "choice" },
      { name: "b", count: 5, accuracy: 0.5, abstain: 0.2, update: "choice" },
    ],
    panel: { size: { 2: 1, 5: 1 } },
    discussion: { turns: 2 },
  };
  const path = scratch();
  await exportLogs(scenario, { out: path(), workers: 1 });
  const { summary } = (await run(scenario, { workers: 1 })).toJSON();
  const audited = (await audit(path("answers.csv"))).toJSON().summary;
  const shared = summary.filter(({ metric }) => /^(consensus|turn\w+|\w*[mM]emberAccuracy)$/.test(metric));
  expect(shared).toHaveLength(1 + 2 * 4 + 2 * 9);
  for (const { metric, agent, turn, estimate } of shared) {
    const where = turn == null ? { agent } : { agent, turn };
    expect(pick(audited, metric, where).estimate, `${metric} ${agent} ${turn}`).toBeCloseTo(estimate, 10);
  }
});

test("a replay shows only those who were asked", async () => {
  for (const { stances, messages } of await replays({ ...CROWD, discussion: { turns: 1 } }, 3)) {
    const asked = new Set(stances.map(({ agent }) => agent));
    expect([asked.size, stances.length, messages.length]).toEqual([3, 9, 6]);
    expect(new Set(messages.flatMap(({ agent, listener }) => [agent, listener]))).toEqual(asked);
  }
});

test.each([
  [{ evidence: { readings: 1 } }, /readings or twins/],
  [{ topology: "ring" }, /the topology ring/],
  [{ decision: { protocol: "bayes" } }, /the protocol bayes/],
  [{ decision: { protocol: "jury" } }, /the protocol jury/],
  [{ measures: ["errors"] }, /the measure errors/],
  [{ reliability: {} }, /the mechanism (truth|reliability)/],
  [{ mechanisms: { unaware: {} } }, /the mechanism unaware.*allowsPanel/],
  [{ tasks: { domains: ["law", "art"] }, agents: [{ count: 4, workload: { law: 1 } }] }, /in the domain "art"/],
  [{ panel: { size: { 2.5: 1 } } }, /whole number/],
  [{ panel: { size: { 2: 0 } } }, /a weight above 0/],
])("a panel is refused with %j", async (changes, message) => {
  const refusal = player({ ...CROWD, ...changes }, OWN);
  await expect(refusal).rejects.toThrow(message);
  await expect(refusal).rejects.toThrow(/panel/);
});

test("a workload must name known domains, and cannot be swept without a panel", async () => {
  await expect(player({ agents: [{ workload: { genral: 1 } }] })).rejects.toThrow(/not in tasks.domains/);
  const sweep = { "agents.0.workload": [1, 2] };
  await expect(run({ agents: [{}, {}], sweep })).rejects.toThrow(/no effect: there is no panel/);
});
