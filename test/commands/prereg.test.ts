import { readFileSync } from "node:fs";
import { power } from "dissensus";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { commandLine } from "../../src/commands/prereg/command-line.js";
import { code, renderMarkdown, text } from "../../src/report/markdown.js";
import { scratch } from "../support.js";
import { FITTED, QUICK, sectionOf, shell, VOTE, written } from "./prereg-support.js";

const sourcesOf = ({ assumptions }, path) => assumptions.filter((row) => row.path === path).map(({ source }) => source);

test("its figures are those of power, and the text gives them", async () => {
  const scenario = { ...VOTE, power: { ...VOTE.power, sizes: [200, 600], price: 0.5 } };
  const { markdown, command, scenarioHash, assumptions, ...tables } = await written(scenario, { budget: 600 });
  expect(tables).toEqual((await power(scenario, { ...QUICK, budget: 600 })).toJSON());
  const [{ size, lower, cost }] = tables.required;
  expect(markdown).toContain(`**${size} tasks per arm** (95% interval ${lower} `);
  // One agent in the control, and three in the vote.
  expect(cost).toBe(4 * size);
  expect(sectionOf(markdown, "Cost")).toContain(`${cost.toLocaleString("en")} model calls`);
  expect(sectionOf(markdown, "Cost")).toContain("600 **is not enough**. It buys up to 150 tasks per arm");
  expect(sectionOf(markdown, "False-positive rates")).toContain(`| ${tables.nullWorld[0].rate.toFixed(3)} (`);
  expect(markdown).toMatch(/`treatment` minus `control`.*McNemar/s);
  expect(markdown.match(/no evidence about real models/g)).toHaveLength(1);
});

test("the scenario and command that it prints give its hash, which is the folder's", async () => {
  const path = scratch();
  const options = { seed: "007", set: { description: 'it\'s $HOME; `id` "x"\nno', correlation: 0.2 } };
  const first = await written(VOTE, { ...options, out: path("out") });
  expect(readFileSync(path("out/prereg.md"), "utf8")).toBe(`${first.markdown}\n`);
  expect(JSON.parse(readFileSync(path("out/result.json"), "utf8"))).toEqual(first);
  expect(JSON.parse(readFileSync(path("out/manifest.json"), "utf8")).scenarioHash).toBe(first.scenarioHash);

  const saved = scratch({ "study.yaml": /```yaml\n(.*?)```/s.exec(first.markdown)[1] });
  const run = `dissensus() { "$NODE" "$ROOT/dist/cli/main.js" "$@" --json --workers 1; }\n${first.command}`;
  const { markdown: _, ...again } = JSON.parse(shell(run, saved()));
  expect(first).toMatchObject(again);
  expect(again.scenarioHash).toBe(first.scenarioHash);
});

test("a shell reads any name back as it was", () => {
  const names = fc.sample(fc.string({ minLength: 1 }), { seed: 1, numRuns: 200 });
  const lines = names.map((name) => commandLine(`x${name}`, { set: { name } }));
  const words = shell(`dissensus() { printf '%s\\n' "$2" "$4"; }\n${lines.join("\n")}`).split("\n");
  expect(names.map((_, k) => [words[2 * k], parse(words[2 * k + 1].slice(5))])).toEqual(
    names.map((name) => [`x${name}`, name]),
  );
});

