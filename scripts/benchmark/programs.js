import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
export const COMMAND = pathOf("dist/cli/main.js");

export const scratch = mkdtempSync(join(tmpdir(), "dissensus-benchmark-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const env = {
  ...process.env,
  // Reading extra certificates can triple a bare Node start, which would flatter every ratio to it.
  NODE_EXTRA_CA_CERTS: undefined,
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
};

export function output(program, ...args) {
  return execFileSync(program, args.map(String), {
    env,
    encoding: "utf8",
    maxBuffer: 1e8,
    stdio: ["ignore", "pipe", "pipe"],
  });
}

export const node = (...args) => output(process.execPath, ...args);

/** Sends what it prints to an open file. */
export function nodeInto(file, ...args) {
  execFileSync(process.execPath, args.map(String), { env, stdio: ["ignore", file, "pipe"] });
}

/** Each timing has a process of its own, since code tuned to one scenario is slower on the next. */
export function timed(name, input) {
  return JSON.parse(node(pathOf("scripts/benchmark/timed.js"), name, JSON.stringify(input)));
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the measurements back to back, `count` times over. Gives each one's results. */
export function alternate(count, measurements) {
  const passes = Array.from({ length: count }, () => measurements.map((measure) => measure()));
  return measurements.map((_, k) => passes.map((pass) => pass[k]));
}

/** One for each pass. */
export const ratios = (above, below) => above.map((value, pass) => value / below[pass]);
