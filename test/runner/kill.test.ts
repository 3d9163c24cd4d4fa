import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { run } from "dissensus";
import { expect, onTestFinished, test } from "vitest";
import { command, ROOT, scratch } from "../support.ts";
import { contents, GATED, TRAP } from "./support.ts";

const MAIN = join(ROOT, "dist/cli/main.js");
const SWEEP = {
  ...GATED,
  replicates: 2,
  tasks: { count: 60 },
  measures: ["accuracy"],
  sweep: { "agents.0.accuracy": { from: 0.5, to: 0.99, step: 0.01 } },
};

/** The command line of a run into `out`, and a check that what it left there ends as an unbroken run does. */
function setUp() {
  const path = scratch({ "s.json": JSON.stringify(SWEEP) });
  const args = ["run", path("s.json"), "--module", TRAP, "--json", "--out", path("out"), "--workers"];
  const into = (out, more = {}) => run(path("s.json"), { modules: [TRAP], workers: 1, out: path(out), ...more });
  async function expectResumes() {
    let restored = 0;
    await into("out", { onProgress: (progress) => (restored = progress.restored) });
    expect(restored).toBeGreaterThan(0);
    expect(restored).toBeLessThan(1);
    await into("unbroken");
    expect(contents(path("out"))).toEqual(contents(path("unbroken")));
  }
  return { path, args, into, expectResumes };
}

function start(args, env) {
  const child = spawn(process.execPath, [MAIN, ...args], { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  return { child, ended: once(child, "close").then(([status, signal]) => ({ status, signal, stderr })) };
}

async function grown(journal, child) {
  while (child.exitCode === null && !statSync(journal, { throwIfNoEntry: false })?.size) await setTimeout(10);
}

test("a folder in use is refused, and after SIGKILL its lock blocks nothing", async () => {
  const { path, args, into } = setUp();
  const { child, ended } = start([...args, "2"], { TRAP: path("out/journal") });
  await grown(path("out/journal"), child);
  await expect(into("out")).rejects.toThrow(`in use by process ${child.pid}`);
  child.kill("SIGKILL");
  await ended;
  expect(existsSync(path("out/dissensus.lock"))).toBe(true);
  const stdout = `${JSON.stringify(await into("unbroken"))}\n`;
  expect(command(...args, "1")).toMatchObject({ status: 0, stdout, stderr: expect.stringMatching(/^resuming/) });
  expect(contents(path("out"))).toEqual(contents(path("unbroken")));
}, 60_000);

test("Ctrl-C does not wait for a job, frees the folder and says how to go on", async () => {
  const { path, args, expectResumes } = setUp();
  const { child, ended } = start([...args, "2"], { TRAP: path("out/journal") });
  await grown(path("out/journal"), child);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({
    signal: "SIGINT",
    stderr: expect.stringMatching(/SIGINT.*same command resumes/),
  });
  expect(existsSync(path("out/dissensus.lock"))).toBe(false);
  await expectResumes();
}, 60_000);

test("a dead worker thread ends the run with status 1", async () => {
  const { path, args, expectResumes } = setUp();
  const { ended } = start([...args, "2"], { TRAP: path("out/journal"), TRAP_DIES: "1" });
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/worker failed.*command resumes/) });
  await expectResumes();
}, 60_000);

test("so does a disk that takes no more, and the torn record is dropped", async () => {
  const { args, expectResumes } = setUp();
  const limited = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, MAIN, ...args, "1"];
  expect(spawnSync("/bin/sh", limited, { encoding: "utf8" })).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/disk is full.*same command resumes/),
  });
  await expectResumes();
}, 60_000);
