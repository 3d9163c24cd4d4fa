import { curvePoint, meanOverStudies } from "../../analysis/inference/power/curve.js";
import type { RequiredSize } from "../../analysis/inference/power/required-size.js";
import { armSize, powerAt, studyCount, topOf } from "../../analysis/inference/power/tally.js";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { Experiment } from "../../experiment/studies.js";
import { pilotOf } from "../../forecast/anchor.js";
import { hasPilot } from "../../forecast/forecaster.js";
import { fitWarnings } from "../../forecast/warnings.js";
import { InputError } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import type { Jobs, Session } from "../../session/session.js";
import type { Setup } from "../../session/setup.js";
import { assure } from "./assurance.js";
import { costUnitOf, rowCost, whatBudgetBuys } from "./budget.js";
import { experimentOf, outcomeName, settingsOf } from "./experiment.js";
import { atFixedSize, curveAt, type FixedSize, findSize } from "./find-size.js";
import { momentsIn } from "./moments.js";
import { nullWorlds } from "./null-world.js";
import { borderlineClaim, falseClaim, neverComputed } from "./obstacles.js";
import { invalidTests } from "./other-tests.js";
import { type Outlook, outlookOf } from "./outlook.js";
import type { PowerLists } from "./rows.js";
import { isCostly, MAX_SIZE, type OnShare, SIMULATIONS } from "./runner.js";
import { batches, stretch } from "./simulate.js";
import { type Candidate, type Trial, tryOut } from "./trial.js";
import { ifUnpaired, NO_UNPAIRED } from "./unpaired.js";
import { clusterWarnings, declaredWarnings, warningsOf } from "./warnings.js";
import { PilotAllowance } from "./with-pilot.js";

const ROUGH_STUDIES = 1000;
const FEWEST_STUDIES = 10;

