import type { Experiment } from "../../experiment/studies.js";
import { curvePoint, meanOverStudies } from "../../inference/power/curve.js";
import { type RequiredSize, requiredSize } from "../../inference/power/required-size.js";
import { roundSizes, sizeGrid } from "../../inference/power/size-grid.js";
import { solveSize } from "../../inference/power/solver.js";
import { powerAt, studyCount, type Tally } from "../../inference/power/tally.js";
import type { Test } from "../../inference/tests/test.js";
import type { Cell } from "../../scenario/design.js";
import type { PowerSettings } from "../../scenario/power-schema.js";
import type { Session } from "../session.js";
import { experimentOf, outcomeName, settingsOf } from "./experiment.js";
import { falsePositives, nullWorlds } from "./null-world.js";
import type { PowerLists } from "./rows.js";
import { effortPerRow, isCostly, simulator } from "./simulate.js";
import { warningsOf } from "./warnings.js";

const SIMULATIONS = 2000;
const MAX_SIZE = { tasks: 100_000, replicates: 1000 };
/** What the solver spends on one cell unless `simulations` is given: about half a minute of one core. */
const SOLVER_EFFORT = 3e9;
/** About the share of a cell's work that its null worlds take. */
const NULL_SHARE = 0.3;

/** Studies at the scenario's `sizes`, or at sizes that enclose the required one. */
export function runStudies(
  session: Session,
  experiment: Experiment,
  { sizes, target, simulations, maxSize = MAX_SIZE[experiment.unit] }: PowerSettings,
  onProgress: (share: number) => void,
): Promise<Tally> {
  const simulate = simulator(session, experiment, onProgress);
  const coarse = isCostly(experiment, session.plans);
  const affordableTasks = SOLVER_EFFORT / effortPerRow(experiment, session.plans);
  if (!sizes) return solveSize(simulate, { target, simulations, maxSize, affordableTasks, coarse });
  const grid = coarse ? ascending(sizes) : sizeGrid(Math.max(...sizes), sizes);
  return simulate({ first: 0, count: simulations ?? SIMULATIONS, sizes: grid, tasksAhead: 0 });
}

/** One cell's curve, required size, effects, false-positive rates and warnings. */
export async function sizeCell(session: Session, cell: Cell, onProgress: (share: number) => void): Promise<PowerLists> {
  const settings = settingsOf(cell.scenario);
  const experiment = experimentOf(cell, session.plans);
  const { arms, hypotheses, unit, alpha } = experiment;
  const worlds = nullWorlds(session, cell, experiment);
  const tally = await runStudies(session, experiment, settings, (share) => onProgress((1 - NULL_SHARE) * share));
  const top = tally.sizes[tally.sizes.length - 1];
  const required = requiredSize(tally, settings.target);
  const size = required.size ?? top;
  const shown = settings.sizes ? ascending(settings.sizes) : roundSizes(top);

  const nullTallies: (Tally | undefined)[] = [];
  for (const [k, world] of worlds.entries()) {
    const report = (share: number): void => onProgress(1 - NULL_SHARE + (NULL_SHARE * (k + share)) / worlds.length);
    const request = { first: 0, count: Math.min(SIMULATIONS, studyCount(tally)), tasksAhead: 0 };
    const sizes = k === 0 ? ascending([...shown, size]) : [size];
    nullTallies.push(
      world.kind === "none" ? undefined : await simulator(session, world.experiment, report)({ ...request, sizes }),
    );
  }
  const nulls = worlds.map((world, k) => falsePositives(hypotheses[k], world, nullTallies[k], size));
  const firstNull = nulls[0].verified ? nullTallies[0] : undefined;

  const armMeans = arms.map((_, arm) => meanOverStudies(tally, (study) => study.armMeans[arm]).estimate);
  const effects = hypotheses.map((_, k) => meanOverStudies(tally, (study) => study.effects[k]));
  const curve = shown.map((at) => curvePoint(tally, at, effects[0], hypotheses[0]));
  const dropped = meanOverStudies(tally, (study) => study.dropped).estimate;
  const cost = required.size && required.size * meanOverStudies(tally, (study) => study.cost).estimate;
  const point = tally.sizes.findIndex((at) => at >= size);
  const inCell = <Row extends object>(rows: Row[]): (Row & { cell: Cell["values"] })[] =>
    rows.map((row) => ({ cell: cell.values, ...row }));
  return {
    curve: inCell(
      curve.map((row) => ({
        ...row,
        falsePositive: firstNull ? powerAt(firstNull, firstNull.sizes.indexOf(row.size)) : null,
      })),
    ),
    required: inCell([
      {
        ...required,
        ...{
          unit,
          target: settings.target,
          alpha,
          test: hypotheses[0].test,
          shares: settings.factors ? null : settings.shares,
        },
        ...{ simulations: studyCount(tally), cost, reason: whyOpen(required, top, settings) },
      },
    ]),
    effect: inCell(
      hypotheses.map(({ name, outcome, test, rule, direction, margin }, k) => ({
        ...{ hypothesis: name, outcome: outcomeName(outcome), test, rule, direction, margin },
        scale: session.plans.registry.get<Test>("test", test).scale ?? null,
        control: k === 0 && arms.length === 2 ? armMeans[0] : null,
        treatment: k === 0 && arms.length === 2 ? armMeans[1] : null,
        ...effects[k],
        power: tally.each[k * tally.sizes.length + point] / studyCount(tally),
      })),
    ),
    arms: inCell(
      arms.map(({ name }, k) => ({ arm: name, mean: armMeans[k], weight: hypotheses[0].design.weights[k] })),
    ),
    nullWorld: inCell(nulls),
    warnings: inCell(
      warningsOf(experiment, session.plans, { armMeans, effects, curve, nulls, dropped }).map((message) => ({
        message,
      })),
    ),
  };
}

function ascending(sizes: readonly number[]): number[] {
  return [...new Set(sizes)].sort((a, b) => a - b);
}

function whyOpen({ size, upper }: RequiredSize, top: number, { sizes, unit }: PowerSettings): string | null {
  if (size === null) {
    return `no size up to ${top} reaches the target; ${sizes ? "leave out power.sizes to search" : "power.maxSize sets that limit"}`;
  }
  return upper === null ? `up to ${top} ${unit}, too few simulations to bound the size from above` : null;
}