test("users' text is no markup", async () => {
  expect(["# a", "1. b", "- c", "<b>*d*</b> [e](f)\n> g"].map(text)).toEqual([
    "\\# a",
    "1\\. b",
    "\\- c",
    "\\<b\\>\\*d\\*\\</b\\> \\[e\\](f) \\> g",
  ]);
  const table = { header: ["a"], rows: [[code("`x|y")]] };
  expect(renderMarkdown({ content: table, inlineMarkdown: true })).toContain("| `` `x\\|y `` |");
  const name = "<img>\n# x|y";
  const levels = { [name]: {}, other: { correlation: 0.5 } };
  const power = { factors: { [name]: { levels } }, name, sizes: [10] };
  const { markdown } = await written({ name, description: name, agents: [{ name }, { accuracy: 0.6 }], power });
  expect(markdown.replace(/^```.*?^```/gms, "").replace(/`.*?`/g, "")).not.toMatch(/[^\\]<|^# x|^\|.*x\|y/m);
});

test("a value is fitted until it is edited, overridden or set by an arm, and idle keys are left out", async () => {
  const treatment = { correlation: 0.1, "decision.protocol": "majority" };
  const agents = FITTED.agents.with(1, { name: "b", accuracy: 0.65 });
  const result = await written(
    { ...FITTED, agents, power: { ...VOTE.power, treatment } },
    { set: { "agents.c.accuracy": 0.5 } },
  );
  expect([0, 1, 2].flatMap((k) => sourcesOf(result, `agents.${k}.accuracy`))).toEqual([
    "fitted",
    "declared",
    "declared",
  ]);
  expect(sourcesOf(result, "correlation")).toEqual(["fitted", "declared"]);
  expect(sourcesOf(result, "tasks.options")).toEqual(["default"]);
  expect(sourcesOf(result, "evidence.reliability")).toEqual([]);
  expect(result.markdown).toContain("| `correlation` | 0.1 | declared | treatment |");
  expect(result.markdown).toContain("| a.1 | 0.7 (fitted) |");
  expect(sectionOf(result.markdown, "Assurance")).toContain("2 bootstrap refits");
});

test("draws follow their agent, and leave an edited value alone", async () => {
  const path = scratch();
  const [first, , last] = FITTED.agents;
  const result = await written({ ...FITTED, agents: [last, first], correlation: 0.9 }, { out: path("out") });
  expect(sourcesOf(result, "agents.0.accuracy")).toEqual(["fitted"]);
  const { calibration } = parse(readFileSync(path("out/scenario.yaml"), "utf8"));
  expect(calibration.draws).toEqual([{ "agents.0.accuracy": 0.5 }, { "agents.0.accuracy": 0.5 }]);
});

test("it says when the readings are no longer those that the signals were solved for", async () => {
  const evidence = { readings: 1, reliability: 0.6, kind: "supports" };
  const scenario = { ...FITTED, evidence, calibration: { ...FITTED.calibration, packs: [evidence] } };
  expect((await written(scenario)).markdown).not.toContain("no longer");
  expect((await written(scenario, { set: { "evidence.readings": 2 } })).markdown).toContain("no longer");
});

test("a joint study of whole replicates gives each hypothesis, margin and rate", async () => {
  const also = [{ name: "alike", outcome: "memberAccuracy", rule: "equivalence", margin: 0.1 }];
  const power = { ...VOTE.power, unit: "replicates", direction: "greater", also, correction: "holm", sizes: [5] };
  const result = await written({ ...VOTE, tasks: { count: 10 }, power });
  const { markdown } = result;
  expect(sectionOf(markdown, "Study design")).toContain("a whole replicate, of 10 tasks");
  expect(sectionOf(markdown, "Inference criteria")).toMatch(/rate is 0.025.*margin is ±0.1.*Holm/s);
  expect(sectionOf(markdown, "Inference criteria")).toMatch(/H1 is above 0 and .* H2 lies within ±0.1/);
  expect(sectionOf(markdown, "False-positive rates")).toMatch(/H2 .* not measured/);
  expect(sectionOf(markdown, "Sample size")).toContain("No size that was tried");
  expect(sourcesOf(result, "tasks.count")).toEqual(["declared"]);
});

test("a twin study has one arm, and selectivity as its estimand", async () => {
  const { markdown } = await written({
    twins: { count: 2 },
    features: { style: {} },
    gates: { review: { weights: { style: 1 } } },
    power: { test: "twins-robust", sizes: [20] },
  });
  expect(markdown).toMatch(/one arm.*Selectivity J.*by task and by library pair.*2 a task/s);
});

test("a sweep has a row for each cell, and repeats only the passages that differ", async () => {
  const result = await written({ ...FITTED, sweep: { correlation: [0, 0.3], "power.alpha": [0.05, 0.01] } });
  expect(sectionOf(result.markdown, "Sample size").match(/^\| 0/gm)).toHaveLength(4);
  expect(sectionOf(result.markdown, "Inference criteria").match(/^With .*/gm)).toEqual([
    "With `power.alpha` = 0.05:",
    "With `power.alpha` = 0.01:",
  ]);
  expect(sectionOf(result.markdown, "Indices")).not.toContain("With");
  expect(sourcesOf(result, "correlation")).toEqual(["declared", "declared"]);
});

test("after a search it describes the design that was found", async () => {
  const cheapest = await written({
    power: { treatment: { "agents.0.accuracy": 0.95 }, solveFor: "cheapest" },
    sweep: { "agents.0.accuracy": [0.6, 0.2] },
  });
  expect(cheapest.markdown).toContain("the cheapest that reaches the target: `agents.0.accuracy` = 0.2");
  expect(cheapest.markdown).toContain("an accuracy of 0.2 or 0.95");

  const solveFor = { path: "power.treatment.agents.0.accuracy", from: 0.7, to: 0.99, size: 100 };
  const { markdown, solved } = await written({ power: { treatment: { "agents.0.accuracy": 0.71 }, solveFor } });
  expect(markdown).toContain(`| \`agents.*.accuracy\` | ${solved[0].value} | declared | treatment |`);
  expect(sectionOf(markdown, "Sample size")).toContain(`| ${solved[0].value} (`);
});
