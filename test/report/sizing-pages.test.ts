import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { choose, halfLife, power, prereg, report, threshold } from "dissensus";
import { afterAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { unpairedSize } from "../../dist/analysis/inference/power/unpaired.js";
import { present } from "../../dist/commands/power/present.js";
import { figureSvg } from "../../dist/report/html/figure.js";
import { Labels } from "../../dist/report/labels.js";
import { renderText } from "../support.ts";

const root = mkdtempSync(join(tmpdir(), "dissensus-"));
afterAll(() => rmSync(root, { recursive: true }));

let folders = 0;
/** Runs a command into a folder, and gives its result with the lead and the page of its report. */
async function reported(command, scenario, options = {}) {
  const out = join(root, `${++folders}`);
  const result = await command(scenario, { workers: 1, out, ...options });
  const { finding, page } = await report(out);
  return { result, out, lead: finding, html: readFileSync(page, "utf8") };
}

const required = (result) => result.required.objects()[0];
const PATH_OR_CAMEL_CASE = /[a-z]\.[a-z\d]|[a-z][A-Z]|entry \d/;

describe("the size without shared tasks", () => {
  test.each([
    [0.7, 0.77],
    [0.5, 0.45],
    [0.2, 0.22],
  ])("for %f against %f is within 1.5%% of the textbook's formula", (p, q) => {
    const mean = (p + q) / 2;
    const spreads = 1.959964 * Math.sqrt(2 * mean * (1 - mean)) + 0.841621 * Math.sqrt(p * (1 - p) + q * (1 - q));
    const size = unpairedSize([p, q], { alpha: 0.05, target: 0.8, direction: "either" });
    expect(Math.abs(size / (spreads / (p - q)) ** 2 - 1)).toBeLessThan(0.015);
  });

  test("is none if the effect points the other way", () => {
    expect(unpairedSize([0.7, 0.77], { alpha: 0.05, target: 0.8, direction: "less" })).toBeNull();
  });

  test("gives the target power in fresh studies whose arms share nothing", async () => {
    const paired = required(await power("vote-or-single", { workers: 1 }));
    expect(paired.unpairedLower).toBeGreaterThan(paired.upper);
    const set = { "power.shares": "none", "power.sizes": [paired.unpairedSize] };
    const apart = await power("vote-or-single", { workers: 1, set, replicates: 1000 });
    const [{ lower, upper }] = apart.curve.objects();
    expect(lower).toBeLessThan(0.8);
    expect(upper).toBeGreaterThan(0.8);
    expect(required(apart).unpairedSize).toBeNull();
  });

  test("is left out for another test", async () => {
    const row = required(await power("vote-or-single", { workers: 1, set: { "power.test": "t" }, replicates: 50 }));
    expect(row.size).toBeGreaterThan(0);
    expect(row.unpairedSize).toBeNull();
  });
});

describe("the lead of power", () => {
  test("gives the arms, their values, the pairing, the cost and what a budget buys", async () => {
    const { result, lead, out } = await reported(power, "vote-or-single", { replicates: 400, budget: 1800 });
    const { size, unpairedSize: apart } = required(result);
    const [control, treatment] = result.arms.array("mean").map((mean) => mean.toFixed(3));
    expect(lead).toContain(`takes ${size} tasks per arm`);
    expect(lead).toMatch(/control arm, where the .* is single, with a treatment arm, where the .* is majority/);
    expect(lead).toContain(`${control} in the control arm and ${treatment} in the treatment arm`);
    expect(lead).toContain(
      `Both arms answer the same tasks. If each had tasks of its own, it would take about ${apart}`,
    );
    // One agent answers in the control arm, and five in the other.
    expect(lead).toContain(`costs ${(6 * size).toLocaleString("en-US")} model calls`);
    expect(lead).toContain("The budget of 1,800 model calls is not enough: it buys 300 tasks per arm");
    expect(lead).not.toMatch(PATH_OR_CAMEL_CASE);

    // A folder from an earlier version has neither the arms nor the later fields.
    const later = ["arms", "solved", "designs", "costUnit", "unpairedSize", "basis"];
    const earlier = JSON.parse(JSON.stringify(result), (key, value) => (later.includes(key) ? undefined : value));
    const scenario = parse(readFileSync(join(out, "scenario.yaml"), "utf8"));
    const text = renderText(present(earlier, new Labels({ scenarios: [scenario] })));
    expect(text.startsWith(lead.slice(0, lead.indexOf(" The study compares")))).toBe(true);
    expect(text).toContain(`${control} in the control arm`);
    expect(text).not.toMatch(/of its own|model calls|undefined/);
  });

  test("does not call priced costs calls", async () => {
    const set = { "power.treatment.agents.0.price": 3 };
    expect((await reported(power, "vote-or-single", { replicates: 50, set })).lead).toMatch(/costs [\d,]+ cost units/);
  });

  test("describes the arms of the cell that it names", async () => {
    const set = { sweep: { "power.treatment.agents.0.count": [3, 9] } };
    const { lead } = await reported(power, "vote-or-single", { replicates: 100, set });
    expect(lead).toMatch(/treatment arm, where the [^.]* is majority and the [^.]* is 9\./);
  });

  test.each([
    ["study-2-supports", "the interaction of packs and protocol on the"],
    ["study-3-powers", "(2) that moving agenda from “without” to “with” raises the"],
    ["study-4-equivalence", "the twin selectivity is within ±0.05"],
    ["copies-power", "by less than 1;"],
  ])("states the hypotheses of %s in words", async (name, words) => {
    const { lead } = await reported(power, name, { replicates: 10, set: { "power.sizes": [20] } });
    expect(lead).toContain(words);
    expect(lead).not.toMatch(PATH_OR_CAMEL_CASE);
  });

  test("names a path that was solved for by its label and its arm", async () => {
    const solveFor = { path: "power.treatment.agents.0.accuracy", from: 0.7, to: 0.95, size: 100 };
    const { lead } = await reported(power, "vote-or-single", { replicates: 50, set: { "power.solveFor": solveFor } });
    expect(lead).toMatch(/^With 100 tasks per arm, power reaches 0.8 when the .* \(treatment arm\) is 0\.7/);
    expect(lead).not.toMatch(PATH_OR_CAMEL_CASE);
  });
});

test("the page of prereg has the lead of power, and its text as a folded file", async () => {
  const { lead, html } = await reported(prereg, "vote-or-single", { replicates: 50 });
  expect(lead).toContain("Both arms answer the same tasks.");
  expect(html).toContain('download="prereg.md"');
  expect(html).toMatch(/<details>\s*<summary>prereg\.md<\/summary>\s*<pre class="markdown">/);
});

test("half-life marks and explains a probe, and says which settings have it", async () => {
  const sweep = { "adaptation.from": [0, 2] };
  const set = {
    sweep,
    "gates.review.weights": { surface: 1 },
    rounds: 6,
    "tasks.count": 20,
    probes: [{ round: 4, kind: "criterion" }],
  };
  const { lead, html } = await reported(halfLife, "gamed-gates", { replicates: 2, set });
  expect(lead).toContain("Round 4: a probe, in which the gates switch");
  expect(lead).toContain("Round 2: the authors of false claims begin to learn what passes (in 1 of the 2 settings).");
  expect(html).toContain("B, round 4: a probe");
});

test("a line chart draws an event where its place is, and joins letters that would overlap", () => {
  const points = [0, 20, 100].map((x) => ({ x, estimate: x, lower: x, upper: x }));
  const events = [20, 21, 500].map((from) => ({ label: `at ${from}`, from }));
  const svg = figureSvg("", { type: "lines", x: "round", y: "y", series: [{ name: "", points }], events }, 330);
  const places = (group) => [...group.matchAll(/x1="([\d.]+)"/g)].map(([, x]) => Number(x));
  const rules = svg.match(/<g [^>]*aria-label="rule".*?<\/g>/gs);
  const dashed = places(rules.find((group) => group.includes("stroke-dasharray")));
  expect(dashed).toHaveLength(2);
  expect(dashed[0]).toBeCloseTo(places(rules.at(-1))[1]);
  expect(svg).toContain(">A B<");
  expect(svg).not.toContain("at 500");
});

test("threshold names its path, metric and comparison in words", async () => {
  const options = {
    path: "agents.0.accuracy",
    from: 0.55,
    to: 0.9,
    value: 0.7,
    metric: "memberAccuracy",
    replicates: 10,
  };
  const { lead, html } = await reported(threshold, "jury", { ...options, set: { "tasks.count": 50 } });
  expect(lead).toMatch(/crosses 0.7 when the .* is 0\.[67]/);
  const shown = [...html.matchAll(/<(?:text|th)\b[^>]*>([^<]*)/g)].map(([, text]) => text);
  expect(shown.length).toBeGreaterThan(10);
  expect([lead, ...shown].join(" ")).not.toMatch(PATH_OR_CAMEL_CASE);
});

test("choose gives costs with their unit", async () => {
  const options = { budget: 3, protocols: ["single", "majority"], set: { "agents.0.count": 3 } };
  expect((await reported(choose, "jury", options)).lead).toContain("within a budget of 3 model calls a task");
});
