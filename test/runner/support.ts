import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support.ts";

export const TRAP = join(ROOT, "test/runner/trap.js");
export const GATED = { evidence: { readings: 1 }, gates: { review: { rule: "trap" } } };
export const ARMS = { control: { "agents.0.accuracy": 0.55 }, treatment: { "agents.0.accuracy": 0.9 } };

/** Every file of a folder, by name. */
export function contents(folder) {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

/** Options that abort a study at its nth report of progress. */
export function stoppingAt(count) {
  const stop = new AbortController();
  let seen = 0;
  return { signal: stop.signal, onProgress: () => ++seen === count && stop.abort() };
}

export const PREDICTION = {
  replicates: 4,
  tasks: { count: 10 },
  predictions: {
    good: { statement: "It beats a coin", effects: [{ name: "accuracy", metric: "accuracy", above: 0.5 }] },
  },
};
