import { curvePoint, meanOverStudies } from "../../analysis/inference/power/curve.js";
import { powerAt, studyCount } from "../../analysis/inference/power/tally.js";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { Experiment } from "../../experiment/studies.js";
import { InputError } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import type { Jobs, Session } from "../../session/session.js";
import type { Setup } from "../../session/setup.js";
import { assure } from "./assurance.js";
import { rowCost, whatBudgetBuys } from "./budget.js";
import { drawnExperiments } from "./draws.js";
import { experimentOf, outcomeName, settingsOf } from "./experiment.js";
import { atFixedSize, curveAt, type FixedSize, findSize } from "./find-size.js";
import { nullWorlds } from "./null-world.js";
import { borderlineClaim, neverComputed } from "./obstacles.js";
import { invalidTests } from "./other-tests.js";
import type { PowerLists } from "./rows.js";
import { batches, isCostly, MAX_SIZE, type OnShare, stretch } from "./simulate.js";
import { type Candidate, type Trial, tryOut } from "./trial.js";
import { warningsOf } from "./warnings.js";

/** One cell's curve, required size, effects, false-positive rates and warnings. */
export async function sizeCell(
  session: Session,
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
  const trialDone = drawn.length > 0 ? 0.5 : 1;
  const planned: Candidate = {
    experiment,
    worlds,
    size: (tried, report) =>
      fixed ? atFixedSize(session, tried, settings, fixed, report) : findSize(session, tried, settings, report),
  };
  const trial = await tryOut(session, planned, stretch(onProgress, 0, trialDone));
  const { tally, shown, limit, size, effects } = trial;
  const dropped = meanOverStudies(tally, (study) => study.dropped).estimate;
  if (dropped === 1) {
    const blank = hypotheses.find((_, k) => tally.studies.every(({ effects }) => !Number.isFinite(effects[k])));
    const which = blank ? `the outcome "${outcomeName(blank.outcome)}"` : "an outcome";
    throw new InputError(`power.outcome: ${which} is undefined on every one of the ${unit} simulated`);
  }
  const obstacle =
    trial.falseClaim ?? (trial.faults.some(Boolean) ? await invalidTests(session, planned, trial) : undefined);
  const required = obstacle
    ? { ...trial.required, size: null, lower: null, upper: null, reason: obstacle.reason }
    : { ...trial.required, reason: reasonFor(experiment, trial) };
  const affordable = await whatBudgetBuys(session, experiment, settings, tally, trial.required, obstacle);

  const question = { wanted: [...shown, size], limit, target, studies: studyCount(tally) };
  const assured =
    drawn.length > 0 && !obstacle
      ? await assure(session, drawn, question, stretch(onProgress, trialDone, 1))
      : undefined;
  const nulls = trial.nulls.map(({ row }) => row);
  const firstNull = trial.nulls[0].tally;

  const armMeans = arms.map((_, arm) => meanOverStudies(tally, (study) => study.armMeans[arm]).estimate);
  const curve = shown.map((at) => curvePoint(tally, at, effects[0], hypotheses[0]));
  const cost = required.size && required.size * rowCost(tally);
  const point = tally.sizes.findIndex((at) => at >= size);
  const { values } = cell;
  const warnings = warningsOf(experiment, session.plans, { armMeans, effects, curve, nulls, dropped });
  return {
    curve: curve.map((row) => ({
      cell: values,
      ...row,
      falsePositive: firstNull ? powerAt(firstNull, firstNull.sizes.indexOf(row.size)) : null,
      ...assured?.at(row.size),
    })),
    required: [
      {
        ...{ cell: values, size: required.size, lower: required.lower, upper: required.upper },
        ...{ unit, target, alpha, test: hypotheses[0].test, shares: settings.factors ? null : settings.shares },
        ...{ basis: "model", effect: effects[0].estimate },
        ...{ simulations: required.simulations, cost, obstacle: obstacle?.kind ?? null, reason: required.reason },
        ...(price !== undefined && { price: cost && cost * price }),
        ...affordable,
        ...assured?.at(required.size),
        ...assured?.size,
      },
    ],
    effect: hypotheses.map(({ name, outcome, test, rule, direction, margin }, k) => ({
      ...{ cell: values, hypothesis: name, outcome: outcomeName(outcome), test, rule, direction, margin },
      scale: session.plans.registry.get<Test>("test", test).scale ?? null,
      control: k === 0 && arms.length === 2 ? armMeans[0] : null,
      treatment: k === 0 && arms.length === 2 ? armMeans[1] : null,
      ...effects[k],
      power: tally.each[k * tally.sizes.length + point] / studyCount(tally),
    })),
    arms: arms.map(({ name }, k) => ({
      cell: values,
      arm: name,
      mean: armMeans[k],
      weight: hypotheses[0].design.weights[k],
      size: required.size,
      source: "model",
    })),
    nullWorld: nulls.map((row) => ({ cell: values, ...row })),
    solved: [],
    designs: [],
    warnings: warnings.map((message) => ({ cell: values, message })),
  };
}

/** The jobs with which `sizeCell` begins, if the cell's sizes are given and it has no budget. Shards share them. */
export function curveJobs(setup: Setup, cell: Cell): Jobs {
  const { plans } = setup;
  const { sizes, simulations } = settingsOf(cell.scenario);
  const experiment = experimentOf(cell, plans);
  // These are made for their checks, so that a fault stops the shard and does not wait for the merge.
  nullWorlds(setup, cell, experiment);
  drawnExperiments(setup, cell);
  const runs = sizes ? [{ experiment, ...curveAt(sizes, [], isCostly(experiment, plans), simulations) }] : [];
  return { kind: "studies", items: batches(runs, plans) };
}

/** When no size was found, the cause may be a test that always fails or an effect at its boundary, and not the search. */
function reasonFor(experiment: Experiment, { tally, required, size, effects }: Trial): string | null {
  if (required.size !== null) return required.reason;
  const uncomputed = neverComputed(experiment, tally);
  const borderline = borderlineClaim(experiment, effects);
  if (uncomputed || !borderline) return uncomputed ?? required.reason;
  const searched = size >= MAX_SIZE[experiment.unit] ? `no size up to ${size} reaches the target` : required.reason;
  return `${searched}; ${borderline}`;
}
