import type { SummaryRow, Warning } from "../../analysis/rows.js";
import { taskEffort } from "../../engine/plan.js";
import { partitionOf } from "../../experiment/blocks.js";
import { Forecaster, hasPilot, type PilotRuns } from "../../forecast/forecaster.js";
import { rowForecaster } from "../../forecast/rows.js";
import { checkRefits } from "../../forecast/size.js";
import { fitWarnings } from "../../forecast/warnings.js";
import { namingKey } from "../../kernel/input-error.js";
import type { Streamed } from "../../kernel/rows.js";
import type { Plain } from "../../report/document.js";
import { spooled } from "../../runner/spool.js";
import { CellRows } from "../../session/cell-rows.js";
import { cellRun, cellsOf, type Run, runJobs, type SimulatedCell } from "../../session/cells.js";
import { type FailureRow, Failures } from "../../session/failures.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import type { Jobs, Session } from "../../session/session.js";
import { type Setup, setUp } from "../../session/setup.js";
import { byJobs, indivisible } from "../../session/shards.js";
import { checkValues, countRows } from "../../session/sizes.js";
import { sectionsOf } from "../../session/summary.js";
import type { Tables } from "../../session/tables.js";
import { fewLoads, type Load, listedWork, replicatesLoad, tasksOf, type Workload } from "../dry-run/loads.js";
import type { Study } from "../study.js";
import { allContrasts, CONTRAST_GROUPS, type ContrastRow } from "./contrasts.js";
import type { PrecisionRow } from "./precision.js";
import { checkRun, type Questions, questionsOf } from "./questions.js";
import { type JackknifedRow, jackknifeRows } from "./rows.js";
import { type SensitivityRow, sensitivityReading, sensitivityRows } from "./sensitivity.js";
import { simulateToPrecision } from "./to-precision.js";

export type { ContrastRow, FailureRow, PrecisionRow, SensitivityRow };

/** A table that the scenario does not ask for is empty. */
export type RunResult = Tables<{
  summary: SummaryRow[];
  contrasts: ContrastRow[];
  sensitivity: SensitivityRow[];
  precision: PrecisionRow[];
  failures: FailureRow[];
  warnings: Warning[];
}>;

/** Less work than this is done before a thread would have started. */
const THREAD_EFFORT = 1e7;

export async function planRun(
  scenario: ScenarioSource,
  options: StudyOptions,
): Promise<Study<Streamed<Plain<RunResult>>>> {
  let [effort, rows] = [0, 0];
  const setup = await setUp(scenario, options, {
    uses: () => ({ onlyMeasures: true }),
    check: checkRun,
    checkCell({ scenario: cell }, plans): void {
      effort += taskEffort(plans.plan(cell)) * cell.tasks.count * cell.rounds * cell.replicates;
      const own = countRows(cell, plans);
      rows += cell.contrast ? 2 * own : own;
      checkRefits(cell, own);
      // A run to a precision never takes more than a fifth of its limit in one further batch.
      const replicates = Math.max(cell.replicates, Math.ceil((cell.precision?.maxReplicates ?? 0) / 5));
      if (options.out !== undefined) checkValues(replicates > cell.replicates ? { ...cell, replicates } : cell, plans);
    },
  });
  const { design, plans } = setup;
  const { precision } = design.resolved;
  const questions = namingKey(() => questionsOf(design, plans));
  // Neither a precision's nor a user's module's cost is known beforehand.
  const isBrief =
    effort < THREAD_EFFORT && !questions.precise && !options.modules?.length && !hasPilot(design.resolved);
  const jobs = (session?: Session): Jobs =>
    runJobs(plans, new Forecaster(setup).runs(runsOf(setup, questions, session)));
  return {
    setup: isBrief ? { ...setup, options: { ...options, workers: options.workers ?? 1 } } : setup,
    rows,
    workload: () => (precision ? precisionWork(setup, precision.maxReplicates) : listedWork(jobs(), plans)),
    divide(shard) {
      if (!precision) return byJobs(shard, jobs);
      throw indivisible(
        shard,
        "with `precision`, each batch depends on those before it. Give fixed replicates, or use --queue",
      );
    },
    simulate: (session) => simulateCells(session, questions),
  };
}

async function simulateCells(session: Session, questions: Questions): Promise<Streamed<Plain<RunResult>>> {
  const { sweep, referenceOf, sensitivity } = questions;
  const failures = new Failures(session);
  const summary = new CellRows<SummaryRow>(sweep.count);
  const compared = new CellRows<JackknifedRow>(sweep.count);
  const outputs = new CellRows<JackknifedRow>(sweep.count);
  const precision = new CellRows<PrecisionRow>(sweep.count);
  const forecaster = new Forecaster(session);
  const cells: AsyncIterable<SimulatedCell & { achieved?: PrecisionRow; run?: { pilot?: PilotRuns } }> =
    questions.precise
      ? simulateToPrecision(session, questions, failures)
      : forecaster.simulate(session, runsOf(session, questions, session, failures));
  for await (const { achieved, run, ...simulated } of cells) {
    const { cell } = simulated;
    const { index } = cell;
    const pilot = questions.precise ? await forecaster.beside(session, cellRun(cell)) : run?.pilot;
    const forecastOf = rowForecaster(simulated, pilot);
    for (const section of sectionsOf(simulated)) {
      const rows = section.rowsOf(section.sums);
      const forecasts = rows.map(forecastOf);
      summary.add(
        index,
        forecasts.map(({ row }) => row),
      );
      if (!referenceOf) continue;
      const readings = jackknifeRows([section], rows, CONTRAST_GROUPS);
      compared.add(
        index,
        readings.map((reading, k) => ({ ...reading, forecast: forecasts[k].forecast })),
      );
    }
    if (achieved) precision.add(index, [achieved]);
    if (sensitivity?.indicesOf) outputs.add(index, [sensitivityReading(simulated, sensitivity.indicesOf, pilot)]);
  }
  return {
    summary: summary.rows,
    contrasts: referenceOf ? spooled(allContrasts(compared, sweep, referenceOf)) : [],
    sensitivity: sensitivity ? sensitivityRows(sweep, sensitivity, (index) => [...outputs.of(index)][0]) : [],
    precision: precision.rows,
    failures: failures.rows,
    warnings: fitWarnings(session.design.resolved),
  };
}

function* runsOf(
  setup: Setup,
  { mostBlocks }: Questions,
  session?: Session,
  failures = new Failures(setup),
): Generator<Run> {
  for (const cell of cellsOf(setup.design)) {
    const partition = partitionOf(setup.plans.plan(cell.scenario));
    const blocks = Math.min(partition.blocks, mostBlocks);
    yield { ...cellRun(cell, session), failures, partition: { ...partition, blocks } };
  }
}

function precisionWork({ design, plans }: Setup, limit: number): Workload {
  const first = design.resolved.replicates;
  const loads = function* (): Generator<Load> {
    for (const { scenario } of cellsOf(design)) {
      const tasks = [first, limit].map((replicates) => replicates * tasksOf(scenario));
      yield replicatesLoad(scenario, tasks, plans);
    }
  };
  return {
    loads: fewLoads(loads()),
    search: {
      reason: "each cell goes on until it is precise enough",
      assumptions: [`every cell stops at its first ${first} replicates`, `every cell reaches the limit of ${limit}`],
    },
  };
}
