import type { Experiment } from "../../experiment/studies.js";
import { curvePoint, meanOverStudies } from "../../inference/power/curve.js";
import { type RequiredSize, requiredSize } from "../../inference/power/required-size.js";
import { ascending, roundSizes, SMALLEST_SIZE, sizeGrid } from "../../inference/power/size-grid.js";
import { solveSize } from "../../inference/power/solver.js";
import { powerAt, studyCount, type Tally, topOf } from "../../inference/power/tally.js";
import type { Test } from "../../inference/tests/test.js";
import type { Cell } from "../../scenario/design.js";
import type { PowerSettings } from "../../scenario/power-schema.js";
import type { Session } from "../session.js";
import { assure } from "./assurance.js";
import { FEWEST_STUDIES, rowCost, sizeBought, trialCost, whatBudgetBuys } from "./budget.js";
import { drawnExperiments, type PowerSession } from "./draws.js";
import { experimentOf, outcomeName, settingsOf } from "./experiment.js";
import { falsePositives, nullWorlds } from "./null-world.js";
import type { PowerLists, RequiredRow } from "./rows.js";
import {
  effortPerRow,
  FIRST_STUDY,
  isCostly,
  MAX_SIZE,
  type OnShare,
  SIMULATIONS,
  simulator,
  stretch,
} from "./simulate.js";
import { warningsOf } from "./warnings.js";

/** What the solver spends on one cell unless `simulations` is given: about half a minute of one core. */
const SOLVER_EFFORT = 3e9;
/** How far the solver looks, as a multiple of what the budget buys. */
const PAST_BUDGET = 2;

/** Studies at the scenario's `sizes`, or at sizes that enclose the required one. They are read at `wanted` too. */
export function runStudies(
  session: Session,
  experiment: Experiment,
  { sizes, target, simulations, maxSize = MAX_SIZE[experiment.unit] }: PowerSettings,
  onProgress: OnShare,
  { wanted = [], first = 0 }: { wanted?: readonly number[]; first?: number } = {},
): Promise<Tally> {
  const simulate = simulator(session, experiment, onProgress, first);
  const coarse = isCostly(experiment, session.plans);
  const affordableTasks = SOLVER_EFFORT / effortPerRow(experiment, session.plans);
  if (!sizes) return solveSize(simulate, { target, simulations, maxSize, affordableTasks, coarse, wanted });
  const grid = sizeGrid(Math.max(...sizes), [...sizes, ...wanted], coarse);
  return simulate({ first: 0, count: simulations ?? SIMULATIONS, sizes: grid, tasksAhead: 0 });
}

interface Sized {
  /** The studies behind the curve, and the sizes at which it is shown. */
  readonly tally: Tally;
  readonly shown: readonly number[];
  readonly required: RequiredSize & Pick<RequiredRow, "simulations" | "reason">;
  /** The largest size worth simulating. */
  readonly limit: number;
}

async function findSize(
  session: Session,
  experiment: Experiment,
  settings: PowerSettings,
  onProgress: OnShare,
): Promise<Sized> {
  const { sizes, budget, target, simulations } = settings;
  const bought = budget === undefined ? Infinity : sizeBought(budget, await trialCost(session, experiment));
  const wanted = SMALLEST_SIZE <= bought && bought < Infinity ? [bought] : [];
  const maxSize =
    settings.maxSize ?? Math.min(MAX_SIZE[experiment.unit], Math.max(SMALLEST_SIZE, PAST_BUDGET * bought));
  let tally = await runStudies(session, experiment, { ...settings, maxSize }, onProgress, { wanted });
  const found = requiredSize(tally, target);
  const reason = whyOpen(found, topOf(tally), settings, maxSize < MAX_SIZE[experiment.unit]);
  const required = { ...found, simulations: studyCount(tally), reason };
  if (sizes) return { tally, shown: ascending(sizes), required, limit: topOf(tally) };

  const affordableStudies = SOLVER_EFFORT / effortPerRow(experiment, session.plans) / bought;
  const count = simulations ?? Math.round(Math.max(FEWEST_STUDIES, Math.min(SIMULATIONS, affordableStudies)));
  if (found.size === null && tally.sizes.includes(bought) && studyCount(tally) < count) {
    // A search that gives up has few studies, and what matters then is the study that the budget does buy.
    const instead = { ...settings, sizes: roundSizes(bought), simulations: count };
    tally = await runStudies(session, experiment, instead, onProgress, { first: FIRST_STUDY.budget });
  }
  const shown = sizeGrid(topOf(tally), [...roundSizes(topOf(tally)), ...wanted], true);
  return { tally, shown, required, limit: found.size === null ? topOf(tally) : maxSize };
}

