import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { command, ROOT, scratch } from "../support.ts";

const QUICK = ["--replicates", "4", "--workers", "1"];

test("run prints a table, or JSON, and nothing else", () => {
  const text = command("run", "jury-size", ...QUICK, "--set", "sweep.agents.0.count=[5]");
  const { summary } = JSON.parse(
    command("run", "jury-size", ...QUICK, "--set", "sweep.agents.0.count=[5]", "--json").stdout,
  );
  expect(text).toMatchObject({ status: 0, stderr: "" });
  expect(summary[0]).toMatchObject({ cell: { "agents.0.count": 5, correlation: 0 }, metric: "accuracy", n: 4 });
  expect(text.stdout).toMatch(new RegExp(`\\n +0\\.0 +${summary[0].estimate.toFixed(4)} ±${summary[0].se.toFixed(4)}`));
});

test("half-life and replay print their findings", () => {
  expect(command("half-life", "gamed-gates", ...QUICK, "--set", "rounds=20").stdout).toMatch(
    /surface +reached[\s\S]*not-reached/,
  );
  expect(command("replay", "deliberation", "--task", "3").stdout).toMatch(
    /task 3[\s\S]*agent-1 → agent-2[\s\S]*The truth is/,
  );
});

test.each([
  [["run", "jury-sise"], /nearest known is "jury-size"/],
  [["run", "jury", "--set", "tasks.count"], /write it as path=value/],
  [["run", "jury", "--set", "tasks.count=[1"], /--set tasks.count/],
  [["run", "jury", "--workers", "0"], /workers must be/],
  [["run", "jury", "--replicates", "many"], /whole number/],
  [["run", "jury", "--module", "missing.js"], /did not load/],
  [["walk"], /unknown command/],
])("%j exits 2 with one message and no stack", (args, message) => {
  const { status, stdout, stderr } = command(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("--out holds a scenario that gives the same result, and rows that add up to it", () => {
  const path = scratch({ "s.yaml": "agents: [{ name: '=cmd()', count: 3 }]\nsweep: { correlation: [0, 0.5] }" });
  const printed = command("run", path("s.yaml"), ...QUICK, "--out", path("out"), "--json").stdout;
  const stored = (name) => readFileSync(path(`out/${name}`), "utf8");
  const table = (name) => Papa.parse(stored(name), { header: true, skipEmptyLines: true, dynamicTyping: true }).data;
  expect(stored("result.json")).toBe(printed);
  expect(command("run", path("out/scenario.yaml"), "--workers", "1", "--json").stdout).toBe(printed);
  expect(JSON.parse(stored("manifest.json"))).toMatchObject({ format: 1, seed: 1, command: "run" });

  const isAccuracy = ({ metric, correlation }) => metric === "accuracy" && correlation === 0.5;
  const replicates = table("replicates.csv").filter(isAccuracy);
  expect(replicates.map(({ replicate }) => replicate)).toEqual([0, 1, 2, 3]);
  const mean = replicates.reduce((sum, { value }) => sum + value, 0) / 4;
  expect(table("summary.csv").find(isAccuracy).estimate).toBeCloseTo(mean, 12);
  expect(table("summary.csv").find(({ scope }) => scope === "agent").agent).toBe("'=cmd()-1");
});

test("a folder takes the same run again, and refuses any other use", () => {
  const path = scratch({ "notes.txt": "mine" });
  const store = (folder, ...more) => command("run", "jury-size", ...QUICK, "--out", path(folder), ...more);
  expect(store("")).toMatchObject({ status: 2, stderr: expect.stringMatching(/not empty/) });
  expect(readdirSync(path())).toEqual(["notes.txt"]);
  store("out");
  const before = readFileSync(path("out/replicates.csv"), "utf8");
  expect(store("out").status).toBe(0);
  expect(store("out", "--seed", "2")).toMatchObject({ status: 2, stderr: expect.stringMatching(/another run/) });
  expect(readFileSync(path("out/replicates.csv"), "utf8")).toBe(before);
});

test.each([
  ["run", "jury", "--queu=redis://:hunter2@127.0.0.1:1"],
  ["run", "redis://:hunter2@127.0.0.1:1"],
])("a queue's password is not echoed by the slip %s %s", (...words) => {
  const { status, stderr } = command(...words);
  expect([status, stderr.includes("redis://***"), stderr.includes("hunter2")]).toEqual([2, true, false]);
});

test("output that a write limit cuts short is a failure", () => {
  const line = `ulimit -f 1; "$0" "$1" run jury --replicates 4 --set tasks.count=20 --json > "$2"`;
  const main = join(ROOT, "dist/cli/main.js");
  const { status, stderr } = spawnSync("bash", ["-c", line, process.execPath, main, scratch()("out.json")]);
  expect([status, `${stderr}`]).toEqual([1, expect.stringMatching(/EFBIG/)]);
});

test("a folder is refused once a module's import, or the build, has changed", () => {
  const path = scratch({ "a.mjs": 'export { default } from "./b.mjs";', "b.mjs": "export default [];" });
  const again = () => command("run", "jury", "--set", "tasks.count=1", "--module", path("a.mjs"), "--out", path("out"));
  expect(again().status).toBe(0);
  writeFileSync(path("b.mjs"), "export default []; // changed");
  expect(again().stderr).toMatch(/"modules" differs/);
  const manifest = JSON.parse(readFileSync(path("out/manifest.json"), "utf8"));
  writeFileSync(path("out/manifest.json"), JSON.stringify({ ...manifest, build: "other" }));
  expect(again().stderr).toMatch(/"build" differs/);
});
