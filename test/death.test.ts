import { readdirSync } from "node:fs";
import { check, judge } from "dissensus";
import { expect, test } from "vitest";
import { command, scratch } from "./support.ts";

const WORLDS = readdirSync("scenarios/death").map((file) => `death/${file.replace(".yaml", "")}`);
const NOISE = WORLDS.filter((world) => world.endsWith("-noise"));
const once = async (world, set) => (await check(`death/${world}`, { set, workers: 1 })).toJSON();

test("every world with real claims gives its expected verdict often enough", () => {
  const { status, stdout } = command("check", ...WORLDS.filter((world) => !NOISE.includes(world)), "--quick", "--json");
  const { verdicts } = JSON.parse(stdout);
  expect(verdicts.filter(({ passed }) => !passed)).toEqual([]);
  expect(new Set(verdicts.map(({ condition, expected }) => `${condition} ${expected}`)).size).toBe(14 * 3);
  expect(status).toBe(0);
}, 280_000);

test("no condition survives on noise", async () => {
  const { verdicts } = (await check(NOISE, { studies: 2 })).toJSON();
  // The first condition is about errors, and reads no evidence.
  expect(new Set(verdicts.map(({ condition }) => condition)).size).toBe(13);
  expect(verdicts.filter(({ rates }) => rates.survived > 0)).toEqual([]);
}, 120_000);

test("under a vote, τ does not predict the decision merely by agreeing with it", async () => {
  const { clauses } = await once("03-transmission-survived", {
    replicates: 60,
    "tasks.count": 40,
    "decision.protocol": "majority",
    "systems.ranges": { "agents.0.count": [1, 9], correlation: [0] },
    "agents.0.accuracy": 0.7,
    "evidence.readings": 1,
  });
  // Every system has the same gate, and a vote of nine is far better than one agent.
  for (const { estimate } of clauses.filter(({ clause }) => clause === "utility-by-survival"))
    expect(estimate).toBeLessThan(0.1);
});

const GATES = ["agenda", "review", "aggregation"];

test.each([
  ["01-mathematical-survived", { replicates: 40, "systems.ranges": { correlation: [0.3] } }, /merely alike/],
  ["13-reversibility-survived", { "systems.ranges": { "dormancy.time": [2] } }, /merely alike/],
  [
    "09-localisation-survived",
    {
      replicates: 90,
      features: { cue: { gap: 0 } },
      ...Object.fromEntries(GATES.map((gate) => [`gates.${gate}.weights`, { cue: 1, prestige: 0 }])),
    },
    /not shown to move/,
  ],
])("%s is inconclusive where the study cannot tell", async (world, set, why) => {
  const { verdicts, clauses } = await once(world, set);
  expect(verdicts[0].verdict).toBe("inconclusive");
  expect(clauses.map(({ reason }) => reason).join()).toMatch(why);
});

test("the hash covers the attack's budget, wherever it is set, and not the size of the study", async () => {
  const hash = async (set) =>
    (await once("11-strategy-inconclusive", { replicates: 2, "tasks.count": 2, ...set })).verdicts[0].marginsHash;
  const changes = [
    {},
    { rounds: 5 },
    { "adaptation.rate": 0.1 },
    { "adaptation.budget": 2 },
    { "adaptation.strategy": "climb" },
    { domains: { mixed: {}, cleaner: { "adaptation.observed": 3 } } },
  ];
  const hashes = [];
  for (const change of changes) hashes.push(await hash(change));
  expect(new Set(hashes).size).toBe(changes.length);
  expect(await hash({ replicates: 3 })).toBe(hashes[0]);
});

const eachClause = (evidence, change) => ({ ...evidence, clauses: evidence.clauses.map(change) });

test.each([
  [
    "triggers on one domain",
    "02-increment-survived",
    (evidence) => {
      const alone = (k) => eachClause(evidence, (clause) => ({ ...clause, domains: [clause.domains[k]] }));
      const anywhere = [...evidence.clauses[0].domains.keys()].map((k) => judge({ ...alone(k), replications: 1 }));
      return anywhere.includes("triggered") ? "triggered" : judge(evidence);
    },
  ],
  ["reads `or` as `and`", "13-reversibility-triggered", (evidence) => judge({ ...evidence, join: "and" })],
  ["reads `and` as `or`", "11-strategy-survived", (evidence) => judge({ ...evidence, join: "or" })],
  [
    "never triggers",
    "02-increment-triggered",
    (evidence) => (judge(evidence) === "survived" ? "survived" : "inconclusive"),
  ],
])("a judge that %s is rejected by %s", async (_, world, wrong) => {
  const { verdicts } = (await check(`death/${world}`, { quick: true, judge: wrong, workers: 1 })).toJSON();
  expect(verdicts).toMatchObject([{ passed: false, reason: expect.stringMatching(/too often|too seldom/) }]);
});

test("a judge module that triggers on non-significance is rejected", () => {
  const module = scratch({
    "judge.mjs": `export default ({ clauses }) =>
      clauses.some(({ domains }) => domains.some(({ estimate, se }) => estimate > 2 * se)) ? "survived" : "triggered";`,
  })("judge.mjs");
  const { status, stdout } = command("check", "death/02-increment-inconclusive", "--quick", "--judge", module);
  expect([status, stdout.trim().split("\n").at(-1)]).toEqual([1, "0 passed, 1 failed"]);
});
