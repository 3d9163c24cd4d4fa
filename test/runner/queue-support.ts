import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { ROOT } from "../support.ts";

export const SERVER = ["redis-server", "valkey-server"].find((name) => spawnSync(name, ["--version"]).status === 0);
export const PASSWORD = "s3cret/p@ss w%rd";

export function until(condition) {
  return vi.waitFor(condition, { timeout: 60_000, interval: 20 });
}

/** A port that is free on loopback. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

function start(program, args, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, cwd: tmpdir() });
  const seen = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      seen[stream] += text;
    });
  }
  const ended = once(child, "close").then(([status]) => ({ status, ...seen }));
  return {
    ended,
    says: (text) =>
      until(() => {
        if (!(seen.stdout + seen.stderr).includes(text)) throw new Error(`no "${text}" in ${JSON.stringify(seen)}`);
      }),
    stop(signal = "SIGKILL") {
      child.kill(signal);
      return ended;
    },
  };
}

/** A server of the tests' own: on loopback, with a password, and storing nothing. */
export async function startServer(port) {
  const settings = { bind: "127.0.0.1", port, save: "", appendonly: "no", requirepass: PASSWORD };
  const server = start(
    SERVER,
    Object.entries(settings).flatMap(([key, value]) => [`--${key}`, `${value}`]),
  );
  await server.says("Ready to accept connections");
  return server;
}

/** The command, as a process that ends with the test at the latest. */
export function launch(args, env) {
  const child = start(process.execPath, [join(ROOT, "dist/cli/main.js"), ...args], env);
  onTestFinished(() => child.stop());
  return child;
}
