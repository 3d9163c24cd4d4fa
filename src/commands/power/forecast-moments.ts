import { type Forecast, forecastOf, type Miss } from "../../analysis/inference/forecast.js";
import type { Pool } from "../../analysis/inference/power/pool.js";
import { POSITIVE, SHARE } from "../../analysis/measures/measure.js";
import type { Experiment } from "../../experiment/studies.js";
import type { Anchor } from "../../forecast/anchor.js";
import { lessLuck, logReader } from "../../forecast/logged.js";
import type { Scenario } from "../../scenario/schema.js";
import type { Session } from "../../session/session.js";
import { anchoredExperiment, loggedMoments, shareItems, showsOutcome } from "./logged-moments.js";
import { type Moments, mapMoments, momentAt, momentsIn, testedShare } from "./moments.js";
import { fewestPoolRows, poolRows, simulatePools } from "./pool-jobs.js";

/** Each refit gets this share of a pool's rows. Refits share their random numbers, so few will do. */
const DRAW_SHARE = 1 / 20;
/** The model counts as this many more items of the log, so that what a small log never saw stays possible. */
const PRIOR_ITEMS = 2;

interface ForecastMoments {
  /** The model's own rows. Its weights are counts. */
  readonly pool: Pool;
  /** By hypothesis. */
  readonly moments: Moments<Forecast>[];
  /** By hypothesis: whether its arms' means are the log's, with no error from the simulation to speak of. */
  readonly fromLog: boolean[];
}

/** Each hypothesis's moments on real items: the model's, corrected by its miss at the `anchors` if there are any. */
export async function forecastMoments(
  session: Session,
  experiment: Experiment,
  anchors: readonly Anchor[] | undefined,
  drawn: { readonly count: number; experiments(): Experiment[] },
): Promise<ForecastMoments> {
  const { hypotheses, unit } = experiment;
  const shown = hypotheses.map(({ outcome }) => anchors !== undefined && showsOutcome(anchors, outcome));
  const areArms = anchors?.every(({ isArm }) => isArm) ?? false;
  const fromLog = shown.map((own) => own && areArms);
  // The log shows how often arms disagree only if they are of the same answers to the same items.
  const sameItems = anchors !== undefined && shareItems(anchors);
  const showsSquare = shown.map(
    (own, k) => own && unit === "tasks" && sameItems && testedShare(experiment, k, "response"),
  );
  const allLogged = areArms && showsSquare.every(Boolean);
  const rows = allLogged ? fewestPoolRows(experiment) : poolRows(experiment, session.plans);
  const momentsOf = async (experiments: readonly Experiment[], count: number): Promise<Moments[][]> =>
    (await simulatePools(session, experiments, count)).map((own) => momentsIn(own, experiment));

  const [pool] = await simulatePools(session, [experiment], rows);
  const model = momentsIn(pool, experiment);
  const draws = allLogged
    ? Array<Moments[]>(drawn.count).fill(model)
    : await momentsOf(drawn.experiments(), rows * DRAW_SHARE);
  const resampled = (whole: Moments[], refits: Moments[][], k: number, at: number): Miss["model"] => ({
    estimate: momentAt(whole[k], at),
    draws: refits.map((own) => momentAt(own[k], at)),
  });
  if (!anchors || !shown.some(Boolean)) {
    const moments = model.map((own, k) => mapMoments(own, (_, at) => forecastOf(resampled(model, draws, k, at))));
    return { pool, moments, fromLog };
  }

  const anchoredAt = (scenarios: readonly Scenario[]): Experiment => anchoredExperiment(experiment, anchors, scenarios);
  const anchored = anchoredAt(anchors.map(({ scenario }) => scenario));
  const tasks = unit === "tasks" ? rows : poolRows(anchored, session.plans);
  const [shrunk] = areArms ? [model] : await momentsOf([anchored], tasks);
  const [unshrunk] = anchors.some((anchor) => anchor.unshrunk)
    ? await momentsOf([anchoredAt(anchors.map((anchor) => anchor.unshrunk ?? anchor.scenario))], tasks)
    : [shrunk];
  const byArm = areArms || drawn.count === 0 ? [] : anchors.map((anchor) => anchor.drawn());
  const redrawn = (byArm[0] ?? []).map((_, draw) => anchoredAt(byArm.map((own) => own[draw])));
  const anchoredDraws = areArms ? draws : await momentsOf(redrawn, tasks * DRAW_SHARE);
  const read = logReader(loggedMoments(anchored, anchors, session.plans), anchors[0]);

  const moments = model.map((own, k) =>
    mapMoments(own, (_, at) => {
      const isSquare = at === anchors.length;
      if (!(isSquare ? showsSquare[k] : shown[k])) return forecastOf(resampled(model, draws, k, at));
      const missed = resampled(anchors[at]?.unshrunk ? unshrunk : shrunk, anchoredDraws, k, at);
      const place = 2 * (k * (anchors.length + 1) + at);
      const { outcome } = hypotheses[k];
      const shift = isSquare ? 0 : lessLuck(anchors[at], "name" in outcome ? outcome.name : outcome.metric);
      const log = read(
        (sums) => (sums[place] + PRIOR_ITEMS * missed.estimate) / (sums[place + 1] + PRIOR_ITEMS) + shift,
      );
      const range = hypotheses[k].design.binary && !isSquare ? SHARE : POSITIVE;
      return forecastOf(resampled(model, draws, k, at), { log, model: missed, range });
    }),
  );
  return { pool, moments, fromLog };
}
