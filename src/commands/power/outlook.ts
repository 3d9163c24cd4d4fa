import { isDeepStrictEqual } from "node:util";
import { meanIn, type Pool, thinnedPool } from "../../analysis/inference/power/pool.js";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { Source } from "../../analysis/rows.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment } from "../../experiment/studies.js";
import { anchorOf, pilotOf, sourceOf } from "../../forecast/anchor.js";
import { drawCount, drawnCells } from "../../forecast/draws.js";
import { hasPilot } from "../../forecast/forecaster.js";
import { InputError } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import type { Session } from "../../session/session.js";
import type { Setup } from "../../session/setup.js";
import { sumOf } from "../../stats/sums.js";
import { effectFromMoments, effectsFromStudies, type PilotEffect } from "./doubts.js";
import { experimentOf, hypothesesOf, settingsOf } from "./experiment.js";
import { forecastMoments } from "./forecast-moments.js";
import { GrowingPool } from "./growing-pool.js";
import { showsOutcome } from "./logged-moments.js";
import { featuresOf, mapMoments, withEffects, withMoments } from "./moments.js";
import { poolRows } from "./pool-jobs.js";

/** A pool is sent with every job, so one of outcomes that are seldom alike is thinned to this many rows. */
const MOST_ROWS = 10_000;
/** A pool that is worth this many studies adds little to the error of a size. Where arms seldom differ, it grows this much at most. */
const AMPLE_STUDIES = 24_000;
const MOST_GROWTH = 20;

/** A cell's experiment as it is expected to go on real items, and how sure that is. */
export interface Outlook {
  /** It draws its rows from a pool if a log has corrected them or an effect is declared. */
  readonly experiment: Experiment;
  /** The same in each refit of the pilot. */
  drawn(): Experiment[];
  /** By hypothesis. Undefined without a pilot. */
  readonly effects?: readonly (PilotEffect | undefined)[];
  /** If its pool is too small to neglect: the number of studies whose error is as large. */
  readonly worth?: number;
  /** By arm. */
  readonly sources: readonly Source[];
}

export function drawnExperiments(setup: Setup, cell: Cell, most = Infinity): Experiment[] {
  return drawnCells(setup, cell, most).map((drawn) => experimentOf(drawn, setup.plans));
}

/** Whether a cell's studies are simply played in the engine, with nothing to find out first. */
export function isPlain({ scenario }: Cell): boolean {
  return !hasPilot(scenario) && hypothesesOf(settingsOf(scenario)).every(({ given }) => given.effect === undefined);
}

/** A pool holds outcomes alone, so it cannot serve a test that reads a task's record. */
export function readsRecords({ hypotheses }: Experiment, { registry }: Plans): boolean {
  return hypotheses.some(({ test, testParams, design }) => {
    const extension = registry.get<Test>("test", test);
    return extension.readsTwins || (extension.outside && extension.compile(testParams, design)().add.length > 1);
  });
}

