import { type Forecast, forecastOf, spreadOf, weightedSum } from "../../analysis/inference/forecast.js";
import { effectIn } from "../../analysis/inference/power/curve.js";
import type { Doubt } from "../../analysis/inference/power/safeguard.js";
import { studyCount } from "../../analysis/inference/power/tally.js";
import type { Experiment, Hypothesis } from "../../experiment/studies.js";
import type { Session } from "../../session/session.js";
import { average } from "../../stats/sums.js";
import { dot } from "../../stats/vectors.js";
import { criticalOf, leadOf, leadSlope } from "./claim.js";
import type { Moments } from "./moments.js";
import { FIRST_STUDY } from "./runner.js";
import { simulateAll } from "./simulate.js";

/** The studies that give an effect on a test's own scale in each refit. Those from a pool cost little, and are longer. */
const STUDIES = 4;
const LENGTH = { tasks: 200, replicates: 20, pooled: 5000 };

/** What a pilot says of one hypothesis's effect. */
export interface PilotEffect {
  /** Undefined on a test's own scale, where the curve's studies give it. */
  readonly estimate?: number;
  /** From the pilot's sampling, and from the simulation of the pool. */
  readonly se: number;
  readonly degrees: number;
  readonly simulationSe: number;
  readonly doubt: Doubt;
  /** The variance of the effect on the log's items, over what it would be if they were independent. */
  readonly designEffect?: number;
}

/** Two outcomes of 0 or 1 differ at least as often as their means do, and at most always. */
function leadRange(hypothesis: Hypothesis): Doubt["range"] {
  const { effect, design } = hypothesis;
  if (effect === undefined || !(leadOf(hypothesis, effect) > 0)) return undefined;
  if (!design.binary || `${design.weights.filter(Boolean).toSorted()}` !== "-1,1") return [0, Number.POSITIVE_INFINITY];
  const [least, most] = [1, Math.abs(effect)].map(
    (square) => leadOf(hypothesis, effect) / Math.sqrt(square - effect ** 2),
  );
  return [least, most];
}

/** `rows` is the size of the pool behind the moments. A log which gives them has so many `items`, sampled as `units`. */
export function effectFromMoments(
  hypothesis: Hypothesis,
  alpha: number,
  { arms, square }: Moments<Forecast>,
  { rows, units, items }: { rows: number; units?: number; items?: number },
): PilotEffect {
  const effect = weightedSum(hypothesis.design.weights, arms);
  const variance = Math.max(square.estimate - effect.estimate ** 2, 1e-12);
  const sd = Math.sqrt(variance);
  const declared = hypothesis.effect !== undefined;
  const lead = leadOf(hypothesis, hypothesis.effect ?? effect.estimate) / sd;
  // The delta method. A declared effect is fixed, which leaves only the doubt about the spread of a row.
  const toward = leadSlope(hypothesis, effect.estimate);
  const byEffect = declared ? 0 : toward / sd + (lead * effect.estimate) / variance;
  const bySquare = -lead / (2 * (declared ? Math.max(square.estimate, variance) : variance));
  const ofLead = spreadOf(weightedSum([byEffect, bySquare], [effect, square]).error);
  const { se, degrees } = spreadOf(effect.error);
  // A log in which the arms hardly differ shows too little variation. One more item each way is allowed for.
  const unseen = units && hypothesis.design.binary ? Math.SQRT2 / units : 0;
  const simulationSe = units ? 0 : sd / Math.sqrt(rows);
  const leadSe = Math.hypot(ofLead.se, declared ? 0 : Math.hypot(unseen, simulationSe) / sd);
  return {
    ...{ estimate: effect.estimate, se: Math.hypot(se, unseen), degrees, simulationSe },
    doubt: {
      lead,
      se: leadSe,
      degrees: ofLead.degrees,
      critical: criticalOf(hypothesis, alpha),
      range: leadRange(hypothesis),
    },
    designEffect: units && items ? (dot(effect.error.ofLog, effect.error.ofLog) * items) / variance : undefined,
  };
}

/** By hypothesis, for tests whose estimate is no contrast of the arms' means: from a few studies in each refit. */
export async function effectsFromStudies(
  session: Session,
  drawn: readonly Experiment[],
): Promise<(PilotEffect | undefined)[]> {
  if (drawn.length === 0) return [];
  const [{ hypotheses, unit, alpha, pool }] = drawn;
  const length = LENGTH[pool ? "pooled" : unit];
  const runs = drawn.map((experiment) => ({ experiment, first: FIRST_STUDY.pool, count: STUDIES, sizes: [length] }));
  const tallies = await simulateAll(session, runs);
  return hypotheses.map((hypothesis, k) => {
    const found = tallies.map((tally) => effectIn(tally, k));
    const usable = found.filter(({ se }) => se > 0);
    if (usable.length < 3) return undefined;
    const draws = usable.map(({ estimate }) => estimate);
    const { se, degrees } = spreadOf(forecastOf({ estimate: average(draws), draws }).error);
    const sd = Math.sqrt(average(usable.map((own) => own.se ** 2)) * studyCount(tallies[0]) * length);
    const lead = leadOf(hypothesis, average(draws)) / sd;
    return {
      se,
      degrees,
      simulationSe: 0,
      doubt: { lead, se: se / sd, degrees, critical: criticalOf(hypothesis, alpha) },
    };
  });
}
