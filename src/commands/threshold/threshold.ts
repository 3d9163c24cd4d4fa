import { type Crossing, findCrossing, type Point } from "../../analysis/inference/crossing.js";
import { type ArmBlocks, pairedContrast } from "../../analysis/inference/difference.js";
import type { Estimate } from "../../analysis/measures/measure.js";
import type { Warning } from "../../analysis/rows.js";
import { Forecaster } from "../../forecast/forecaster.js";
import { forecastDifference } from "../../forecast/rows.js";
import { fitWarnings } from "../../forecast/warnings.js";
import { unlessRefused } from "../../kernel/input-error.js";
import type { Plain } from "../../report/document.js";
import type { Arm, Cell, Design } from "../../scenario/design.js";
import { threshold as schema, type ThresholdInput, type ThresholdSettings } from "../../scenario/run-schema.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import type { Session } from "../../session/session.js";
import { type ScenarioRules, setUp } from "../../session/setup.js";
import { byCells } from "../../session/shards.js";
import { joinLists, type Tables } from "../../session/tables.js";
import type { Study } from "../study.js";
import { armsAt, checkCell, endArms, settingsOf } from "./checks.js";
import { type Gauge, gaugeOf, HALF_LIFE } from "./gauge.js";
import { thresholdWork } from "./workload.js";

/** Each key of the scenario's `threshold` section can be given here instead. */
export interface ThresholdOptions extends StudyOptions, Partial<ThresholdInput> {}

export interface ThresholdRow extends Crossing, Pick<ThresholdSettings, "path" | "from" | "to" | "metric" | "value"> {
  cell: Record<string, unknown>;
  stage: string | null;
  round: number | null;
  agent: string | null;
  labels: Record<string, unknown> | null;
  against: Record<string, unknown> | null;
  /** How many places on the path were simulated. */
  evaluations: number;
}

/** The metric or contrast at one place on the path. For a half-life, J − J₀/2 at the round in question. */
export interface ThresholdPoint extends Point {
  cell: Record<string, unknown>;
}

export type ThresholdResult = Tables<{ threshold: ThresholdRow[]; points: ThresholdPoint[]; warnings: Warning[] }>;

/** One side of a contrast at one place: its simulation and, with a pilot, its forecast. */
type Side = ArmBlocks & Partial<ReturnType<Gauge["forecast"]>>;

/** How many places a search usually tries after its scan. */
const USUAL_STEPS = 6;

const RULES: ScenarioRules = {
  armsOf: endArms,
  check: (arm, plans) => gaugeOf(arm, settingsOf(arm), plans),
  checkCell,
};

export async function planThreshold(
  scenario: ScenarioSource,
  options: ThresholdOptions,
): Promise<Study<Plain<ThresholdResult>>> {
  const given = Object.entries(options).filter(
    ([key, value]) => Object.hasOwn(schema.shape, key) && value !== undefined,
  );
  const set = { ...options.set, ...Object.fromEntries(given.map(([key, value]) => [`threshold.${key}`, value])) };
  const givenBy = Object.fromEntries(given.map(([key]) => [`threshold.${key}`, key]));
  const setup = await setUp(scenario, { ...options, set, givenBy }, RULES);
  return {
    setup,
    workload: () => thresholdWork(setup),
    divide: (shard) => byCells(shard, setup.design, searchCell),
    async simulate(session) {
      const parts = await session.eachCell((cell) => searchCell(session, cell));
      session.progress(1);
      return { ...joinLists(parts), warnings: fitWarnings(setup.design.resolved) };
    },
  };
}

function questionOf({ scenario }: Cell): Omit<ThresholdRow, keyof Crossing | "cell" | "evaluations"> {
  const { path, from, to, metric, value, round, ...given } = settingsOf(scenario);
  const { stage = null, agent = null, labels = null, against = null } = given;
  const last = scenario.rounds > 1 && metric !== HALF_LIFE && path !== "rounds" ? scenario.rounds - 1 : null;
  return { path, from, to, metric, stage, round: round ?? last, agent, labels, against, value };
}

/** Every place is simulated with the cell's seed, so neighbours share their random numbers and the curve is smooth. */
async function searchCell(session: Session, cell: Cell): Promise<Omit<Plain<ThresholdResult>, "warnings">> {
  const { design, plans } = session;
  const settings = settingsOf(cell.scenario);
  const { path, against, scan } = settings;
  // A second side that overrides the path itself is the same at every place, and is simulated once.
  const fixed = against !== undefined && Object.hasOwn(against, path);
  const sides = against && !fixed ? 2 : 1;
  let done = 0;
  const onProgress = (share: number): void => {
    const tried = (done + share) / sides;
    session.progress(tried / Math.max(scan + USUAL_STEPS, tried + 1), cell);
  };
  const forecaster = new Forecaster(session);
  async function* simulate(arms: readonly Arm[]): AsyncGenerator<Side> {
    const runs = arms.map((arm) => {
      const there = design.cellUnder(cell.index, arm);
      return { ...gaugeOf(there.scenario, settings, plans), cell: there, onProgress };
    });
    for await (const simulated of forecaster.simulate(session, runs)) {
      const { run } = simulated;
      done++;
      yield { ...run.sample(simulated), ...(run.pilot && run.forecast(simulated, run.pilot)) };
    }
  }
  let baseline: Side | undefined;
  if (fixed) for await (const sample of simulate(armsAt(settings, settings.from).slice(1))) baseline = sample;

  async function curve(places: readonly number[]): Promise<Estimate[]> {
    const estimates: Estimate[] = [];
    const waiting: Side[] = [];
    for await (const sample of simulate(places.flatMap((place) => armsAt(settings, place).slice(0, sides)))) {
      if (waiting.push(sample) < sides) continue;
      const [own, other = baseline] = waiting.splice(0);
      if (other) estimates.push(forecastDifference(pairedContrast(own, other), own.forecast, other.forecast));
      else estimates.push(own.row ?? own.estimate(own.blocks));
    }
    return estimates;
  }
  const value = settings.metric === HALF_LIFE ? 0 : settings.value;
  const whole = takesWholeNumbers(design, cell, settings);
  const { crossing, points } = await findCrossing(curve, { ...settings, value, whole });
  return {
    threshold: [{ cell: cell.values, ...questionOf(cell), ...crossing, evaluations: points.length }],
    points: points.map((point) => ({ cell: cell.values, ...point })),
  };
}

/** Tries a fraction against the scenario's own checks, which also works for an extension's keys. */
function takesWholeNumbers(design: Design, cell: Cell, settings: ThresholdSettings): boolean {
  if (!Number.isInteger(settings.from) || !Number.isInteger(settings.to)) return false;
  return !unlessRefused(() => design.cellUnder(cell.index, armsAt(settings, settings.from + 0.5)[0]));
}
