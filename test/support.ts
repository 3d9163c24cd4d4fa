import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "dissensus";
import jStat from "jstat";
import { expect, onTestFinished } from "vitest";
import { Labels } from "../dist/report/labels.js";
import { textPieces } from "../dist/report/text.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The one row that matches; `stage`, `round` and `agent` are null unless given. */
export function pick(rows, metric, where = {}) {
  const filter = Object.entries({ metric, stage: null, round: null, agent: null, ...where });
  const found = rows.filter((row) => filter.every(([key, value]) => row[key] === value));
  expect(found, `${metric} ${JSON.stringify(where)}`).toHaveLength(1);
  return found[0];
}

/** Runs a one-cell scenario on this thread, and returns a function that picks its rows. */
export async function simulate(scenario, options = {}) {
  const { summary } = (await run(scenario, { workers: 1, ...options })).toJSON();
  return (metric, where = {}) => pick(summary, metric, where);
}

/** An estimate agrees within four of its own standard errors, which must be small enough to mean something. */
export function expectNear(row, value, { slack = 0, widest = 0.006 } = {}) {
  expect(row.se, `the error of ${row.metric}`).toBeLessThan(widest * Math.max(1, Math.abs(value)));
  expect(Math.abs(row.estimate - value), `${row.metric} is ${row.estimate}, against ${value}`).toBeLessThanOrEqual(
    4 * row.se + slack + 1e-9,
  );
}

/**
 * 95% intervals held the truth `held` times in `trials`. It fails if, at a true 95%, so few have a chance below one in a
 * thousand. The lowest share that passes is 0.895 of 200 trials, 0.913 of 400 and 0.927 of 1,000.
 */
export function expectCoverage(held, trials, label = "") {
  const chance = held < trials ? jStat.ibeta(0.05, trials - held, held + 1) : 1;
  expect(trials, label).toBeGreaterThan(0);
  expect(chance, `${label} covered ${held} times in ${trials}`).toBeGreaterThan(0.001);
}

export function command(...args) {
  return spawnSync(process.execPath, [join(ROOT, "dist/cli/main.js"), ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/** A folder that goes when the test ends, with these files in it. Returns a function from names to paths. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return (name = "") => join(folder, name);
}

export const renderText = (document) => [...textPieces(document)].join("");

/** What the terminal shows of a result, given its command's presenter. */
export const shownBy = (present) => (result) => renderText(present(result.toJSON(), new Labels()));
