import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { power, report, run } from "dissensus";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { present } from "../../dist/commands/run/present.js";
import { interval, withInterval } from "../../dist/report/format.js";
import { renderHtml } from "../../dist/report/html/page.js";
import { Labels } from "../../dist/report/labels.js";
import { renderMarkdown } from "../../dist/report/markdown.js";
import { ROOT, renderText, scratch } from "../support.ts";
import { ATTACKED, hostileLog, into, JURY, pageOf, rewrite, SIZED } from "./html/folders.ts";

const MAIN = join(ROOT, "dist/cli/main.js");
const STORED = { manifest: { command: "run", scenarioHash: "" }, scenario: {}, scenarios: [], scenarioTexts: [] };
const pageWith = (document) =>
  parseHTML(renderHtml(document, new Labels(), STORED, { command: "", needs: [] }).html).document;

test("one document is laid out in three ways", () => {
  const rows = [
    ["a", undefined, withInterval(1200, 1100, null, 0), ""],
    ["bb", undefined, interval(0.5, 0.75, 2), ""],
  ];
  const table = { title: "Sizes", header: ["arm", "absent", "size", "note"], rows };
  const empty = { heading: "Empty", content: [false, { items: [] }, { header: ["a"], rows: [] }] };
  const document = { content: { heading: "Top", content: [table, empty, { items: ["doubt"], warns: true }] } };
  expect(renderText(document).split("\n")).toEqual([
    ...["Top", ""],
    "arm                 size  note",
    "───  ───────────────────  ────",
    "a    1200 (1100 or more)",
    "bb          0.50 to 0.75",
    ...["", "doubt"],
  ]);
  expect(renderMarkdown(document)).toBe(
    "# Top\n\n| arm | size |\n| --- | --- |\n| a | 1,200 (1,100 or more) |\n| bb | 0.50 to 0.75 |\n\n- doubt",
  );
  const texts = [...pageWith(document).querySelectorAll(".warning, h2, th, td")].map((own) => own.textContent);
  expect(texts.join("|")).toBe("doubt|Top|Sizes|arm|size|a|1200 (1100 or more)|bb|0.50 to 0.75|To reproduce this");
});

test("users' text stays text in every kind of block", () => {
  const name = "<img>*x*|\u001b[2J\n# y";
  const blocks = [
    name,
    { items: [name] },
    { items: [name], warns: true },
    { title: name, header: [name], rows: [[name]] },
  ];
  const document = { finding: name, content: { heading: name, content: blocks } };
  expect(renderText(document).split("<img>*x*|\\u001b[2J\\u000a# y")).toHaveLength(7);
  const markdown = renderMarkdown(document).replaceAll("\\|", "|");
  expect(markdown.split("\\<img\\>\\*x\\*| \\[2J \\# y")).toHaveLength(7);
  const page = pageWith({ ...document, content: [document.content, { code: name, language: '"><img>' }] });
  expect(page.querySelectorAll("img")).toHaveLength(0);
  expect(page.body.textContent.split("<img>*x*|\\u001b[2J")).toHaveLength(10);
});

test("a page keeps the warnings that do not fit under its finding", () => {
  const items = [..."abcdefgh"];
  const page = pageWith({ content: { items, warns: true } });
  expect([...page.querySelectorAll(".warning, li")].map((own) => own.textContent)).toEqual(items);
});

const SWEPT = { ...JURY, sweep: { correlation: [0, 0.5] } };
const FEW = ["--replicates", "5", "--set", "tasks.count=20"];

