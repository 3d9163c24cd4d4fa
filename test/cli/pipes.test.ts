import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command, ROOT, scratch } from "../support.ts";

const piped = (input, ...args) =>
  spawnSync(process.execPath, [join(ROOT, "dist/cli/main.js"), ...args], { input, encoding: "utf8" });

const SMALL = "replicates: 4\ntasks: { count: 20 }\nagents: [{ count: 3 }]\nsweep: { correlation: [0, 0.5] }\n";

test("a piped scenario gives what its file gives, whole or in shards, and --csv prints the folder's table", () => {
  const path = scratch({ "a.yaml": SMALL });
  command("run", path("a.yaml"), "--out", path("whole"));
  const table = readFileSync(path("whole/summary.csv"), "utf8");
  expect(piped(SMALL, "run", "-", "--csv", "summary").stdout).toBe(table);
  for (const k of [1, 2]) piped(SMALL, "run", "-", "--shard", `${k}/2`, "--workers", "1", "--out", path(`${k}`));
  expect(command("merge", path("1"), path("2"), "--out", path("merged"), "--csv", "summary").stdout).toBe(table);
  expect(piped(`${SMALL}seed: 2`, "run", "-", "--out", path("whole")).stderr).toMatch(/another run/);
});

test.each([
  [" \n", ["run", "-"], /standard input, which is empty/],
  [SMALL, ["check", "-", "-"], /"-" is given twice/],
  ["seed: 1\nagents: [", ["power", "-"], /standard input, line 2: /],
  ["seed: 1\nprotocl: 1", ["replay", "-"], /standard input, line 2: protocl: unknown key/],
  [SMALL, ["choose", "-", "log.csv"], /logs or one scenario/],
  [SMALL, ["run", "-", "--set", "tasks.options=1"], /^error: --set tasks.options: must be at least 2/],
  [SMALL, ["run", "-", "--csv", "sumary"], /choices are summary, contrasts/],
])("%j is refused by %j", (input, args, stderr) => {
  expect(piped(input, ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(stderr) });
});

test("--csv says on standard error what no table holds", () => {
  const answers = Array.from({ length: 12 }, (_, k) => `q${k},A,${"AAB"[k % 3]},${"ABAA"[k % 4]}`);
  const path = scratch({ "y.csv": "y,x\n1,0\n2,1\n4,2\nNA,3\n", "log.csv": `item,truth,a,b\n${answers.join("\n")}\n` });
  const fit = piped("", "analyze", path("y.csv"), "--outcome", "y", "--fixed", "x", "--drop-missing", "--csv", "fixed");
  expect(fit.stdout).toMatch(/^term,estimate,/);
  expect(fit.stderr).toMatch(/^warning: Left out 1 of the rows/);
  for (const [name, table, ...rest] of [
    ["calibrate", "agents", "--draws", "0"],
    ["choose", "designs"],
  ]) {
    const args = [name, path("log.csv"), "--workers", "1", ...rest];
    const { notes, quality } = JSON.parse(piped("", ...args, "--json").stdout);
    const { stderr } = piped("", ...args, "--csv", table);
    expect(notes).not.toEqual([]);
    for (const said of [...notes, quality?.summary ?? ""]) expect(stderr).toContain(said);
  }
});

test("a failure's replay command takes the same standard input", () => {
  const scenario =
    "replicates: 2\nevidence: { readings: 1 }\nfeatures: { cue: {} }\ngates: { review: { rule: flaky, chance: 1 } }";
  const { stderr } = piped(scenario, "run", "-", "--workers", "1", "--module", "test/commands/flaky.js");
  const words = /Replay it with: dissensus (replay - .*)/.exec(stderr)[1].split(" ");
  expect(piped(scenario, ...words).stderr).toContain("it's broken");
});

test("a preregistration holds a piped scenario, since no file does", () => {
  const scenario = readFileSync(join(ROOT, "scenarios/vote-or-single.yaml"), "utf8");
  const { stdout } = piped(
    scenario,
    "prereg",
    "-",
    "--workers",
    "1",
    "--replicates",
    "10",
    "--set",
    "power.maxSize=100",
  );
  expect(stdout).toMatch(/Save the scenario at the end.*dissensus prereg study.yaml.*```yaml\n.*agents:/s);
});
