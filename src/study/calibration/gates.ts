import { resampleWeights } from "../../inference/bootstrap.js";
import { InputError } from "../../kernel/input-error.js";
import { uniformStream } from "../../kernel/stream.js";
import { type ClaimLog, NO_TWIN, readClaimLog } from "../../logs/claim-log.js";
import type { ReadOptions } from "../../logs/read-options.js";
import { STAGES, type Stage } from "../../records/task-record.js";
import { LIMITS } from "../../scenario/limits.js";
import type { Tree } from "../../scenario/override.js";
import { findRoot } from "../../stats/root.js";
import type { Row } from "../tables.js";
import { designOf, ownFeature } from "./gates-design.js";
import { type Design, fitModel, type GateModel } from "./gates-model.js";
import { bySoundness, count, only, openShare, type Sample, total } from "./gates-sample.js";
import { PARTS } from "./gates-twins.js";
import { misses } from "./match-moments.js";
import { rounded } from "./members.js";

export interface GateOptions extends ReadOptions {
  /** Of the bootstrap draws. */
  readonly seed?: number | string;
}

/** One quantity in the log and in the fitted scenario. Those neither matched nor missed test the fit. */
export interface GateRow extends Row {
  metric: "soundTransmission" | "falseTransmission" | "twinSelectivity";
  stage: Stage;
  observed: number;
  fitted: number;
  se: null;
  matched: boolean;
  missed: boolean;
}

export interface GateFit {
  /** Values by dotted scenario path. */
  overrides: Tree;
  /** The estimated ones among them, refitted to resamples of the tasks. */
  draws: Tree[];
  rows: GateRow[];
  notes: string[];
  /** The tasks that were fitted, and the log's agents: `evidence` is per agent, and holds for so many. */
  tasks: number;
  agents: number;
}

type Named = Design & { names: string[] };

const readingsOf = (sample: Sample): Sample => only(sample, ({ twin }) => twin === NO_TWIN);
const uniqueOf = (sample: Sample): Sample => only(sample, ({ unique }) => unique);

/** The features, gates, evidence and twins under which a scenario gives the transmission of a claim log's first round. */
export function fitGates(files: readonly string[], options: GateOptions = {}, draws = 0): GateFit {
  const log = readClaimLog(files, options);
  const notes = [...log.notes];
  const first = log.tasks.reduce((least, { round }) => Math.min(least, round), Number.POSITIVE_INFINITY);
  const tasks = [...log.tasks.keys()].filter((task) => log.tasks[task].round === first);
  if (tasks.length < log.tasks.length)
    notes.push(`Only round ${first} is fitted, since later rounds may be under attack.`);
  const claims = log.claims.filter(({ task }) => log.tasks[task].round === first);
  const whole: Sample = {
    claims,
    taskWeights: new Float64Array(log.tasks.length).fill(1),
    pairWeights: new Float64Array(claims.length).fill(1),
  };
  const unique = uniqueOf(whole);
  if (tasks.length < 2 || bySoundness(unique).some((kind) => count(kind) < 2)) {
    throw new InputError("fitting gates takes two or more tasks, unique sound claims and unique false claims");
  }
  const design = designOf(log, unique, notes);
  const model = fitModel(unique, design);
  const valuesOf = (sample: Sample, fitted: GateModel): [string, number][] => [
    ...gateValues(design, fitted),
    ...(count(readingsOf(whole)) > 0 ? evidenceValues(readingsOf(sample), log.agents) : []),
  ];
  // Adding 0 turns −0 into 0.
  const treeOf = (values: [string, number][]): Tree =>
    Object.fromEntries(values.map(([path, value]) => [path, rounded(value) + 0]));
  const estimates = treeOf(valuesOf(whole, model));

  const uniform = uniformStream(options.seed ?? 1, "gates");
  const pairs = new Set(design.planted.map(({ pair }) => pair)).size;
  const drawn: Tree[] = [];
  for (let tried = 0; drawn.length < draws && tried < 10 * draws; tried++) {
    const taskWeights = new Float64Array(log.tasks.length);
    for (const [at, weight] of resampleWeights(tasks.length, uniform).entries()) taskWeights[tasks[at]] = weight;
    const sample = { claims, taskWeights, pairWeights: resampleWeights(pairs, uniform) };
    if (bySoundness(uniqueOf(sample)).some((kind) => count(kind) < 2)) continue;
    const values = valuesOf(sample, fitModel(uniqueOf(sample), design, model));
    if (values.every(([, value]) => Math.abs(value) < 1e6)) drawn.push(treeOf(values));
  }
  if (drawn.length < draws) notes.push(`Only ${drawn.length} of ${draws} draws could be fitted: the log is too small.`);
  const overrides = { ...estimates, ...counted(log, whole, design, tasks.length, notes) };
  return {
    overrides,
    draws: drawn,
    rows: rowsOf(unique, design, model),
    notes,
    tasks: tasks.length,
    agents: log.agents,
  };
}

function gateValues({ names, gates, planted, matched }: Named, model: GateModel): [string, number][] {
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

function evidenceValues(readings: Sample, agents: number): [string, number][] {
  const shared = total(readings, ({ unique }) => !unique) / count(readings);
  // A reading is shared if it is of the common origin, and so is some other agent's.
  const overlap = agents > 1 ? findRoot((tried) => tried * (1 - (1 - tried) ** (agents - 1)) - shared, 0, 1) : 0;
  const reliability = Math.min(
    0.9999,
    Math.max(
      0.0001,
      openShare(readings, ({ sound }) => sound),
    ),
  );
  return [
    ["evidence.reliability", reliability],
    ["evidence.overlap", overlap],
  ];
}

/** What the experiment's design fixed, and so no draw varies. */
function counted(
  log: ClaimLog,
  whole: Sample,
  { planted, names, matched }: Named,
  tasks: number,
  notes: string[],
): Tree {
  const mean = count(readingsOf(whole)) / tasks / log.agents;
  const readings = Math.min(LIMITS.readings, Math.max(Math.round(mean), +(mean > 0)));
  if (Math.abs(mean - readings) > 0.05 * mean) {
    notes.push(
      `An agent voiced ${mean.toFixed(2)} claims a task, and is given ${readings} readings. Set voice if it held some back.`,
    );
  }
  if (planted.length === 0) return { "evidence.readings": readings };
  const pairs = Math.min(100, Math.max(1, Math.round(planted.length / tasks)));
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

function rowsOf(unique: Sample, { gates }: Design, model: GateModel): GateRow[] {
  const kinds = bySoundness(unique);
  const twins = kinds.map((kind) => only(kind, ({ twin }) => twin !== NO_TWIN));
  return model.gates.flatMap(({ transmission, twinTransmission }, at) => {
    const share = (sample: Sample): number => total(sample, ({ passed }) => passed > gates[at]) / count(sample);
    const row = (metric: GateRow["metric"], observed: number, fitted: number, aimed: boolean): GateRow => {
      const missed = aimed && misses(observed, fitted);
      return { metric, stage: STAGES[gates[at]], observed, fitted, se: null, matched: aimed && !missed, missed };
    };
    const rows = [
      row("soundTransmission", share(kinds[1]), transmission[1], true),
      row("falseTransmission", share(kinds[0]), transmission[0], true),
    ];
    if (twins.some((kind) => count(kind) === 0) || count(readingsOf(unique)) === 0) return rows;
    return [
      ...rows,
      row("twinSelectivity", share(twins[1]) - share(twins[0]), twinTransmission[1] - twinTransmission[0], false),
    ];
  });
}
