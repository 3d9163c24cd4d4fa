import type { Poll } from "../analysis/logs/answer-log.js";
import { lazily } from "../kernel/remembered.js";
import { interpolateEven } from "../stats/cubic.js";
import { NORMAL_95 } from "../stats/interval.js";
import { firstRoot } from "../stats/root.js";
import type { FittedWorld } from "./fit.js";
import { rounded } from "./members.js";
import { replica, tasksFor, thinned } from "./simulate.js";
import type { Reading, SpreadSign } from "./spread-signs.js";

/** The grid of `correlationSd`, which ends at 3. */
const [STEP, LAST] = [0.5, 6];
const FEWEST_ITEMS = 30;
/** The statistic must move by this many standard errors over the grid: the width of a 95% interval. */
const RESOLUTION = 4;
/** The normal draws that one simulation may take. */
const WORK = 6e6;
/** A refit simulates only its difference from the fit, on shared random numbers, and so needs fewer tasks and items. */
const REFIT_SHARE = 1 / 6;
const REFIT_ITEMS = 200;

/** The `correlationSd` of a resample, given its world at the fit's `correlationSd`. */
type SpreadCurve = (world: FittedWorld, sample: readonly Poll[]) => number;

export interface SpreadFit {
  readonly correlationSd: number;
  /** The statistic in the log and in the fitted world. */
  readonly spread?: { metric: SpreadSign["metric"]; observed: number; fitted: number; se: number };
  /** Absent if `correlationSd` could not be fitted. */
  readonly spreadCurve?: SpreadCurve;
  readonly note?: string;
}

export function unfittedSpread(cause: string): SpreadFit {
  return { correlationSd: 0, note: `correlationSd is not fitted, and is left at 0: ${cause}.` };
}

/**
 * Simulated moments: the `correlationSd` at which worlds that match the log's pair moments also match its `Sign`.
 */
export function fitCorrelationSd(
  all: readonly Poll[],
  options: number,
  worldAt: (correlationSd: number) => FittedWorld,
  Sign: new () => SpreadSign,
): SpreadFit {
  function observe(some: readonly Poll[]): SpreadSign {
    const sign = new Sign();
    for (const { answers, truth } of some) sign.add(answers, truth);
    return sign;
  }
  const fixed = worldAt(0);
  const polls = thinned(all, fixed);
  const real = observe(polls);
  if (real.informative < FEWEST_ITEMS)
    return unfittedSpread(`it takes ${FEWEST_ITEMS} items with ${real.needs}, and the log has ${real.informative}`);
  const count = tasksFor(polls, options, WORK);
  function simulate(world: FittedWorld, like: readonly Poll[], tasks: number): Reading {
    const sign = new Sign();
    replica({ ...world, options }, like, Math.ceil(tasks), "agreement", (answers, truth) => sign.add(answers, truth));
    return sign.read();
  }
  const grid = lazily((point) => simulate(worldAt(point * STEP), polls, count));
  const curve = (position: number): number => interpolateEven(position, LAST, (point) => grid(point).value);
  const { value: observed, se } = real.read();
  if (fixed.correlation === 0 || !(curve(LAST) - curve(0) >= RESOLUTION * se))
    return unfittedSpread(
      "the log is too small, or its correlation too weak, to tell how much that correlation varies from task to task",
    );
  if (real.mustDiffer && observed - curve(0) < NORMAL_95 * se)
    return unfittedSpread("the log shows no more variation than chance allows");

  const solve = (target: number): number =>
    rounded(STEP * firstRoot((position) => curve(position) - target, LAST, 1e-7));
  const correlationSd = solve(observed);
  const fitted = curve(correlationSd / STEP);
  const stride = Math.ceil(polls.length / REFIT_ITEMS);
  const few = polls.filter((_, k) => k % stride === 0);
  const refitted = (world: FittedWorld): number => simulate(world, few, count * REFIT_SHARE).value;
  const baseline = lazily(() => refitted(worldAt(correlationSd)));
  return {
    correlationSd,
    spread: { metric: real.metric, observed, fitted, se: grid(Math.round(correlationSd / STEP)).se },
    // A resample's other parameters shift the curve, and hardly change its shape.
    spreadCurve: (world, sample) => solve(observe(thinned(sample, world)).read().value - refitted(world) + baseline(0)),
    ...(correlationSd === LAST * STEP && { note: `correlationSd stops at ${correlationSd}, the most that is fitted.` }),
  };
}
