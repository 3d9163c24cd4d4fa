import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

const { DISSENSUS_CHROMIUM, DISSENSUS_REQUIRE_CHROMIUM, PATH = "" } = process.env;
const onPath = (name) => PATH.split(delimiter).map((folder) => join(folder, name));
export const executablePath = DISSENSUS_CHROMIUM ?? ["chromium", "chromium-browser"].flatMap(onPath).find(existsSync);
export const lacksChromium = !executablePath && !DISSENSUS_REQUIRE_CHROMIUM;

export const finished = (page) => page.waitForSelector("body[data-state=finished]", { timeout: 120_000 });

/** Gives a command that the page shows to a real shell, in a folder, and returns what it prints as JSON. */
export async function inShell(command, folder) {
  const workers = command.startsWith("dissensus replay") ? "" : "--workers 1";
  const script = `dissensus() { "$NODE" "$MAIN" "$@"; }; ${command} --json ${workers}`;
  const options = { cwd: folder, env: { NODE: process.execPath, MAIN }, maxBuffer: 1 << 28 };
  return JSON.parse((await promisify(execFile)("/bin/sh", ["-c", script], options)).stdout);
}

export const commandIn = (page, name) => page.textContent(`[data-command=${name}] pre`);

/** The estimates and bounds in one of the page's tables, with every digit, by `reading` or by `point`. */
export async function valuesIn(page, by) {
  const read = (rows, key) => rows.map(({ dataset }) => [dataset[key], JSON.parse(dataset.value)]);
  return Object.fromEntries(await page.$$eval(`[data-${by}]`, read, by));
}

export const triple = ({ estimate, lower, upper }) => [estimate, lower, upper];

/** The rows of a summary that are about the whole group, in the last round. */
export function lastRows(summary) {
  const last = Math.max(0, ...new Set(summary.map(({ round }) => round ?? 0)));
  return summary.filter(({ agent, round }) => agent === null && (round ?? last) === last);
}
