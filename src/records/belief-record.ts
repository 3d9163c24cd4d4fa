import type { Layout } from "./layout.js";

/** What each reader believed, with and without the statements it met. Filled when a measure needs "beliefs". */
export type BeliefRecord = Record<string, never>;

export function emptyBeliefs(_layout: Layout): BeliefRecord {
  return {};
}
