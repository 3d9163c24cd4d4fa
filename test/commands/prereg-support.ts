import { spawnSync } from "node:child_process";
import { prereg } from "dissensus";
import { expect } from "vitest";
import { ROOT } from "../support.js";

export const QUICK = { workers: 1, replicates: 20 };
export const VOTE = {
  agents: [{ count: 3, accuracy: 0.7 }],
  power: { control: { "decision.protocol": "single" }, treatment: { "decision.protocol": "majority" }, sizes: [30] },
};
export const FITTED = {
  agents: [
    { name: "a.1", accuracy: 0.7 },
    { name: "b", accuracy: 0.6 },
    { name: "c", accuracy: 0.55 },
  ],
  correlation: 0.3,
  power: VOTE.power,
  calibration: {
    fitted: {
      correlation: 0.3,
      ...{ "agents.0.name": "a.1", "agents.1.name": "b", "agents.2.name": "c" },
      ...{ "agents.0.accuracy": 0.7, "agents.1.accuracy": 0.6, "agents.2.accuracy": 0.55 },
    },
    draws: [0.2, 0.4].map((correlation) => ({ correlation, "agents.1.accuracy": 0.61, "agents.2.accuracy": 0.5 })),
  },
};

export async function written(scenario, options = {}) {
  const result = (await prereg(scenario, { ...QUICK, ...options })).toJSON();
  expect(result.markdown).not.toMatch(/undefined|NaN|\[object|(?<!\.)\bnull\b(?! world)/);
  return result;
}

export function shell(script, cwd = ROOT) {
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", script], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, ROOT, NODE: process.execPath },
  });
  expect(status, stderr).toBe(0);
  return stdout;
}

/** The text under a heading, up to the next heading of any level. */
export const sectionOf = (markdown, title) => markdown.split(/\n#+ /).find((part) => part.startsWith(`${title}\n`));
