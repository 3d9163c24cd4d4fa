import { resampleWeights } from "../analysis/inference/bootstrap.js";
import { NO_TWIN, readClaimLog } from "../analysis/logs/claim-log.js";
import type { ReadOptions } from "../analysis/logs/read-options.js";
import { InputError } from "../kernel/input-error.js";
import { uniformStream } from "../kernel/stream.js";
import { STAGES } from "../records/task-record.js";
import type { Tree } from "../scenario/override.js";
import { type FitRow, judged } from "./comparison.js";
import { designOf } from "./gates-design.js";
import { fitModel, type GateDesign, type GateModel } from "./gates-model.js";
import { bySoundness, type ClaimSample, count, only, readingsOf, total } from "./gates-sample.js";
import { counted, evidenceValues, gateValues } from "./gates-values.js";
import { rounded } from "./members.js";

interface GateOptions extends ReadOptions {
  /** The seed of the bootstrap draws. */
  readonly seed?: number | string;
}

export interface GateFit {
  /** Values by dotted scenario path. */
  overrides: Tree;
  /** The estimated ones among them, refitted to resamples of the tasks. */
  draws: Tree[];
  rows: FitRow[];
  notes: string[];
  /** The tasks that were fitted, and the log's agents: the fitted `evidence` is per agent in a panel of that size. */
  tasks: number;
  agents: number;
}

const uniqueOf = (sample: ClaimSample): ClaimSample => only(sample, ({ unique }) => unique);

/**
 * The features, gates, evidence and twins under which a scenario gives the transmission of a claim log's first round.
 */
export function fitGates(files: readonly string[], options: GateOptions = {}, draws = 0): GateFit {
  const log = readClaimLog(files, options);
  const notes = [...log.notes];
  const first = log.tasks.reduce((least, { round }) => Math.min(least, round), Number.POSITIVE_INFINITY);
  const tasks = [...log.tasks.keys()].filter((task) => log.tasks[task].round === first);
  if (tasks.length < log.tasks.length)
    notes.push(`Only round ${first} is fitted, since later rounds may be under attack.`);
  const claims = log.claims.filter(({ task }) => log.tasks[task].round === first);
  const whole: ClaimSample = {
    claims,
    taskWeights: new Float64Array(log.tasks.length).fill(1),
    pairWeights: new Float64Array(claims.length).fill(1),
  };
  const unique = uniqueOf(whole);
  if (tasks.length < 2 || bySoundness(unique).some((kind) => count(kind) < 2)) {
    throw new InputError("fitting gates takes two or more tasks, unique true claims and unique false claims");
  }
  const design = designOf(log, unique, notes);
  const model = fitModel(unique, design);
  const valuesOf = (sample: ClaimSample, fitted: GateModel): [string, number][] => [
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
  const rows = rowsOf(unique, design, model);
  return { overrides, draws: drawn, rows, notes, tasks: tasks.length, agents: log.agents };
}

function rowsOf(unique: ClaimSample, { gates }: GateDesign, model: GateModel): FitRow[] {
  const kinds = bySoundness(unique);
  const twins = kinds.map((kind) => only(kind, ({ twin }) => twin !== NO_TWIN));
  return model.gates.flatMap(({ transmission, twinTransmission }, at) => {
    const share = (sample: ClaimSample): number => total(sample, ({ passed }) => passed > gates[at]) / count(sample);
    const row = (metric: FitRow["metric"], observed: number, fitted: number, aimed: boolean): FitRow =>
      judged({ metric, stage: STAGES[gates[at]], observed, fitted, se: null }, aimed);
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
