import { type RequiredSize, requiredSize } from "../../analysis/inference/power/required-size.js";
import { ascending, roundSizes, SMALLEST_SIZE, sizeGrid } from "../../analysis/inference/power/size-grid.js";
import { type StudyRequest, solveSize } from "../../analysis/inference/power/solver.js";
import { type StudyCounts, studyCount, topOf } from "../../analysis/inference/power/tally.js";
import type { Experiment } from "../../experiment/studies.js";
import type { PowerSettings } from "../../scenario/power-schema.js";
import { clamp } from "../../stats/clamp.js";
import { FEWEST_STUDIES, sizeBought, trialCost } from "./budget.js";
import type { RequiredRow } from "./rows.js";
import {
  effortPerRow,
  FIRST_STUDY,
  isCostly,
  MAX_SIZE,
  type OnShare,
  SIMULATIONS,
  type StudyRunner,
} from "./runner.js";
import { simulator } from "./simulate.js";
import { exactOf, suitsPool } from "./suits-pool.js";

/** What the solver spends on one cell unless `simulations` is given: about half a minute of one core. */
const SOLVER_EFFORT = 3e9;
/** How far the solver looks, as a multiple of what the budget buys. */
const PAST_BUDGET = 2;

/** Studies at the scenario's `sizes`, or at sizes that enclose the required one. They are read at `wanted` too. */
export function runStudies(
  runner: StudyRunner,
  experiment: Experiment,
  { sizes, target, simulations, maxSize = MAX_SIZE[experiment.unit] }: PowerSettings,
  onProgress: OnShare,
  { wanted = [], first = 0, beyond }: { wanted?: readonly number[]; first?: number; beyond?: number } = {},
): Promise<StudyCounts> {
  const simulate = simulator(runner, experiment, onProgress, first);
  const coarse = isCostly(experiment, runner.plans);
  const affordableTasks = SOLVER_EFFORT / effortPerRow(experiment, runner.plans);
  if (!sizes) return solveSize(simulate, { target, simulations, maxSize, affordableTasks, coarse, wanted, beyond });
  return simulate(curveAt(sizes, wanted, coarse, simulations));
}

/** The studies of a curve whose sizes are given. */
export function curveAt(
  sizes: readonly number[],
  wanted: readonly number[],
  coarse: boolean,
  count = SIMULATIONS,
): StudyRequest {
  return { first: 0, count, sizes: sizeGrid(Math.max(...sizes), [...sizes, ...wanted], coarse), tasksAhead: 0 };
}

/** A size that was given and not sought, and whether the design chosen for it reaches the target. */
export interface FixedSize {
  readonly size: number;
  readonly reached: boolean;
}

export interface Sized {
  /** The studies behind the curve, and the sizes at which it is shown. */
  readonly tally: StudyCounts;
  readonly shown: readonly number[];
  readonly required: RequiredSize & Pick<RequiredRow, "simulations" | "reason" | "stoppedAt">;
  /** The studies that give the budget's power, if the search went on without them. */
  readonly withinBudget?: StudyCounts;
  /** The largest size worth simulating. */
  readonly limit: number;
}

/** The studies go on to `beyond` times the size that is found. */
export async function findSize(
  runner: StudyRunner,
  experiment: Experiment,
  settings: PowerSettings,
  onProgress: OnShare,
  beyond = 1,
): Promise<Sized> {
  const { sizes, budget, target, simulations } = settings;
  const bought = budget === undefined ? Infinity : sizeBought(budget, await trialCost(runner, experiment));
  const wanted = SMALLEST_SIZE <= bought && bought < Infinity ? [bought] : [];
  const maxSize = settings.maxSize ?? clamp(PAST_BUDGET * bought, SMALLEST_SIZE, MAX_SIZE[experiment.unit]);
  let tally = await runStudies(runner, experiment, { ...settings, maxSize }, onProgress, { wanted, beyond });
  const found = requiredSize(tally, target);
  const byBudget = !sizes && !settings.maxSize && maxSize < MAX_SIZE[experiment.unit];
  const stoppedAt = byBudget && found.size === null ? topOf(tally) : null;
  const reason = whyOpen(found, topOf(tally), settings, byBudget);
  const required = { ...found, simulations: studyCount(tally), reason, stoppedAt };
  if (sizes) return { tally, shown: ascending(sizes), required, limit: topOf(tally) };

  const affordableStudies = SOLVER_EFFORT / effortPerRow(experiment, runner.plans) / bought;
  const count = simulations ?? Math.round(clamp(affordableStudies, FEWEST_STUDIES, SIMULATIONS));
  if (found.size === null && tally.sizes.includes(bought) && studyCount(tally) < count) {
    // A search that gives up has few studies, and what matters then is the study that the budget does buy.
    const instead = { ...settings, sizes: roundSizes(bought), simulations: count };
    tally = await runStudies(runner, experiment, instead, onProgress, { first: FIRST_STUDY.budget });
  }
  // Exact power costs little at any size. A solver compares designs within the budget, and so has no use for more.
  const isCheap = exactOf(experiment) && (experiment.pool || suitsPool(experiment, runner.plans));
  if (stoppedAt !== null && isCheap && settings.solveFor === "size") {
    // Pools are kept by the list of arms. A copy starts a fresh one, and so finds the size that no budget would.
    const afresh = { ...experiment, arms: [...experiment.arms] };
    const unlimited = await findSize(runner, afresh, { ...settings, budget: undefined }, () => {}, beyond);
    return { ...unlimited, withinBudget: tally };
  }
  const shown = sizeGrid(topOf(tally), [...roundSizes(topOf(tally)), ...wanted], true);
  return { tally, shown, required, limit: found.size === null ? topOf(tally) : maxSize };
}

export async function atFixedSize(
  runner: StudyRunner,
  experiment: Experiment,
  settings: PowerSettings,
  { size, reached }: FixedSize,
  onProgress: OnShare,
): Promise<Sized> {
  const shown = roundSizes(size);
  const tally = await runStudies(runner, experiment, { ...settings, sizes: shown }, onProgress);
  const required = reached
    ? { size, lower: size, upper: size, reason: null }
    : { size: null, lower: size + 1, upper: null, reason: `${size} ${experiment.unit} per arm are too few` };
  const limit = reached ? (settings.maxSize ?? MAX_SIZE[experiment.unit]) : size;
  return { tally, shown, required: { ...required, simulations: studyCount(tally) }, limit };
}

function whyOpen(
  { size, upper }: RequiredSize,
  top: number,
  settings: PowerSettings,
  byBudget: boolean,
): string | null {
  const { sizes, unit } = settings;
  if (size !== null)
    return upper === null ? `up to ${top} ${unit}, too few simulations to bound the size from above` : null;
  const limit = byBudget
    ? "the search ends at twice what the budget buys, unless power.maxSize is set"
    : "power.maxSize sets that limit";
  return `no size up to ${top} reaches the target; ${sizes ? "leave out power.sizes to search" : limit}`;
}