/** One cell's curve, required size, effects, false-positive rates and warnings. */
export async function sizeCell(
  session: Session,
  cell: Cell,
  onProgress: OnShare,
  fixed?: FixedSize,
  known?: Outlook,
): Promise<PowerLists> {
  const settings = settingsOf(cell.scenario);
  const { target, price } = settings;
  const outlook = known ?? (await outlookOf(session, cell));
  const { experiment } = outlook;
  const { arms, hypotheses, unit, alpha, allocation, pool } = experiment;
  const pilot = new PilotAllowance(outlook, cell.scenario, fixed !== undefined);
  const worlds = nullWorlds(session, cell, experiment);
  const drawn = settings.assurance ? outlook.drawn() : [];
  const trialDone = drawn.length > 0 ? 0.5 : 1;
  // Where the pilot allows no size, the curve is only shown, and need not be as fine.
  const wanted = settings.simulations ?? (pilot.obstacle ? ROUGH_STUDIES : undefined);
  // More studies than the pool is worth would give an interval that leaves out its error.
  const { worth } = outlook;
  const simulations =
    worth === undefined ? wanted : Math.max(FEWEST_STUDIES, Math.floor(1 / (1 / (wanted ?? SIMULATIONS) + 1 / worth)));
  const asked = { ...settings, simulations };
  const plainSizes = new Map<Experiment, RequiredSize>();
  const planned: Candidate = {
    experiment,
    worlds,
    async size(tried, report) {
      const sized = await (fixed
        ? atFixedSize(session, tried, asked, fixed, report)
        : findSize(session, tried, asked, report, pilot.share ** -2));
      plainSizes.set(tried, sized.required);
      return { ...sized, required: pilot.safe(sized.required) };
    },
  };
  const trial = await tryOut(session, planned, stretch(onProgress, 0, trialDone));
  const { tally, shown, limit, size } = trial;
  const plain = plainSizes.get(experiment) ?? trial.required;
  const effects = pilot.effects(trial.effects, session.plans);
  const dropped = meanOverStudies(tally, (study) => study.dropped).estimate;
  if (dropped === 1) {
    const blank = hypotheses.find((_, k) => tally.studies.every(({ effects }) => !Number.isFinite(effects[k])));
    const which = blank ? `the outcome "${outcomeName(blank.outcome)}"` : "an outcome";
    throw new InputError(`power.outcome: ${which} is undefined on every one of the ${unit} simulated`);
  }
  const hindrance =
    falseClaim(experiment, effects) ??
    (trial.faults.some(Boolean) ? await invalidTests(session, planned, trial) : undefined);
  const obstacle = hindrance ?? pilot.obstacle;
  const required = obstacle
    ? { ...trial.required, size: null, lower: null, upper: null, reason: obstacle.reason }
    : { ...trial.required, ...(!fixed && pilot.needed(plain)), reason: reasonFor(experiment, trial) };
  const affordable = pilot.bought(
    await whatBudgetBuys(session, experiment, settings, trial.withinBudget ?? tally, trial.required, hindrance),
  );

  const question = { wanted: [...shown, size], limit, target, studies: studyCount(tally) };
  const assured =
    drawn.length > 0 && !hindrance
      ? await assure(session, drawn, question, stretch(onProgress, trialDone, 1))
      : undefined;
  const nulls = trial.nulls.map(({ row }) => row);
  const firstNull = trial.nulls[0].tally;

  const armMeans = pool
    ? momentsIn(pool, experiment)[0].arms
    : arms.map((_, arm) => meanOverStudies(tally, (study) => study.armMeans[arm]).estimate);
  const curve = shown.map((at) => pilot.point(curvePoint(tally, at, trial.effects[0], hypotheses[0])));
  const cost = required.size && required.size * rowCost(tally);
  // A pilot's size has a safeguard, which a size from the arms' means alone would lack.
  const isComparable = required.size !== null && !fixed && !hasPilot(cell.scenario);
  const unpaired = isComparable ? ifUnpaired(experiment, session.plans, target, armMeans, effects[0]) : NO_UNPAIRED;
  const point = tally.sizes.findIndex((at) => at >= Math.min(size, topOf(tally)));
  const { values } = cell;
  const warnings = [
    ...fitWarnings(cell.scenario).map(({ message }) => message),
    ...clusterWarnings(cell.scenario, outlook.effects?.[0]?.designEffect),
    ...declaredWarnings(experiment, effects),
    ...warningsOf(experiment, session.plans, {
      armMeans,
      effects: trial.effects,
      curve,
      nulls,
      dropped,
      sources: outlook.sources,
    }),
  ];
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
        ...pilot.basis(plain, effects[0], required.size !== null),
        ...{ simulations: required.simulations, cost, obstacle: obstacle?.kind ?? null, reason: required.reason },
        ...(price !== undefined && { price: cost && cost * price }),
        ...affordable,
        ...(affordable && { stoppedAt: (!obstacle && trial.required.stoppedAt) || null }),
        ...assured?.at(required.size),
        ...assured?.size,
        // Refits in which the effect has the other sign add to assurance too, so its size is no safer than the plain one.
        ...(assured?.size.assuredSize &&
          pilotOf(cell.scenario) &&
          obstacle && { assuredSize: null, assuredUpper: null, assuredReason: "as for the required size" }),
        costUnit: costUnitOf(experiment),
        ...unpaired,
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
      size: required.size && armSize(required.size, allocation?.[k]),
      source: outlook.sources[k],
    })),
    nullWorld: nulls.map((row) => ({ cell: values, ...row })),
    solved: [],
    designs: [],
    warnings: warnings.map((message) => ({ cell: values, message })),
  };
}

/** The jobs with which `sizeCell` begins, if the cell is plain, its sizes are given and it has no budget. Shards share them. */
export function curveJobs(setup: Setup, cell: Cell): Jobs {
  const { plans } = setup;
  const { sizes, simulations } = settingsOf(cell.scenario);
  const experiment = experimentOf(cell, plans);
  // These are made for their checks, so that a fault stops the shard and does not wait for the merge.
  nullWorlds(setup, cell, experiment);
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
