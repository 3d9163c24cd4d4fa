import type { ClaimLog } from "../analysis/logs/claim-log.js";
import { STAGES } from "../records/task-record.js";
import { LIMITS } from "../scenario/limits.js";
import type { Tree } from "../scenario/override.js";
import { clamp } from "../stats/clamp.js";
import { findRoot } from "../stats/root.js";
import { ownFeature } from "./gates-design.js";
import type { GateDesign, GateModel } from "./gates-model.js";
import { type ClaimSample, count, openShare, readingsOf, total } from "./gates-sample.js";
import { PARTS } from "./gates-twins.js";
import { asAccuracy } from "./members.js";

type Named = GateDesign & { names: string[] };

export function gateValues({ names, gates, planted, matched }: Named, model: GateModel): [string, number][] {
  const values = names.map((name, k): [string, number] => [`features.${name}.gap`, model.gaps[k]]);
  for (const [at, { weights, ownWeight, ownGap, threshold }] of model.gates.entries()) {
    const gate = `gates.${STAGES[gates[at]]}`;
    let own = ownFeature(gates[at]);
    while (names.includes(own)) own += "_";
    values.push(
      [`features.${own}.gap`, ownGap],
      [`${gate}.threshold`, threshold],
      [`${gate}.weights.${own}`, ownWeight],
    );
    for (const [k, name] of names.entries()) values.push([`${gate}.weights.${name}`, weights[k]]);
  }
  if (planted.length === 0) return values;
  if (matched.includes(true)) values.push(["twins.matching", model.matching]);
  for (const [key, sds] of Object.entries(model.spreads))
    for (const part of PARTS) values.push([`twins.${key}.${part}`, sds[part]]);
  return values;
}

export function evidenceValues(readings: ClaimSample, agents: number): [string, number][] {
  const shared = total(readings, ({ unique }) => !unique) / count(readings);
  // A reading is shared if it is of the common origin, and so is some other agent's.
  const overlap = agents > 1 ? findRoot((tried) => tried * (1 - (1 - tried) ** (agents - 1)) - shared, 0, 1) : 0;
  const reliability = asAccuracy(openShare(readings, (claim) => claim.sound));
  return [
    ["evidence.reliability", reliability],
    ["evidence.overlap", overlap],
  ];
}

/**
 * The values that the experiment's design fixed. They are counted from the log, and the same in every bootstrap draw.
 */
export function counted(
  log: ClaimLog,
  whole: ClaimSample,
  { planted, names, matched }: Named,
  tasks: number,
  notes: string[],
): Tree {
  const mean = count(readingsOf(whole)) / tasks / log.agents;
  const readings = clamp(Math.round(mean), +(mean > 0), LIMITS.readings);
  if (Math.abs(mean - readings) > 0.05 * mean) {
    notes.push(
      `An agent voiced ${mean.toFixed(2)} claims a task, and is given ${readings} readings. Set voice if it held some back.`,
    );
  }
  if (planted.length === 0) return { "evidence.readings": readings };
  const pairs = clamp(Math.round(planted.length / tasks), 1, 100);
  const library = Math.max(pairs, new Set(planted.map(({ twins }) => twins[0].twin)).size);
  for (const [by, needs] of [
    ["task", "two pairs in one task"],
    ["pair", "a pair planted in two tasks"],
  ] as const) {
    const repeats = new Set(planted.map((one) => one[by])).size < planted.length;
    if (!repeats) notes.push(`twins.${by}Sd is set to 0 and not estimated: that takes ${needs}.`);
  }
  if (!matched.includes(false)) {
    notes.push(
      "The twins' variances are read from verdicts alone, and are rough. They are too large if the gates read the same features.",
    );
  }
  return {
    "evidence.readings": readings,
    "twins.count": pairs,
    "twins.library": library,
    ...(matched.includes(true) && { "twins.matched": names.filter((_, k) => matched[k]) }),
  };
}
