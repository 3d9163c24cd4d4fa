// The shipped studies and their worlds, for scripts/study-table.js and its test.
import { readFileSync } from "node:fs";
import { power } from "dissensus";
import { parse } from "yaml";

export const STUDIES = [
  "study-1-ability",
  "study-2-transmission",
  "study-2-supports",
  "study-3-powers",
  "study-4-twins",
  "study-4-equivalence",
  "study-5a-attack-power",
  "study-5b-reproduction-power",
  "study-5b-probes-power",
  "copies-power",
  "copies-teams-power",
];

export function planOf(study) {
  return parse(readFileSync(new URL(`../scenarios/${study}.yaml`, import.meta.url), "utf8")).power;
}

/** Simulated studies of one size, in the world as shipped. */
export async function atSize(study, size, { set, ...options }) {
  const fixed = { ...set, "power.maxSize": null, "power.sizes": [size] };
  return (await power(study, { ...options, set: fixed })).toJSON();
}

/** The same in the false world, which is the first hypothesis's null world, with the whole rule applied. */
export function inFalseWorld(study, size, options) {
  const plan = planOf(study);
  // Laid over the false world, the declared null worlds would mean nothing and take most of the time.
  const also = plan.also && { "power.also": plan.also.map(({ null: _, ...hypothesis }) => hypothesis) };
  return atSize(study, size, { ...options, set: { ...plan.null, "power.null": null, ...also } });
}