test.each([
  ["run", { ...SWEPT, contrast: { against: { correlation: 0 } }, decision: { protocol: "bayes" } }],
  ["run", { ...JURY, replicates: 20, precision: { se: 1e-4, maxReplicates: 40 } }],
  ["half-life", { ...ATTACKED, sweep: { "adaptation.rate": [0.5, 0.001] } }],
  ["power", { ...SIZED, power: { ...SIZED.power, sizes: [4, 8], budget: 50 } }],
  ["prereg", SIZED],
  ["threshold", { ...JURY, threshold: { path: "correlation", from: 0, to: 0.9, value: 0.1 } }],
  ["check", "death/01-mathematical-triggered"],
  ["certify", "certify/passes", ...FEW],
  ["diagnose", "failures/false-consensus", ...FEW],
  ["calibrate", undefined, "--draws", "0"],
])(
  "all that %s prints is on its page",
  async (command, scenario, ...flags) => {
    const path = scratch({ "study.json": JSON.stringify(scenario ?? {}) });
    const input = typeof scenario === "object" ? path("study.json") : (scenario ?? (await hostileLog(path())));
    const out = [command === "calibrate" ? "--results" : "--out", path("out")];
    const { stdout } = spawnSync(process.execPath, [MAIN, command, input, ...flags, ...out, "--workers", "1"]);
    const page = pageOf(await report(path("out")))
      .body.textContent.replace(/\s+/g, " ")
      .replaceAll("`", "");
    // A table's entries are two spaces apart. Rules, and advice on where files are saved, belong to the terminal.
    const pieces = `${stdout}`
      .split(/\n| {2,}/)
      .filter((piece) => /\w/.test(piece) && !/^(Pass --out|Stored the|In scripts and files)/.test(piece));
    expect(pieces.length).toBeGreaterThan(15);
    // A page leaves out the heading of a column that is blank throughout.
    const missing = pieces.filter((piece) => !page.includes(piece.replaceAll("`", "").trim().replace(/\.$/, "")));
    expect(missing.filter((piece) => !["note", "direction"].includes(piece))).toEqual([]);
  },
  30_000,
);

test("a page says what its numbered cells stand for", async () => {
  const folder = scratch()("out");
  const agents = [3, 5].map((count) => [{ name: "a-panel-with-a-rather-long-name", count, accuracy: 0.6 }]);
  await run({ ...JURY, sweep: { agents } }, into(folder));
  const page = pageOf(await report(folder));
  expect([...page.querySelectorAll("td")].some((entry) => entry.textContent === "no. 2")).toBe(true);
  expect(page.body.textContent).toContain("no. 2  agents = [{name:a-panel-with-a-rather-long-name,count:5,");
});

test("rows that went through JSON print as the result itself does", async () => {
  const rows = (await run({ ...ATTACKED, rounds: 3, sweep: { correlation: [0, 0.5, 0] } }, { workers: 1 })).toJSON();
  const text = renderText(present(rows, new Labels()));
  expect(text.match(/^ +0\.[05] +[012] /gm)).toHaveLength(6);
  expect(renderText(present(JSON.parse(JSON.stringify(rows)), new Labels()))).toBe(text);
});

test("a folder of power that lacks the later lists and fields is reported", async () => {
  const folder = scratch()("out");
  await power(SIZED, into(folder));
  const later = ["arms", "solved", "designs", "obstacle", "failed", "wrongSign", "exaggeration", "scale", "shares"];
  rewrite(folder, (result) => ({
    ...Object.fromEntries(later.map((name) => [name, undefined])),
    ...JSON.parse(JSON.stringify(result, (key, value) => (later.includes(key) ? undefined : value))),
  }));
  const written = await report(folder);
  expect(written.figures).toHaveLength(1);
  expect(pageOf(written).body.textContent).not.toMatch(/undefined|NaN/);
});

test("no presenter loads the plotting library", () => {
  const path = scratch({
    "hook.mjs": `export function resolve(name, context, next) {
      if (/plot|linkedom/.test(name)) throw new Error("loaded " + name);
      return next(name, context);
    }`,
  });
  const load = (files) => {
    const imports = files.map((file) => `await import(${JSON.stringify(pathToFileURL(file))});`).join("");
    const script = `(await import("node:module")).register(${JSON.stringify(pathToFileURL(path("hook.mjs")))});${imports}`;
    return `${spawnSync(process.execPath, ["--input-type=module", "-e", script]).stderr}`;
  };
  const commands = join(ROOT, "dist/commands");
  const presenters = readdirSync(commands, { recursive: true }).filter((file) => file.endsWith("present.js"));
  expect(presenters.length).toBeGreaterThan(15);
  expect(load(presenters.map((file) => join(commands, file)))).toBe("");
  expect(load([join(ROOT, "dist/report/html/page.js")])).toContain("loaded ");
});
