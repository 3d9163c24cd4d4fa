import { type CurvePoint, curvePoint, type MeanEstimate, meanOverStudies } from "../inference/power/curve.js";
import { type RequiredSize, requiredSize } from "../inference/power/required-size.js";
import { roundSizes, sizeGrid } from "../inference/power/size-grid.js";
import { type Simulate, solveSize } from "../inference/power/solver.js";
import { studyCount, type Tally } from "../inference/power/tally.js";
import { CONTROL, TREATMENT } from "../inference/tests/test.js";
import type { Cell } from "../scenario/design.js";
import type { PowerSettings } from "../scenario/power-schema.js";
import { checkArm, checkCell } from "./power/checks.js";
import { armsOf, experimentOf, settingsOf } from "./power/experiment.js";
import { effortPerTask, simulator } from "./power/simulate.js";
import { warningsOf } from "./power/warnings.js";
import { type ScenarioSource, Session, type StudyOptions, type StudyRules } from "./session.js";
import type { Tables } from "./tables.js";

interface InCell {
  cell: Record<string, unknown>;
}

export interface CurveRow extends InCell, CurvePoint {}

export interface RequiredRow extends InCell, RequiredSize {
  target: number;
  alpha: number;
  test: string;
  shares: PowerSettings["shares"];
  simulations: number;
  /** Why `size` or `upper` is null. */
  reason: string | null;
}

/** The true effect, treatment minus control, beside each arm's mean. */
export interface EffectRow extends InCell, MeanEstimate {
  outcome: string;
  control: number;
  treatment: number;
}

export interface WarningRow extends InCell {
  message: string;
}

type Lists = { curve: CurveRow[]; required: RequiredRow[]; effect: EffectRow[]; warnings: WarningRow[] };
export type PowerResult = Tables<Lists>;

const SIMULATIONS = 2000;
const MAX_SIZE = 100_000;
/** What the solver spends on one cell unless `simulations` is given: about half a minute of one core. */
const SOLVER_EFFORT = 3e9;

/** The power of a two-arm study by its size, and the size that reaches the target. */
export async function power(scenario: ScenarioSource, given: StudyOptions = {}): Promise<PowerResult> {
  // A simulated study is a replicate.
  const { replicates, ...options } = given;
  if (replicates !== undefined) options.set = { ...options.set, "power.simulations": replicates };
  const rules: StudyRules = {
    command: "power",
    armsOf,
    check: checkArm,
    checkCell: (cell, plans) => checkCell(cell, plans, options.set ?? {}),
  };
  return Session.open(scenario, options, rules, async (session) => {
    const lists: Lists = { curve: [], required: [], effect: [], warnings: [] };
    for (let index = 0; index < session.design.cellCount; index++) {
      await addCell(lists, session, session.design.cell(index));
      session.progress((index + 1) / session.design.cellCount);
    }
    return session.finish(lists);
  });
}

async function addCell(lists: Lists, session: Session, cell: Cell): Promise<void> {
  const settings = settingsOf(cell.scenario);
  const { outcome, shares, alpha, target, sizes } = settings;
  const experiment = experimentOf(cell, session.plans);
  const affordableTasks = SOLVER_EFFORT / effortPerTask(experiment, session.plans);
  const tally = await runStudies(simulator(session, cell.index, experiment), settings, affordableTasks);
  const top = tally.sizes[tally.sizes.length - 1];

  const armMeans = cell.arms.map((_, arm) => meanOverStudies(tally, (means) => means[arm]).estimate);
  const effect = meanOverStudies(tally, (means) => means[TREATMENT] - means[CONTROL]);
  const shown = sizes ? [...new Set(sizes)].sort((a, b) => a - b) : roundSizes(top);
  const curve = shown.map((size) => curvePoint(tally, size, effect));
  const required = requiredSize(tally, target);
  const plan = { target, alpha, test: experiment.test, shares, simulations: studyCount(tally) };

  const inCell = { cell: cell.values };
  for (const point of curve) lists.curve.push({ ...inCell, ...point });
  lists.required.push({ ...inCell, ...required, ...plan, reason: whyOpen(required, top, settings) });
  lists.effect.push({ ...inCell, outcome, control: armMeans[CONTROL], treatment: armMeans[TREATMENT], ...effect });
  for (const message of warningsOf(cell, session.plans, { armMeans, effect, curve })) {
    lists.warnings.push({ ...inCell, message });
  }
}

function runStudies(simulate: Simulate, settings: PowerSettings, affordableTasks: number): Promise<Tally> {
  const { sizes, target, simulations, maxSize = MAX_SIZE } = settings;
  if (!sizes) return solveSize(simulate, { target, simulations, maxSize, affordableTasks });
  const grid = sizeGrid(Math.max(...sizes), sizes);
  return simulate({ first: 0, count: simulations ?? SIMULATIONS, sizes: grid, tasksAhead: 0 });
}

function whyOpen({ size, upper }: RequiredSize, top: number, { sizes }: PowerSettings): string | null {
  if (size === null) {
    return `no size up to ${top} reaches the target; ${sizes ? "leave out power.sizes to search" : "power.maxSize sets that limit"}`;
  }
  return upper === null ? `up to ${top} tasks, too few simulations to bound the size from above` : null;
}
