import { check, judge } from "dissensus";
import { expect, test } from "vitest";
import { command, scratch } from "./support.ts";

test("every shipped world gives its expected verdict often enough", () => {
  const { status, stdout } = command("check", "death", "--quick", "--json");
  const { verdicts } = JSON.parse(stdout);
  expect(verdicts.filter(({ passed }) => !passed)).toEqual([]);
  expect(new Set(verdicts.map(({ condition, expected }) => `${condition} ${expected}`)).size).toBe(14 * 3);
  expect(status).toBe(0);
}, 280_000);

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
