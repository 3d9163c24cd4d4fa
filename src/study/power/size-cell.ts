import { curvePoint, meanOverStudies } from "../../inference/power/curve.js";
import { ascending } from "../../inference/power/size-grid.js";
import { powerAt, studyCount, type Tally, topOf } from "../../inference/power/tally.js";
import type { Test } from "../../inference/tests/test.js";
import { InputError } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import { assure } from "./assurance.js";
import { rowCost, whatBudgetBuys } from "./budget.js";
import { drawnExperiments, type PowerSession } from "./draws.js";
import { experimentOf, outcomeName, settingsOf } from "./experiment.js";
import { atFixedSize, type FixedSize, findSize } from "./find-size.js";
import { falsePositives, nullWorlds } from "./null-world.js";
import type { PowerLists } from "./rows.js";
import { type OnShare, SIMULATIONS, simulator, stretch } from "./simulate.js";
import { warningsOf } from "./warnings.js";

/** One cell's curve, required size, effects, false-positive rates and warnings. */
export async function sizeCell(
  session: PowerSession,
  cell: Cell,
  onProgress: OnShare,
  fixed?: FixedSize,
): Promise<PowerLists> {
  const settings = settingsOf(cell.scenario);
  const { target, price } = settings;
  const experiment = experimentOf(cell, session.plans);
  const { arms, hypotheses, unit, alpha } = experiment;
  const worlds = nullWorlds(session, cell, experiment);
  const drawn = drawnExperiments(session, cell);
  // About the shares of the work that are done after the curve, and after the null worlds.
  const [curveDone, nullsDone] = drawn.length > 0 ? [0.35, 0.5] : [0.7, 1];
  const onCurve = stretch(onProgress, 0, curveDone);
  const { tally, shown, required, limit } = await (fixed
    ? atFixedSize(session, experiment, settings, fixed, onCurve)
    : findSize(session, experiment, settings, onCurve));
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
  if (dropped === 1)
    throw new InputError(`power.outcome: an outcome is undefined on every one of the ${unit} simulated`);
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
    solved: [],
    designs: [],
    warnings: inCell(
      warningsOf(experiment, session.plans, { armMeans, effects, curve, nulls, dropped }).map((message) => ({
        message,
      })),
    ),
  };
}
