import { SMALLEST_SIZE } from "../../analysis/inference/power/size-grid.js";
import { emptyTally, type StudyCounts, studyCount, topOf } from "../../analysis/inference/power/tally.js";
import type { Plans } from "../../experiment/plans.js";
import { type Experiment, type StudiesJob, simulateStudies } from "../../experiment/studies.js";
import { pilotOf } from "../../forecast/anchor.js";
import { drawCount } from "../../forecast/draws.js";
import { hasPilot } from "../../forecast/forecaster.js";
import type { Cell } from "../../scenario/design.js";
import { cellsOf } from "../../session/cells.js";
import type { Setup } from "../../session/setup.js";
import { clamp } from "../../stats/clamp.js";
import { normalCdf, normalQuantile } from "../../stats/normal.js";
import { type Load, tasksOf, type Workload } from "../dry-run/loads.js";
import { sizeBought, trialCost, whatBudgetBuys } from "./budget.js";
import { experimentOf, settingsOf } from "./experiment.js";
import { findSize } from "./find-size.js";
import { nullWorlds } from "./null-world.js";
import { isPlain, readsRecords } from "./outlook.js";
import { poolRows } from "./pool-jobs.js";
import { effortPerRow, MAX_SIZE, SIMULATIONS, type StudyRunner } from "./runner.js";
import { exactOf, suitsPool } from "./suits-pool.js";

/** The required sizes for which a search is costed, since the true one is not known yet. */
const SIZES = { tasks: [100, 1000, 10_000, 100_000], replicates: [10, 30, 100, 1000] };
/** How often a search along a path runs all its studies. */
const PASSES = [3, 5, 10];
/** Assurance simulates this many times the rows of the power curve: as many again, and a preliminary sample. */
const ASSURANCE = 1.2;
/** With a pilot, the arms, their anchors and the refits of both come to about this many pools. */
const POOLS = 5;
/** A pool that stands in for fresh studies takes about this share of their rows. */
const POOL_SHARE = 0.3;

export async function powerWork(setup: Setup): Promise<Workload> {
  const cells = [...cellsOf(setup.design)];
  const settings = cells.map(({ scenario }) => settingsOf(scenario));
  const { solveFor, unit } = settings[0];
  const alongPath = typeof solveFor === "object";
  const searching = solveFor === "cheapest" || settings.some(({ sizes }) => !sizes);
  const supposed = alongPath ? PASSES : searching ? SIZES[unit] : [1];
  const loads: Load[] = [];
  for (const cell of cells) loads.push(await loadOf(setup, cell, supposed));
  if (alongPath) {
    const assumptions = supposed.map(
      (passes) => `it runs all its studies ${passes} times, at the cost of the scenario as written`,
    );
    return { loads, search: { reason: `the solver searches along ${solveFor.path}`, assumptions } };
  }
  if (!searching) return { loads };
  const limit = settings[0].budget === undefined ? "" : "; beyond the budget it simulates only what that buys";
  const reason =
    solveFor === "cheapest"
      ? "the solver searches for sizes; it drops costly settings early, and so does less than is shown for sizing them all"
      : `the solver searches for the required size (power.sizes would fix the work)${limit}`;
  return { loads, search: { reason, assumptions: supposed.map((size) => `the required size is ${size} ${unit}`) } };
}

