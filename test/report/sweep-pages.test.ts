import { readFileSync } from "node:fs";
import { halfLife, report, run } from "dissensus";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { tableHtml } from "../../dist/report/html/table.js";
import { scratch } from "../support.ts";
import { into, JURY, pageOf, rewrite } from "./html/folders.ts";

const COUNT = "agents.0.count";

/** The folder of a grid whose accuracies are `accuracyOf(count, correlation)`, each ± 0.01. */
async function gridOf(counts, correlations, accuracyOf) {
  const folder = scratch()("out");
  await run({ ...JURY, sweep: { [COUNT]: [1, 3], correlation: [0, 0.5] } }, into(folder));
  rewrite(folder, ({ summary: [row] }) => ({
    summary: counts.flatMap((count) =>
      correlations.map((correlation) => {
        const estimate = accuracyOf(count, correlation);
        const cell = { [COUNT]: count, correlation };
        return { ...row, cell, n: 1000, estimate, lower: estimate - 0.01, upper: estimate + 0.01 };
      }),
    ),
  }));
  return folder;
}

const PLAIN = { labels: { [COUNT]: "size", correlation: "likeness", accuracy: "score" } };
const leadOf = async (accuracyOf) => (await report(await gridOf([9, 1, 3], [0, 0.25, 0.5], accuracyOf), PLAIN)).finding;

test("the lead says what each varied thing does, with the others held fixed", async () => {
  expect(await leadOf((count, correlation) => 0.6 + count / 40 - correlation / 5)).toBe(
    "The simulated score rises with the size, and falls with the likeness. " +
      "Size: 0.575 (95% interval 0.565 to 0.585) at 1 and 0.775 (0.765 to 0.785) at 9, with the likeness held at 0.25. " +
      "It rises at all 3 values of the likeness. " +
      "Likeness: 0.625 (0.615 to 0.635) at 0.00 and 0.525 (0.515 to 0.535) at 0.50, with the size held at 1. " +
      "It falls at all 3 values of the size.",
  );
});

test.each([
  [
    "a reversal",
    (count, r) => 0.5 + (count * (0.25 - r)) / 10,
    /can rise or fall with the size.*rises in 1, falls in 1/,
  ],
  ["a peak", (count) => (count === 3 ? 0.8 : 0.6), /rises and then falls with the size.*0\.800 \S+ to \S+ at 3 and/],
  ["a dip", (count) => (count === 3 ? 0.4 : 0.6), /falls and then rises with the size/],
  ["a partial effect", (count, r) => 0.5 + (r ? 0 : count / 40), /rises with the size in some settings/],
  ["no effect", (count) => 0.5 + count / 40, /is not shown to change with the likeness/],
])("%s is not taken for a plain trend", async (_, accuracyOf, expected) => {
  expect(await leadOf(accuracyOf)).toMatch(expected);
});

test("the axis that moves the metric most is horizontal, unless another is asked for", async () => {
  const titleOf = async (folder, across) =>
    pageOf(await report(folder, { ...PLAIN, across })).querySelector(".wide svg title").textContent;
  const [bySize, byLikeness] = [(count) => 0.5 + count / 40, (_, r) => 0.9 - r / 2];
  expect(await titleOf(await gridOf([1, 3, 9], [0, 0.25, 0.5], bySize))).toBe("Score by size");
  const folder = await gridOf([1, 3, 9], [0, 0.25, 0.5], byLikeness);
  expect(await titleOf(folder)).toBe("Score by likeness");
  expect(await titleOf(folder, COUNT)).toBe("Score by size");
  await expect(report(folder, { across: "rounds" })).rejects.toThrow(/varies agents.0.count and correlation/);
});

test("a shortened table keeps the rows that the lead names, and offers all as a file", async () => {
  const counts = Array.from({ length: 499 }, (_, k) => k + 1);
  const written = await report(await gridOf(counts, [0], (count) => (count === 138 ? 0.9 : 0.5)));
  expect(written.finding).toContain("at 138");
  const table = pageOf(written).querySelector("table");
  const shown = [...table.querySelectorAll("td:first-child")].map((cell) => cell.textContent);
  expect(shown).toContain("138");
  expect(shown.length).toBeLessThan(70);
  const file = await (await fetch(table.nextElementSibling.querySelector("a").href)).text();
  const { data } = Papa.parse(file, { skipEmptyLines: true });
  expect(data.slice(1).map(([count]) => Number(count))).toEqual(counts);
});