/** One cell's curve, required size, effects, false-positive rates and warnings. */
export async function sizeCell(session: PowerSession, cell: Cell, onProgress: OnShare): Promise<PowerLists> {
  const settings = settingsOf(cell.scenario);
  const { target, price } = settings;
  const experiment = experimentOf(cell, session.plans);
  const { arms, hypotheses, unit, alpha } = experiment;
  const worlds = nullWorlds(session, cell, experiment);
  const drawn = drawnExperiments(session, cell);
  // About the shares of the work that are done after the curve, and after the null worlds.
  const [curveDone, nullsDone] = drawn.length > 0 ? [0.35, 0.5] : [0.7, 1];
  const { tally, shown, required, limit } = await findSize(
    session,
    experiment,
    settings,
    stretch(onProgress, 0, curveDone),
  );
  const size = required.size ?? topOf(tally);
  const affordable = await whatBudgetBuys(session, experiment, settings, tally, required);

  const nullTallies: (Tally | undefined)[] = [];
  for (const [k, world] of worlds.entries()) {
    const report = stretch(stretch(onProgress, curveDone, nullsDone), k / worlds.length, (k + 1) / worlds.length);
    const request = { first: 0, count: Math.min(SIMULATIONS, studyCount(tally)), tasksAhead: 0 };
    const sizes = k === 0 ? ascending([...shown, size]) : [size];
    nullTallies.push(
      world.kind === "none" ? undefined : await simulator(session, world.experiment, report)({ ...request, sizes }),
    );
  }
  const question = { wanted: [...shown, size], limit, target, studies: studyCount(tally) };
  const assured =
    drawn.length > 0 ? await assure(session, drawn, question, stretch(onProgress, nullsDone, 1)) : undefined;
  const nulls = worlds.map((world, k) => falsePositives(hypotheses[k], world, nullTallies[k], size));
  const firstNull = nulls[0].verified ? nullTallies[0] : undefined;

  const armMeans = arms.map((_, arm) => meanOverStudies(tally, (study) => study.armMeans[arm]).estimate);
  const effects = hypotheses.map((_, k) => meanOverStudies(tally, (study) => study.effects[k]));
  const curve = shown.map((at) => curvePoint(tally, at, effects[0], hypotheses[0]));
  const dropped = meanOverStudies(tally, (study) => study.dropped).estimate;
  const cost = required.size && required.size * rowCost(tally);
  const point = tally.sizes.findIndex((at) => at >= size);
  const inCell = <Row extends object>(rows: Row[]): (Row & { cell: Cell["values"] })[] =>
    rows.map((row) => ({ cell: cell.values, ...row }));
  return {
    curve: inCell(
      curve.map((row) => ({
        ...row,
        falsePositive: firstNull ? powerAt(firstNull, firstNull.sizes.indexOf(row.size)) : null,
        ...assured?.at(row.size),
      })),
    ),
    required: inCell([
      {
        ...{ size: required.size, lower: required.lower, upper: required.upper },
        ...{
          unit,
          target,
          alpha,
          test: hypotheses[0].test,
          shares: settings.factors ? null : settings.shares,
        },
        ...{ simulations: required.simulations, cost, reason: required.reason },
        ...(price !== undefined && { price: cost && cost * price }),
        ...affordable,
        ...assured?.at(required.size),
        ...assured?.size,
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

function whyOpen(
  { size, upper }: RequiredSize,
  top: number,
  settings: PowerSettings,
  byBudget: boolean,
): string | null {
  const { sizes, unit, maxSize } = settings;
  if (size !== null)
    return upper === null ? `up to ${top} ${unit}, too few simulations to bound the size from above` : null;
  const limit =
    byBudget && !maxSize
      ? "the search ends at twice what the budget buys, unless power.maxSize is set"
      : "power.maxSize sets that limit";
  return `no size up to ${top} reaches the target; ${sizes ? "leave out power.sizes to search" : limit}`;
}
