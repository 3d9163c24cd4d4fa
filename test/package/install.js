// Installs the working tree in two empty folders, from `npm pack` and from a git URL, and uses it as a newcomer would.
// It needs the registry, so it stands outside `npm test`.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { checkContents } from "./contents.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
const STUDY = ["study-2-transmission", "--replicates", "4", "--workers", "2", "--set", "measures=[accuracy,threads]"];
const scratch = mkdtempSync(join(tmpdir(), "dissensus-install-"));
const repository = join(scratch, "repository");

/** Runs programs in a folder, and gives their output. */
const shellIn =
  (cwd) =>
  async (program, ...args) =>
    (await promisify(execFile)(program, args, { cwd, maxBuffer: 1 << 28 })).stdout;

/** A repository of the working tree, so that uncommitted work is tested and this checkout's build is left alone. */
async function snapshot() {
  const left = ["node_modules", "dist", ".git"].map((name) => join(ROOT, name));
  cpSync(ROOT, repository, { recursive: true, filter: (path) => !left.includes(path) });
  const shell = shellIn(repository);
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  await shell("git", "init");
  await shell("git", "add", "--all");
  await shell("git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "--message", "Snapshot");
}

async function pack() {
  symlinkSync(join(ROOT, "node_modules"), join(repository, "node_modules"));
  mkdirSync(join(repository, "dist"));
  writeFileSync(join(repository, "dist/stale.js"), "");
  const output = await shellIn(repository)("npm", "pack", "--silent");
  return join(repository, output.trim().split("\n").at(-1));
}

/** Without the optional packages, a queue is refused with their names. */
async function refusesQueue(command) {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const queued = command("run", "jury", "--queue", `redis://127.0.0.1:${server.address().port}`);
  await assert.rejects(queued, { code: 2, stderr: /npm install bullmq/ }).finally(() => server.close());
}

async function use(name, source, { optional }) {
  const folder = join(scratch, name);
  const shell = shellIn(folder);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  await shell("npm", ...INSTALL, optional ? "--include=optional" : "--omit=optional", source);
  assert.equal(existsSync(join(folder, "node_modules/bullmq")), optional);
  const files = checkContents(join(folder, "node_modules/dissensus"));

  // The compiler and Node's types are the user's own tools. Every other type comes from the install.
  cpSync(join(ROOT, "test/package/user"), folder, { recursive: true });
  await shell(join(ROOT, "node_modules/.bin/tsc"), "--typeRoots", join(ROOT, "node_modules/@types"));
  const script = JSON.parse(await shell(process.execPath, "study.js"));
  assert.equal(script.rows, script.summary.length);

  const command = (...args) => shell(join(folder, "node_modules/.bin/dissensus"), ...args);
  const { summary } = JSON.parse(
    await command("run", ...STUDY, "--module", "threads.js", "--out", "by-command", "--json"),
  );
  await command("report", "by-command");
  assert.deepEqual(summary, script.summary);
  const shares = summary.filter(({ metric }) => metric === "onWorkers").map(({ estimate }) => estimate);
  assert.deepEqual([...new Set(shares)], [1], "every task is played on a worker thread");
  for (const out of ["by-script", "by-command"]) {
    assert.match(readFileSync(join(folder, out, "report.html"), "utf8"), /study-2-transmission.*<svg/s);
  }
  await command("explore", "jury-size", "--out", "explorer.html");
  const [, held] = /id="held">(.*?)<\/script>/s.exec(readFileSync(join(folder, "explorer.html"), "utf8"));
  const { scenario, engine } = JSON.parse(held);
  assert.equal(scenario.name, "jury-size");
  assert.equal(engine, readFileSync(join(folder, "node_modules/dissensus/dist/explorer/engine.js"), "utf8"));
  assert.ok(!existsSync(join(folder, "node_modules/esbuild")), "an installed package needs no bundler");
  if (!optional) await refusesQueue(command);
  console.log(
    `Installed from ${name}: ${files.length} files. The command and a script ran a study and reported it, and the command wrote an explorer.`,
  );
  return { files, summary };
}

try {
  await snapshot();
  // Both are waited for, so that nothing still writes to the folder when it goes.
  const [packed, cloned] = await Promise.allSettled([
    pack().then((tarball) => use("pack", tarball, { optional: false })),
    use("git", `git+${pathToFileURL(repository)}`, { optional: true }),
  ]);
  for (const { status, reason } of [packed, cloned]) if (status === "rejected") throw reason;
  assert.deepEqual(packed.value, cloned.value);
} finally {
  rmSync(scratch, { recursive: true });
}
