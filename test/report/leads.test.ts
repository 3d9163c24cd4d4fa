import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { calibrate, check, power, prereg, report, run, threshold } from "dissensus";
import { afterAll, expect, test } from "vitest";
import { hostileLog, into, JURY, pageOf, rewrite } from "./html/folders.ts";

const root = mkdtempSync(join(tmpdir(), "dissensus-"));
afterAll(() => rmSync(root, { recursive: true }));
const at = (name) => join(root, name);
const figureText = (written) =>
  [...pageOf(written).querySelectorAll(".wide text")].map((own) => own.textContent).join(" ");

test("a verdict that lacks a second domain says so", async () => {
  writeFileSync(at("one.csv"), "condition,clause,domain,estimate,se\nincrement,masking,a,0.3,0.01\n");
  await check([], { estimates: at("one.csv"), out: at("check") });
  const written = await report(at("check"));
  for (const text of [written.finding, figureText(written)])
    expect(text).toContain("shown in 1 domain, and two are needed");
});

test("a small budget does not hide a required size that is cheap to find", async () => {
  const sized = async (options) =>
    (await power("vote-or-single", { workers: 1, replicates: 300, ...options })).required.objects()[0];
  const [free, limited] = [await sized({}), await sized({ budget: 600 })];
  expect(limited).toMatchObject({ size: free.size, affordable: false, affordableSize: 100, stoppedAt: null });
});

test("a search that the budget stops says where, and does not doubt a declared effect", async () => {
  const arms = { control: { "decision.protocol": "single" }, treatment: {} };
  const scenario = { agents: [{ count: 3 }], power: { ...arms, test: "t", effect: 0.03, simulations: 20, budget: 12 } };
  const result = await power(scenario, into(at("power")));
  const [{ affordableSize, stoppedAt }] = result.required.objects();
  expect(stoppedAt).toBe(2 * affordableSize);
  const stop = `because of the budget, the search stopped at ${stoppedAt} tasks`;
  expect((await report(at("power"))).finding).toContain(stop);
  expect((await prereg(scenario, { workers: 1 })).toJSON().markdown).toContain(stop);
  expect(JSON.stringify([result.toJSON().required, result.toJSON().warnings])).not.toContain("cannot be told from 0");
});

test("a calibration's lead is built from its rows, and quotes each pair once", async () => {
  await calibrate(await hostileLog(root), { workers: 1, draws: 0, results: at("fit") });
  const row = { metric: "unanimity", turn: 0, observed: 0.1, forecast: 0.6, se: 0.01, yardstick: 0.05 };
  rewrite(at("fit"), () => ({ heldOut: [row], quality: { verdict: "poor", summary: "Other words." } }));
  const written = await report(at("fit"));
  expect(written.finding).toMatch(/^The fit is poor\..*That is also the largest miss/);
  expect(written.finding.match(/0\.600 against the log's 0\.100/g)).toHaveLength(1);
  expect(figureText(written)).toContain("best agent's accuracy (follows from the fit)");
});

test("a figure of some crossings keeps the two that the lead names", async () => {
  const sweep = { "agents.0.count": [5, 3, 7, 9, 11, 13, 15, 17, 19, 41, 21, 23] };
  const search = { path: "agents.0.accuracy", from: 0.5, to: 0.95, value: 0.8 };
  await threshold({ ...JURY, sweep }, { ...search, ...into(at("threshold")) });
  const written = await report(at("threshold"));
  expect(written.finding).toMatch(/lowest crossing .* agents is 41, and the highest .* agents is 3\./);
  for (const count of [3, 41]) expect(figureText(written)).toMatch(new RegExp(`number of agents: ${count}\\b`, "i"));
});

test("a long table's file has a column for each number of an interval", async () => {
  const sweep = { correlation: Array.from({ length: 121 }, (_, k) => k / 200) };
  const { summary } = await run({ ...JURY, replicates: 2, sweep }, into(at("long")));
  const link = pageOf(await report(at("long"))).querySelector("a[download$='.csv']");
  const [, first] = atob(link.getAttribute("href").split(",")[1]).split("\n");
  const { estimate, lower, upper } = summary.objects().find(({ metric }) => metric === "accuracy");
  for (const [k, value] of [0, estimate, lower, upper].entries()) expect(+first.split(",")[k]).toBeCloseTo(value, 2);
});
