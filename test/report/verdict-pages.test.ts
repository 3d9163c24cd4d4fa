import { readFileSync } from "node:fs";
import { calibrate, certify, check, diagnose, exportLogs, report } from "dissensus";
import { expect, test } from "vitest";
import { present as presentCalibration } from "../../dist/commands/calibrate/present.js";
import { present as presentCheck } from "../../dist/commands/check/present.js";
import { blocksOf } from "../../dist/report/document.js";
import { evidenceOf } from "../../dist/report/evidence.js";
import { figureSvg } from "../../dist/report/html/figure.js";
import { Labels } from "../../dist/report/labels.js";
import { scratch, shownBy } from "../support.ts";
import { into, pageOf, rewrite } from "./html/folders.ts";

const CODE = /[a-z][A-Z]|[a-z]\.[a-z\d]|entry \d|[τηΓ⁺⁻_{]/;
const SMALL = { replicates: 5, set: { "tasks.count": 20 } };
const VOTE = {
  name: "vote",
  replicates: 10,
  tasks: { count: 50 },
  agents: [{ count: 5, accuracy: 0.7 }],
  arms: { one: { "decision.protocol": "single" } },
  predictions: {
    vote: {
      statement: "One agent does worse than five.",
      effects: [{ name: "shortfall", metric: "accuracy", contrast: { one: 1, system: -1 }, below: -0.02 }],
    },
  },
  expect: { vote: "supported" },
};

const textsOf = (page, selector) => [...page.querySelectorAll(selector)].map((own) => own.textContent);
const leadAndFigures = (page) => textsOf(page, "h1, .lead, figure text, figcaption, th");
const allBlocks = (content) => blocksOf(content).flatMap((own) => (own.heading ? allBlocks(own.content) : own));
const chartsOf = (result) =>
  allBlocks(presentCheck(result, new Labels(), { manifest: {} }).content).flatMap((own) => own.chart ?? []);

test("an expected trigger passes, and repeated studies are drawn by their medians", async () => {
  const folder = scratch()("out");
  const result = (await check("death/02-increment-triggered", { ...into(folder), studies: 3 })).toJSON();
  const [{ rows }] = chartsOf(result);
  for (const { name, ...drawn } of rows[0].values) {
    const own = result.clauses.filter(({ domain }) => domain === name);
    for (const field of ["estimate", "lower", "upper"])
      expect(drawn[field]).toBe(own.map((row) => row[field]).sort((a, b) => a - b)[1]);
  }
  expect([rows[0].margin, rows[0].side, rows[0].values.length]).toEqual([0.02, "above", 2]);
  const page = pageOf(await report(folder));
  expect(textsOf(page, "h1")[0]).toMatch(/^The check passes: .*“triggered” in \d of 3 studies/);
  expect(textsOf(page, "figcaption")[0]).toContain("median over the 3 studies");
  expect(textsOf(page, "dt")).toEqual(expect.arrayContaining(["triggered", "margin", "clause", "case", "check"]));
  expect(shownBy(presentCheck)({ toJSON: () => result })).toContain(rows[0].values[0].estimate.toFixed(4));

  // Folders from earlier versions have neither labels nor claims.
  rewrite(folder, (stored) =>
    JSON.parse(JSON.stringify(stored, (key, value) => (["title", "claim"].includes(key) ? undefined : value))),
  );
  const older = pageOf(await report(folder));
  expect(older.body.textContent).toContain("Masking: is it above 0.02?");
  expect(older.body.textContent).not.toMatch(/undefined|NaN/);
});

test("a bound from above is drawn as it was declared", async () => {
  const result = (await check(VOTE, { workers: 1 })).toJSON();
  const [{ estimate, lower, upper }] = result.clauses;
  expect(estimate).toBeGreaterThan(0);
  expect(chartsOf(result)[0].rows).toMatchObject([
    { margin: -0.02, side: "below", values: [{ estimate: -estimate, lower: -upper, upper: -lower }] },
  ]);
});

test.each(["above", "below"])("the shade lies %s the margin, and each row has its own scale", (side) => {
  const row = (margin) => ({
    ...{ label: "x", margin, side },
    values: [{ name: "", estimate: 2 * margin, lower: 1.5 * margin, upper: 2.5 * margin, finding: "shown" }],
  });
  const svg = figureSvg("t", { type: "margins", counts: "c", rows: [row(0.01), row(100)] }, 680);
  const shades = [...svg.matchAll(/<rect (?=[^>]*\bx=)[^>]*>/g)].map(([tag]) =>
    ["x", "width"].map((name) => Number(new RegExp(` ${name}="([^"]*)"`).exec(tag)[1])),
  );
  const dots = [...svg.matchAll(/<circle [^>]*cx="([^"]*)"/g)].map(([, x]) => Number(x)).slice(-2);
  expect(dots[0]).toBeCloseTo(dots[1]);
  expect(shades.map(([x, width], k) => dots[k] > x && dots[k] < x + width)).toEqual(Array(2).fill(side === "above"));
});

test("of many cases, the failures come first and stay open, and settings are in words", async () => {
  const folder = scratch()("out");
  const swept = { ...VOTE, sweep: { "agents.0.count": [5, 7, 9] } };
  await check([swept, { ...VOTE, name: "wrong", expect: { vote: "contradicted" } }], into(folder));
  const page = pageOf(await report(folder));
  expect(textsOf(page, "h1")).toEqual(["1 of 4 checks fails: vote in wrong."]);
  expect(textsOf(page, "td").slice(0, 4)).toEqual(["wrong", "FAILED", "contradicted", "supported"]);
  expect([textsOf(page, "main > figure").length, textsOf(page, "details figure").length]).toEqual([1, 3]);
  expect(leadAndFigures(page).filter((text) => CODE.test(text))).toEqual([]);
});

test.each([
  ["certify", (out) => certify("certify/passes", { ...into(out), ...SMALL })],
  ["diagnose", (out) => diagnose("failures/false-consensus", { ...into(out), ...SMALL, studies: 2 })],
  [
    "a map",
    (out) =>
      check(
        { ...VOTE, map: { points: 6, over: { "tasks.difficultySd": { from: 0, to: 1 } } } },
        { ...into(out), map: true },
      ),
  ],
])(
  "the page of %s draws its evidence, without paths or symbols",
  async (_, make) => {
    const folder = scratch()("out");
    await make(folder);
    const written = await report(folder);
    expect(written.figures.length).toBeGreaterThan(0);
    expect(leadAndFigures(pageOf(written)).filter((text) => CODE.test(text))).toEqual([]);
  },
  30_000,
);

test.each([
  ["fit", { metric: "voteAccuracy", observed: 0.5, fitted: 0.8, se: null }, "vote's accuracy"],
  ["turns", { metric: "wrongToRight", turn: 1, observed: 0.5, fitted: 0.8 }, "turn right at turn 1"],
  [
    "heldOut",
    { metric: "unanimity", turn: 0, observed: 0.5, forecast: 0.8, se: 0, yardstick: 0.05 },
    "on held-out items",
  ],
  ["subPanels", { size: 7, observed: 0.5, simulated: 0.8 }, "vote of 7 agents"],
])("a calibration's largest miss is found among its %s, after a poor fit is said", (list, row, name) => {
  const small = { metric: "bestAgentAccuracy", observed: 0.6, fitted: 0.5, se: null };
  const result = {
    items: 50,
    scenario: {},
    notes: [],
    agents: [],
    parameters: [],
    fit: [small],
    turns: [],
    // It does worse against its allowance than any other, and yet is not the largest miss.
    heldOut: [{ metric: "turnVoteAccuracy", turn: 0, observed: 0.5, forecast: 0.7, se: 0, yardstick: 0.02 }],
    subPanels: [],
  };
  const quality = { verdict: "poor", summary: "The fit is poor. Trust it little." };
  const { finding, details } = presentCalibration(
    { ...result, quality, [list]: [...result[list], row] },
    new Labels(),
    {},
  );
  expect(finding).toBe("The fit is poor.");
  expect(details.at(-1)).toMatch(new RegExp(`largest miss is 0.300, .*${name}: 0.800 against the log's 0.500`));
});

test("a crowd's long lists are folded away and offered as files", async () => {
  const path = scratch();
  await exportLogs({ replicates: 1, tasks: { count: 30 }, agents: [{ count: 25 }] }, { out: path("logs") });
  await calibrate(path("logs/answers.csv"), { workers: 1, draws: 0, results: path("out") });
  const written = await report(path("out"));
  const page = pageOf(written);
  expect(textsOf(page, "main > table tbody tr").length).toBeLessThan(25);
  expect(textsOf(page, "pre.csv")[0].split("\n")).toHaveLength(26);
  for (const file of ["agents.csv", "parameters.csv"])
    expect(readFileSync(written.page, "utf8")).toContain(`download="${file}"`);
  expect(leadAndFigures(page).filter((text) => CODE.test(text))).toEqual([]);
  expect(written.finding).not.toContain("worst miss");
});

test("a figure's caption says why a clause is undecided though its interval is clear of the margin", () => {
  const row = { id: "a", label: "gain", domain: "d", margin: 0.1, estimate: 0.5, lower: 0.4, upper: 0.6 };
  const captionOf = (own) =>
    evidenceOf([{ ...row, ...own }], { title: "", noun: "clause", counts: "" }, true)[0].caption;
  expect(captionOf({ finding: "open", reason: "claims are guesses" })).toMatch(/“gain” is left undecided.*guesses/);
  expect(captionOf({ finding: "present" })).not.toContain("undecided");
});