/** Without `doubts`, the refits are left out, and so is all that rests on them. */
export async function outlookOf(session: Session, cell: Cell, doubts = true): Promise<Outlook> {
  const { plans } = session;
  const played = experimentOf(cell, plans);
  const { hypotheses, arms, alpha } = played;
  const unanchored = arms.map((): Source => "model");
  const declared = hypotheses.map(({ effect }) => effect);
  // Arms that are the same have no effect, whatever the pilot's error.
  const areAlike = arms.length > 1 && cell.arms.every((arm) => isDeepStrictEqual(arm, cell.arms[0]));
  if (isPlain(cell) || (areAlike && declared.every((effect) => effect === undefined)))
    return { experiment: played, drawn: () => [], sources: unanchored };

  if (!hasPilot(cell.scenario)) {
    const declaredOnly = await withDeclaredEffects(session, played);
    if (declaredOnly) return { ...declaredOnly, drawn: () => [], sources: unanchored };
  }

  const pilot = readsRecords(played, plans) ? undefined : pilotOf(cell.scenario);
  const found = cell.arms.flatMap((arm) => (pilot && anchorOf(arm, pilot, plans)) ?? []);
  const corrects = found.length === arms.length && hypotheses.some(({ outcome }) => showsOutcome(found, outcome));
  const anchors = corrects ? found : undefined;
  const isPooled = corrects || declared.some((effect) => effect !== undefined);
  if (!isPooled && !doubts) return { experiment: played, drawn: () => [], sources: unanchored };

  const count = doubts ? drawCount(cell.scenario) : 0;
  let refits: Experiment[] | undefined;
  const experiments = (): Experiment[] => {
    refits ??= drawnExperiments(session, cell, count);
    return refits;
  };
  const { pool, moments, fromLog } = await forecastMoments(session, played, anchors, { count, experiments });
  const rows = thinnedPool(pool, MOST_ROWS);
  const poolAt = (draw?: number): Pool =>
    withMoments(
      rows,
      played,
      moments.map((own) => mapMoments(own, ({ estimate, draws }) => (draw === undefined ? estimate : draws[draw]))),
    );
  const forecast = isPooled ? poolAt() : undefined;
  const central = forecast && (withEffects(forecast, played, declared) ?? refuseEffect(played, forecast));
  const drawn = (): Experiment[] =>
    central
      ? Array.from({ length: count }, (_, draw) => ({
          ...played,
          pool: withEffects(poolAt(draw), played, declared) ?? central,
        }))
      : experiments();

  const ownScale = hypotheses.map(({ test, effect }) => {
    const { scale, readsTwins } = plans.registry.get<Test>("test", test);
    return Boolean(scale || readsTwins) && effect === undefined;
  });
  const fromStudies = ownScale.some(Boolean) ? await effectsFromStudies(session, drawn()) : [];
  const effects = hypotheses.map((hypothesis, k) => {
    const [log] = (fromLog[k] && anchors) || [];
    const sizes = { rows: sumOf(pool.weights), units: log?.units, items: log?.excerpt.items.length };
    return ownScale[k] ? fromStudies[k] : effectFromMoments(hypothesis, alpha, moments[k], sizes);
  });
  return {
    experiment: { ...played, pool: central },
    drawn,
    effects: count > 0 || anchors ? effects : undefined,
    sources: anchors && showsOutcome(anchors, hypotheses[0].outcome) ? anchors.map(sourceOf) : unanchored,
  };
}

/** The model's own rows, moved to the declared effects. Undefined if some outcome can be undefined, which takes a plain pool. */
async function withDeclaredEffects(
  session: Session,
  played: Experiment,
): Promise<Pick<Outlook, "experiment" | "worth"> | undefined> {
  const least = poolRows(played, session.plans);
  const growing = new GrowingPool(played, 0);
  await growing.growForSpread(session, AMPLE_STUDIES, [least, MOST_GROWTH * least]);
  const pool = growing.hasGaps ? undefined : growing.pool();
  if (!pool) return undefined;
  const moved =
    withEffects(
      pool,
      played,
      played.hypotheses.map(({ effect }) => effect),
    ) ?? refuseEffect(played, pool);
  const worth = growing.spreadWorth();
  return { experiment: { ...played, pool: moved }, ...(worth < AMPLE_STUDIES / 2 && { worth }) };
}

function refuseEffect(experiment: Experiment, pool: Pool): never {
  const { arms, hypotheses } = experiment;
  const k = hypotheses.findIndex(({ effect }) => effect !== undefined);
  const { effect = 0, design } = hypotheses[k];
  const means = featuresOf(experiment, k).arms.map((of) => meanIn(pool, of));
  const several = hypotheses.filter((own) => own.effect !== undefined).length > 1;
  const needed = effect - sumOf(means.map((mean, arm) => Math.min(0, design.weights[arm]) * mean));
  const cause =
    design.binary && (needed >= 1 || needed <= 0)
      ? `so the treatment would need ${needed.toFixed(3)}. The effect is the treatment minus the control, and may be negative`
      : "and arms that never disagree in that direction can have no such effect";
  throw new InputError(
    `power.effect: the arms cannot differ by ${several ? "all the declared effects at once" : effect}. ` +
      `Their means are ${means.map((mean, arm) => `${mean.toFixed(3)} in ${arms[arm].name}`).join(", ")}; the control keeps its own, ${cause}`,
  );
}
