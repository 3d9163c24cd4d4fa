import { kaplanMeier, lifetimeOf, type SurvivalPoint } from "../../analysis/inference/kaplan-meier.js";
import { type RoundCounts, SelectivitySeries } from "../../analysis/inference/selectivity-series.js";
import { type AlarmFinding, noLead, sentinelLead } from "../../analysis/inference/sentinel-lead.js";
import { lastGate } from "../../analysis/measures/dynamics/counts.js";
import type { HalfLifeRow, SummaryRow, Warning } from "../../analysis/rows.js";
import type { Plans } from "../../experiment/plans.js";
import { Forecaster } from "../../forecast/forecaster.js";
import { rowForecaster } from "../../forecast/rows.js";
import { checkRefits } from "../../forecast/size.js";
import { fitWarnings } from "../../forecast/warnings.js";
import { InputError } from "../../kernel/input-error.js";
import type { Streamed } from "../../kernel/rows.js";
import { uniformStream } from "../../kernel/stream.js";
import { verdictsStandAlone } from "../../mechanisms/imitation/unadapted.js";
import type { Stage } from "../../records/task-record.js";
import type { Plain } from "../../report/document.js";
import { checkHeld } from "../../runner/held.js";
import { Spool } from "../../runner/spool.js";
import type { Cell } from "../../scenario/design.js";
import type { Scenario } from "../../scenario/schema.js";
import { cellRun, cellsOf, type Run, runJobs, type SimulatedCell } from "../../session/cells.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import type { Jobs, Session } from "../../session/session.js";
import { type Setup, setUp } from "../../session/setup.js";
import { byJobs } from "../../session/shards.js";
import { checkSums, checkValues, countRows, gigabytes, MOST_SUMS } from "../../session/sizes.js";
import { sectionsOf } from "../../session/summary.js";
import type { Tables } from "../../session/tables.js";
import { listedWork } from "../dry-run/loads.js";
import type { Study } from "../study.js";
import {
  checkHalfLife,
  checkLoneReplicate,
  countsOf,
  halfLifeOf,
  lonePartition,
  withTransmission,
} from "./selectivity.js";

type Arm = "attack" | "no-attack";

export interface KaplanMeierRow extends SurvivalPoint {
  cell: Record<string, unknown>;
  arm: Arm;
  /** The replicates in the curve. */
  n: number;
  /** The replicates left out, whose own round-0 J is not above 0. */
  excluded: number;
}

export interface AlarmRow extends AlarmFinding {
  cell: Record<string, unknown>;
  n: number;
}

export type HalfLifeResult = Tables<{
  summary: SummaryRow[];
  halfLife: HalfLifeRow[];
  kaplanMeier: KaplanMeierRow[];
  alarms: AlarmRow[];
  warnings: Warning[];
}>;

/** A run that keeps its replicates' own series. */
interface WatchedRun extends Run {
  readonly arm: Arm;
  readonly own: OwnSeries;
  /** The same cell under attack, if this run is the one to compare it with. */
  readonly attacked?: WatchedRun;
}

/** Each cell's half-life, alarms and lines of text stay in memory, and take that of about so many rows. */
const ROWS_OF_A_CELL = 5;

function checkScenario(scenario: Scenario, plans: Plans): void {
  checkHalfLife(scenario, plans);
  checkLoneReplicate(scenario, plans);
  const measured = asRun(scenario, plans);
  checkSums(measured, plans);
  checkValues(measured, plans);
  const arms = scenario.adaptation.strategy === "none" ? 1 : 2;
  const series = arms * (scenario.sentinels ? 3 : 1) * scenario.replicates * scenario.rounds;
  if (series <= MOST_SUMS) return;
  const cause = `the replicates' own series take ${gigabytes(series)}; the limit is 1 GB`;
  throw new InputError(`${cause}. Ask for fewer replicates with more tasks each, or fewer rounds`, ["replicates"]);
}

export async function planHalfLife(
  scenario: ScenarioSource,
  options: StudyOptions,
): Promise<Study<Streamed<Plain<HalfLifeResult>>>> {
  let rows = 0;
  const setup = await setUp(scenario, options, {
    check: checkScenario,
    checkCell({ scenario: cell }, plans): void {
      const own = countRows(asRun(cell, plans), plans);
      rows += own + 2 * cell.rounds + ROWS_OF_A_CELL;
      checkRefits(cell, own);
    },
  });
  const otherwise = "Split the sweep into several runs";
  checkHeld(setup.design.cellCount * ROWS_OF_A_CELL, { who: "the half-lives of this sweep", otherwise });
  const { plans } = setup;
  const jobs = (session?: Session): Jobs =>
    runJobs(plans, new Forecaster(setup).runs(runsOf(setup, session), isReported));
  return { setup, rows, workload: () => listedWork(jobs(), plans), divide: (shard) => byJobs(shard, jobs), simulate };
}

