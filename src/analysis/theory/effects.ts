import { studentQuantile } from "../../stats/interval.js";
import { RunningMean } from "../../stats/running-mean.js";
import { average } from "../../stats/sums.js";
import { jackknifeError } from "../inference/monte-carlo.js";
import type { Effect } from "./condition.js";

/** Keeps Fisher's z finite. */
const NEARLY_ONE = 1 - 1e-12;

export const UNKNOWN: Effect = { estimate: Number.NaN, se: Number.NaN, degrees: 0 };

/**
 * The mean of independent values, leaving out the undefined ones.
 *
 * @example
 * meanEffect([1, 3, Number.NaN]); // { estimate: 2, se: 1, degrees: 1 }
 */
export function meanEffect(values: readonly number[]): Effect {
  const { mean, se, count } = new RunningMean(values);
  return count < 2 ? UNKNOWN : { estimate: mean, se, degrees: count - 1 };
}

/**
 * Tasks can all come out alike by luck, and then seem to have no error. This keeps each bound about 3/tasks away
 * from the estimate, as the rule of three does.
 */
export function allowingUnseen(effect: Effect, tasks: number): Effect {
  return { ...effect, se: Math.hypot(effect.se, 2 / tasks) };
}

/** Whether the effect's lower bound, at this one-sided level, is above a value. */
export function isShownAbove({ estimate, se, degrees }: Effect, least: number, level: number): boolean {
  return degrees > 0 && estimate + se * studentQuantile(level, degrees) > least;
}

/** The same effect, which for this reason cannot give that finding. */
export function barring(effect: Effect, finding: "present" | "absent", reason: string): Effect {
  return { ...effect, barred: { ...effect.barred, [finding]: reason } };
}

/** The effect with its sign changed, so that present and absent change places. */
export function turned({ barred, ...effect }: Effect): Effect {
  const opposite = { ...effect, estimate: 0 - effect.estimate };
  return barred ? { ...opposite, barred: { present: barred.absent, absent: barred.present } } : opposite;
}

/** Any statistic of independent rows, with the jackknife's error and its correction for bias. */
export function jackknifeEffect<Row>(rows: readonly Row[], statistic: (rows: readonly Row[]) => number): Effect {
  const count = rows.length;
  if (count < 3) return UNKNOWN;
  const without = Float64Array.from(rows, (_, left) => statistic(rows.toSpliced(left, 1)));
  const centre = average(without);
  return { estimate: count * statistic(rows) - (count - 1) * centre, se: jackknifeError(without), degrees: count - 1 };
}

/**
 * Retest reliability: the share of a measure's variance that lies between systems, from each one's values on two
 * occasions. Systems with an undefined value are left out. A measure that never varies tells none apart, and has 0.
 *
 * Among like systems even an exact measure has a reliability of 0. So it can be found absent only if the measure's own
 * error is shown to exceed `resolution`, the smallest difference between systems that is worth telling.
 */
export function reliabilityEffect(pairs: readonly (readonly [number, number])[], resolution: number): Effect {
  const defined = pairs.filter((pair) => pair.every(Number.isFinite));
  const { estimate, se, degrees } = jackknifeEffect(defined, (rows) => {
    const [first, second] = [0, 1].map((k) => rows.reduce((sum, row) => sum + row[k], 0) / rows.length);
    let [together, spread] = [0, 0];
    for (const [x, y] of rows) {
      together += 2 * (x - first) * (y - second);
      spread += (x - first) ** 2 + (y - second) ** 2;
    }
    return spread > 1e-20 ? Math.atanh((NEARLY_ONE * together) / spread) : 0;
  });
  // The jackknife's error is often too small by luck, so it is held to at least that of normal values.
  const error = Math.max(se, 1 / Math.sqrt(defined.length - 2));
  const effect = { estimate: Math.tanh(estimate), se: error / Math.cosh(estimate) ** 2, degrees };
  const errorVariance = meanEffect(defined.map(([x, y]) => (x - y) ** 2 / 2));
  if (isShownAbove(errorVariance, resolution ** 2, 0.05)) return effect;
  return barring(
    effect,
    "absent",
    `the systems may be merely alike, as the retest error is not shown to exceed ${resolution}`,
  );
}
