import { readFileSync } from "node:fs";
import { join } from "node:path";
import { prereg } from "dissensus";
import { describe, expect, test } from "vitest";
import { ROOT, simulate } from "../support.js";
import { blocItems, csvOf, fitted, voteOf } from "./logs.js";

const QUICK = { replicates: 20 };

test("the whole panel, listed again, is as unsure as the pilot's own count", async () => {
  const items = blocItems(200);
  const { scenario } = await fitted(csvOf(items));
  const set = { "tasks.options": 5 };
  const [own, relisted] = [set, { ...set, agents: scenario.agents }].map((set) => ({ ...QUICK, set }));
  const row = (await simulate(scenario, relisted))("accuracy");
  const vote = voteOf(items);
  expect(row.se).toBeGreaterThan(0.8 * Math.sqrt((vote * (1 - vote)) / items.length));
  expect(row).toEqual((await simulate(scenario, own))("accuracy"));
});

describe("under a design that has conformity fitted to a harmful debate", () => {
  // In this log the last vote is right on 147 of 300 items, and conformity leaves it near 0.8.
  const log = readFileSync(join(ROOT, "test/fixtures/pilots/debate-harms.csv"), "utf8");
  const design = { agents: [{ update: "additive" }], discussion: { turns: 1 } };

  test("the forecast is the log's, and the fit is judged on the debate that the scenario plays", async () => {
    const { scenario, turns, heldOut } = await fitted(log, { design, draws: 5 });
    const row = (await simulate(scenario, QUICK))("accuracy");
    expect(Math.abs(row.estimate - 147 / 300)).toBeLessThan(0.005);
    const last = ({ metric, turn }) => metric === "turnVoteAccuracy" && turn === 1;
    expect(Math.abs(turns.find(last).fitted - row.simulated)).toBeLessThan(0.02);
    expect(Math.abs(heldOut.find(last).forecast - row.simulated)).toBeLessThan(0.03);
    // Conformity is not aimed at the last accuracy, so much of the log's binomial error is in the miss.
    expect(heldOut.find(last).se).toBeGreaterThan(Math.sqrt(0.25 / 300) / 3);
  });
});

test("a preregistration takes the pilot's domains for a sample, and a declared effect for no forecast", async () => {
  const { scenario } = await fitted(csvOf(blocItems(3000)), { draws: 0 });
  const write = async (set) =>
    (await prereg(scenario, { workers: 1, replicates: 50, set: { "power.effect": 0.1, ...set } })).markdown;
  const plain = await write({});
  expect(plain).toContain("In the pilot, the domains had these shares");
  expect(plain).toContain("mean `accuracy` under the declared effect");
  expect(plain).toContain("fits the pilot poorly");
  expect(plain).not.toContain("shows..");
  expect(await write({ "tasks.domains": { law: 1, maths: 1 } })).toContain("domain is drawn with these shares");
});

test("the interval of an agent with a short perfect record reaches above its shrunk accuracy", async () => {
  const items = blocItems(200).map(({ truth, domain, said: { a, d, e } }, k) => ({
    ...{ truth, domain },
    said: { a, d, e, ...(k < 8 && { brief: truth }) },
  }));
  const { scenario } = await fitted(csvOf(items), { draws: 10 });
  const row = (await simulate(scenario, QUICK))("memberAccuracy", { agent: "brief" });
  expect(row.estimate).toBeLessThan(0.9);
  // Clopper and Pearson's interval for 8 of 8 ends at 1.
  expect(row.upper).toBe(1);
});