async function loadOf(setup: Setup, cell: Cell, supposed: readonly number[]): Promise<Load> {
  const { plans } = setup;
  const settings = settingsOf(cell.scenario);
  const { solveFor, budget, unit, simulations = SIMULATIONS } = settings;
  const asPlanned = experimentOf(cell, plans);
  const experiment = { ...asPlanned, mayPool: false };
  const nulls = nullWorlds(setup, cell, experiment).filter((worlds) => worlds.length > 0).length;
  const assurance = settings.assurance && drawCount(cell.scenario) > 0 ? ASSURANCE : 0;
  const pooled =
    !readsRecords(experiment, plans) &&
    (pilotOf(cell.scenario) || experiment.hypotheses.some(({ effect }) => effect !== undefined));
  const here = answering(plans, (job) => simulateStudies(job, plans));
  const cost = budget === undefined ? 0 : await trialCost(here, experiment);
  const bought = budget === undefined ? Infinity : sizeBought(budget, cost);
  const within = (size: number): number => clamp(size, SMALLEST_SIZE, MAX_SIZE[unit]);
  const fixed =
    typeof solveFor === "object" ? (solveFor.size ?? within(Math.min(bought, settings.maxSize ?? bought))) : 0;
  const asked = { ...settings, ...(fixed > 0 && { sizes: [fixed] }) };

  const rows: number[] = [];
  const grids: (readonly number[])[] = [];
  for (const value of supposed) {
    // The real solver is run, on a power curve that stands in for the studies.
    let spent = 0;
    const standIn = answering(plans, (job) => {
      spent += (job.end - job.first) * job.sizes[job.sizes.length - 1];
      return typicalTally(job, value, settings.target, cost);
    });
    const { tally, required } = await findSize(standIn, experiment, asked, () => {});
    const [studies, top] = [studyCount(tally), topOf(tally)];
    await whatBudgetBuys(standIn, experiment, settings, tally, required);
    const played = spent + value * fixed * simulations + top * nulls * Math.min(SIMULATIONS, studies);
    const pools = isPlain(cell) ? 0 : poolRows(experiment, plans) * (hasPilot(cell.scenario) ? POOLS : 1);
    // Rows that are drawn from a pool count as the played rows that would take as long.
    const resampled = pooled
      ? effortPerRow({ ...experiment, pool: { rows: [], weights: [], cost } }, plans) / effortPerRow(experiment, plans)
      : suitsPool(asPlanned, plans)
        ? POOL_SHARE
        : 1;
    const cheapness = pooled && exactOf(experiment) ? 0 : resampled;
    const assured = top * assurance * studies * (pooled ? cheapness : 1);
    rows.push(Math.round(pools + played * cheapness + assured));
    grids.push(tally.sizes);
  }
  const perRow = experiment.arms.reduce((sum, { scenario }) => sum + (unit === "tasks" ? 1 : tasksOf(scenario)), 0);
  return {
    tasks: rows.map((count) => count * perRow),
    effort: effortPerRow(experiment, plans) / perRow,
    sample: (tasks) => perRow * sampleRows(plans, experiment, grids[Math.min(1, grids.length - 1)], tasks / perRow),
  };
}

/** Simulates about this many rows, in one shortened study if they are too few for a whole one. Returns how many. */
function sampleRows(plans: Plans, experiment: Experiment, grid: readonly number[], rows: number): number {
  const top = clamp(Math.ceil(rows), SMALLEST_SIZE, grid[grid.length - 1]);
  const end = Math.ceil(rows / top);
  simulateStudies({ experiment, first: 0, end, sizes: [...grid.filter((size) => size < top), top] }, plans);
  return end * top;
}

/** What the job would give if power rose as a z test's does, and reached the target at `required`. */
function typicalTally(
  { experiment, first, end, sizes }: StudiesJob,
  required: number,
  target: number,
  cost: number,
): StudyCounts {
  const tally = emptyTally(sizes, experiment.hypotheses.length);
  const critical = normalQuantile(1 - experiment.alpha / 2);
  for (const [k, size] of sizes.entries()) {
    const power = normalCdf((critical + normalQuantile(target)) * Math.sqrt(size / required) - critical);
    tally.successes[k] = Math.round(end * power) - Math.round(first * power);
  }
  for (let study = first; study < end; study++) tally.studies.push({ effects: [], armMeans: [], dropped: 0, cost });
  return tally;
}

/** A runner that answers each job on the spot. */
function answering(plans: Plans, answer: (job: StudiesJob) => StudyCounts): StudyRunner {
  return {
    plans,
    async *map(_, items) {
      for (const item of items) yield [item, answer(item.input as StudiesJob) as never];
    },
  };
}