async function simulate(session: Session): Promise<Streamed<Plain<HalfLifeResult>>> {
  const summary = new Spool<SummaryRow>();
  const halfLives: HalfLifeRow[] = [];
  const curves = new Spool<KaplanMeierRow>();
  const alarms: AlarmRow[] = [];
  for await (const simulated of new Forecaster(session).simulate(session, runsOf(session, session), isReported)) {
    const { run } = simulated;
    if (isReported(run)) {
      const forecastOf = rowForecaster(simulated, run.pilot);
      for (const { sums, rowsOf } of sectionsOf(simulated))
        summary.addAll(rowsOf(sums).map((row) => forecastOf(row).row));
      halfLives.push(halfLifeOf(simulated, run.pilot?.draws));
    }
    curves.addAll(curveOf(run, run.arm, run.own.selectivity, countsOf(simulated)));
    if (run.arm === "attack" && verdictsStandAlone(simulated.plan)) {
      curves.addAll(curveOf(run, "no-attack", run.own.unadapted, countsOf(simulated, "unadapted")));
    }
    if (run.arm === "no-attack" && run.scenario.sentinels) alarms.push(...alarmsOf(run));
  }
  const warnings = fitWarnings(session.design.resolved);
  return { summary: summary.rows, halfLife: halfLives, kaplanMeier: curves.rows, alarms, warnings };
}

/** The run without attack serves only as a comparison. */
function isReported({ attacked }: WatchedRun): boolean {
  return attacked === undefined;
}

function withSeries(scenario: Scenario): Scenario {
  const { measures = [] } = withTransmission(scenario);
  return { ...scenario, measures: [...measures, "dynamics", ...(scenario.sentinels ? ["accuracy"] : [])] };
}

/** Where it can, the run under attack also measures the arm without, which then needs no run of its own. */
function asRun(scenario: Scenario, plans: Plans): Scenario {
  const series = withSeries(scenario);
  const { measures = [] } = series;
  return verdictsStandAlone(plans.plan(series)) ? { ...series, measures: [...measures, "unadapted"] } : series;
}

/** The same scenario with no attack. It draws the same random numbers, and measures only what is compared. */
function withoutAttack(scenario: Scenario): Scenario {
  const calm = { ...scenario, adaptation: { ...scenario.adaptation, strategy: "none" }, measures: [] };
  return scenario.sentinels ? withSeries(calm) : withTransmission(calm);
}

/** Each cell as it stands and then, if that takes another run, without attack. */
function* runsOf({ design, plans }: Pick<Setup, "design" | "plans">, session?: Session): Generator<WatchedRun> {
  for (const cell of cellsOf(design)) {
    const { onReplicates, onProgress } = cellRun(cell, session);
    const scenario = asRun(cell.scenario, plans);
    const twoRuns = scenario.adaptation.strategy !== "none" && !verdictsStandAlone(plans.plan(scenario));
    const first = {
      ...watched(cell, scenario, onReplicates),
      onProgress: (share: number) => onProgress?.(twoRuns ? share / 2 : share),
    };
    yield first;
    if (!twoRuns) continue;
    yield {
      ...watched(cell, withoutAttack(scenario)),
      attacked: first,
      onProgress: (share: number) => onProgress?.((1 + share) / 2),
    };
  }
}

function watched(cell: Cell, scenario: Scenario, store?: Run["onReplicates"]): WatchedRun {
  const own = new OwnSeries();
  return {
    cell,
    scenario,
    arm: scenario.adaptation.strategy === "none" ? "no-attack" : "attack",
    own,
    partition: lonePartition(scenario),
    onReplicates(simulated, first, replicates): void {
      own.add(simulated, replicates);
      store?.(simulated, first, replicates);
    },
  };
}

function curveOf({ cell, scenario }: Run, arm: Arm, own: Float64Array[], blocks: RoundCounts[][]): KaplanMeierRow[] {
  // The replicates share their schedule, and a recovery is far clearer in their mean than in any one of them.
  const { observed, recoveries } = new SelectivitySeries(blocks);
  const replicates = scenario.replicates > 1 ? own : [observed];
  const lifetimes = replicates.flatMap((series) => lifetimeOf(series, recoveries) ?? []);
  const counts = { n: lifetimes.length, excluded: scenario.replicates - lifetimes.length };
  return kaplanMeier(lifetimes, scenario.rounds).map((point) => ({ cell: cell.values, arm, ...point, ...counts }));
}

function alarmsOf({ cell, scenario, own, attacked }: WatchedRun): AlarmRow[] {
  const findings = attacked
    ? sentinelLead(attacked.own, own, uniformStream(scenario.seed, "sentinel-lead"))
    : noLead("there is no attack to detect");
  return findings.map((finding) => ({ cell: cell.values, ...finding, n: scenario.replicates }));
}

/** Each replicate's own values by round. What the run does not measure stays empty. */
class OwnSeries {
  readonly selectivity: Float64Array[] = [];
  readonly unadapted: Float64Array[] = [];
  readonly sentinel: Float64Array[] = [];
  readonly loss: Float64Array[] = [];

  add({ plan, tally }: SimulatedCell, replicates: readonly Float64Array[]): void {
    const quantities = tally.measures.flatMap((measure) => measure.quantities()).filter(({ hidden }) => !hidden);
    const keep = (series: Float64Array[], metric: string, stage?: Stage): void => {
      const at = quantities.findIndex((own) => own.metric === metric && own.stage === stage);
      if (at < 0) return;
      for (const values of replicates) {
        series.push(new Float64Array(plan.scenario.rounds).map((_, round) => values[round * quantities.length + at]));
      }
    };
    keep(this.selectivity, "selectivity", lastGate(plan.layout));
    keep(this.unadapted, "unadaptedSelectivity", lastGate(plan.layout));
    keep(this.sentinel, "sentinelSelectivity", lastGate(plan.layout));
    keep(this.loss, "loss");
  }
}