test.each([
  ["a map", { topology: { loop: "ring", hub: { kind: "star" } } }, "names.topology"],
  ["a paired list", { paired: { "names.net": ["loop", "hub"], topology: ["ring", { kind: "star" }] } }, "names.net"],
])("%s names swept values alike in rows, files and figures, and changes no number", async (_, sweep, column) => {
  const folder = scratch()("out");
  const base = { ...JURY, agents: [{ count: 5, conformity: 2 }], discussion: { turns: 2 } };
  const contrast = { against: { [column]: "loop" } };
  const { summary, contrasts } = (await run({ ...base, sweep, contrast }, into(folder))).toJSON();
  const unnamed = await run({ ...base, sweep: { topology: ["ring", "star"] } }, { workers: 1 });
  expect(summary.map(({ estimate }) => estimate)).toEqual(unnamed.summary.array("estimate"));
  expect(contrasts[0].cell).toEqual({ [column]: "hub", topology: { kind: "star" } });
  const { data } = Papa.parse(readFileSync(`${folder}/summary.csv`, "utf8"), { header: true, skipEmptyLines: true });
  expect([...new Set(data.map((row) => row[column]))]).toEqual(["loop", "hub"]);
  const page = pageOf(await report(folder));
  expect([...page.querySelectorAll(".wide svg")][1].textContent).toMatch(/loop.*hub/s);
  expect(page.querySelector("table").textContent).toMatch(/loop.*hub/s);
});

test.each([
  [{ paired: { "names.team": ["x", "x"], [COUNT]: [3, 9] } }, /names.team: gives the name "x" to two different/],
  [{ paired: { "names.team": ["x", "y"] } }, /names.team: names nothing/],
  [{ "names.team": ["x", "y"], [COUNT]: [3, 9] }, /names.team: names nothing/],
  [{ [COUNT]: { small: 3, large: 9 } }, /to name numbers, list them under paired/],
  [{ correlation: { within: 0.4, between: 0.2 } }, /Put one value in \[ \]/],
])("names that would mislead are refused: %j", async (sweep, message) => {
  await expect(run({ ...JURY, sweep }, { workers: 1 })).rejects.toThrow(message);
});

test("a label applies whether it gives a group by name or by position", async () => {
  const folder = scratch()("out");
  const agents = [{ name: "juror", count: 3 }];
  await run({ ...JURY, agents, sweep: { [COUNT]: [1, 9] }, labels: { "agents.juror.count": "bench" } }, into(folder));
  expect((await report(folder)).finding).toContain("with the bench");
});

test("a table's file keeps a column that is empty in the rows shown", () => {
  const rows = Array.from({ length: 500 }, (_, k) => [k, k === 1 ? "rare" : undefined]);
  const html = tableHtml({ header: ["row", "note"], rows }, "rows.csv");
  expect(html).not.toContain("rare");
  expect(Buffer.from(/base64,([^"]*)/.exec(html)[1], "base64").toString()).toContain("row,note\n0,\n1,rare\n");
});

test("a bottleneck's worth is not called a saving on every task", async () => {
  const folder = scratch()("out");
  const set = { "agents.0.voice": 0.03, "gates.review.threshold": 9 };
  const { summary } = (await run("lost-minority", { ...into(folder), replicates: 10, set })).toJSON();
  const worth = summary.find(({ metric, agent }) => metric === "bottleneck" && agent === null);
  // Few tasks have such a claim, so removing the gate saves far less on the average task.
  expect(summary.find(({ repair }) => repair === "no review gate").upper).toBeLessThan(worth.lower);
  expect((await report(folder)).finding).toMatch(/On a task where an agent voices true claims that no other/);
});

test("a scenario's labels apply, the caller's win, and a misspelt one is refused", async () => {
  const folder = scratch()("out");
  const labels = { [COUNT]: "<b>jurors", title: "Juries", "figure-1": "More heads" };
  const scenario = { ...JURY, sweep: { [COUNT]: [1, 9] }, labels };
  await run(scenario, into(folder));
  const page = pageOf(await report(folder));
  expect([page.title, page.querySelector("svg title").textContent]).toEqual(["Juries", "More heads"]);
  expect(page.querySelector("th").textContent).toBe("<b>jurors");
  expect((await report(folder, { labels: { [COUNT]: "peers" } })).finding).toContain("with the peers");
  await expect(report(folder, { labels: { acuracy: "a" } })).rejects.toThrow(/no such thing.*accuracy/);
  await expect(run({ ...scenario, labels: { "agents.0.cuont": "a" } })).rejects.toThrow(/labels.agents.0.cuont.*count/);
});

test.each(["maturity-ladder", "gamed-gates", "copies-documents", "copies-teams", "lost-minority", "daily-three"])(
  "the lead and the figures of %s show no path, camel case or numbered value",
  async (name) => {
    const folder = scratch()("out");
    await run(name, { ...into(folder), replicates: 2, set: { "tasks.count": 5 } });
    const written = await report(folder);
    const drawn = [...pageOf(written).querySelectorAll(".wide text, figcaption")].map((own) => own.textContent);
    expect(drawn.length).toBeGreaterThan(10);
    expect([written.finding, ...drawn].join(" | ")).not.toMatch(/[a-z][A-Z]|[a-z]\.\w|(entry|no\.) \d|[{}]/);
  },
);

test("a half-life that no setting reaches is not said to be missed in only some", async () => {
  const folder = scratch()("out");
  const set = { rounds: 4, "tasks.count": 50, "adaptation.rate": 0.001 };
  await halfLife("gamed-gates", { ...into(folder), replicates: 4, set });
  expect((await report(folder)).finding).toContain("not shown to fall to half in the rounds run, in any setting.");
});
