import { power, prereg } from "dissensus";
import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { mcnemarPower } from "../../scripts/pilots/real.js";
import { simulate } from "../support.js";
import { blocItems, csvOf, fitted, voteOf } from "./logs.js";

const solve = async (scenario, options = {}) =>
  (await power(scenario, { workers: 1, replicates: 500, ...options })).toJSON();
const PLAIN = { draws: 5, ignore: ["passage"] };

test("an agent whose run broke off does not cut the pilot down to the items that it met", async () => {
  // Fifteen agents, of whom one met only the hard third of the items.
  const uniform = seedrandom.alea("broke off");
  const whole = Array.from({ length: 1500 }, (_, item) => {
    const chance = (item % 3 ? 0.65 : 0.3) + 0.4 * (uniform() - 0.5);
    const answer = (bonus) => (uniform() < chance + bonus ? "A" : "BCD"[Math.floor(3 * uniform())]);
    const said = Object.fromEntries(Array.from({ length: 15 }, (_, k) => [`m${k}`, answer(k ? -0.05 : 0.1)]));
    return { truth: "A", domain: "all", said };
  });
  const broken = whole.map(({ said: { m14, ...rest }, ...item }, k) => ({
    ...item,
    said: k % 3 ? rest : { ...rest, m14 },
  }));
  const { scenario } = await fitted(csvOf(broken), PLAIN);
  expect(scenario.panel).toBeUndefined();
  const vote = (await simulate(scenario, { replicates: 20 }))("accuracy");
  const alone = (await simulate(scenario, { replicates: 20, set: { "decision.protocol": "single" } }))("accuracy");
  expect(voteOf(whole) - voteOf(whole.filter((_, k) => k % 3 === 0))).toBeGreaterThan(0.2);
  expect(Math.abs(vote.estimate - voteOf(whole))).toBeLessThan(0.015);
  expect(Math.abs(alone.estimate - voteOf(whole, ["m0"]))).toBeLessThan(0.015);
  expect([vote.source, alone.source]).toEqual(["corrected model", "log"]);
  const { effect } = await solve(scenario, { set: { "power.assurance": false } });
  expect(Math.abs(effect[0].estimate - (voteOf(whole) - voteOf(whole, ["m0"])))).toBeLessThan(0.02);
});

test("a clustered pilot says how much a study of whole clusters loses", async () => {
  // Ten copies of each item make a cluster that is worth one item.
  const items = blocItems(60).flatMap((item, passage) => Array(10).fill({ ...item, passage }));
  const { scenario } = await fitted(csvOf(items), { draws: 5, cluster: "passage" });
  const { warnings } = await solve(scenario, { effect: 0.1 });
  const [, times] = /60 clusters.* about ([\d.]+) times/.exec(warnings.map(({ message }) => message).join());
  expect(Math.abs(times - 10)).toBeLessThan(2.5);
  const { markdown } = await prereg(scenario, { workers: 1, replicates: 200, effect: 0.1 });
  expect(markdown).toContain("drawn one by one, and not in clusters");
});

test("with a declared effect, the size's interval stays within what any rate of disagreement needs", async () => {
  const { scenario } = await fitted(csvOf(blocItems(20)), PLAIN);
  const [{ lower, upper }] = (await solve(scenario, { effect: 0.05, set: { "power.assurance": false } })).required;
  expect(mcnemarPower(lower, { gained: 0.05, lost: 0 })).toBeGreaterThan(0.6);
  expect(mcnemarPower(Math.round(upper / 1.3), { gained: 0.525, lost: 0.475 })).toBeLessThan(0.8);
});

test("an effect that would take the treatment past 1 is refused for that reason", async () => {
  const { scenario } = await fitted(csvOf(blocItems(200)), PLAIN);
  await expect(solve(scenario, { effect: 0.6 })).rejects.toThrow(/treatment would need 1\.\d+.*may be negative/);
});

test("arms that are the same have no effect, and the pilot is not blamed", async () => {
  const { scenario } = await fitted(csvOf(blocItems(200)), PLAIN);
  const { required, effect } = await solve({
    ...scenario,
    power: { control: { "decision.protocol": "majority" }, shares: "answers", maxSize: 200 },
  });
  expect(required[0].obstacle).not.toBe("pilot");
  expect(effect[0].estimate).toBe(0);
});

test("a pilot that gives no size gives none for assurance", async () => {
  const { scenario } = await fitted(csvOf(blocItems(60)), PLAIN);
  const [row] = (await solve(scenario, { replicates: 100 })).required;
  expect(row).toMatchObject({ size: null, obstacle: "pilot", assuredSize: null });
});
