import { average } from "../../../stats/sums.js";
import { Laplace } from "./laplace.js";
import { fitLogistic } from "./logistic.js";
import { minimise, numericHessian, type Objective } from "./minimise.js";
import type { Fit, Grouping, Model } from "./model.js";

interface MixedFit extends Fit {
  /** Per grouping: the standard deviation of its intercepts. A fit is singular if one is 0. */
  readonly sds: number[];
}

/** Below this a standard deviation is taken to be at its boundary. */
const SINGULAR = 1e-3;
/** A standard deviation of 0 is always a stationary point, so a search can stall there. It then starts again from the next of these. */
const FIRST_SDS = [1, 0.3, 3];

/**
 * Logistic regression with random intercepts, crossed or nested, by Laplace's approximation. As in lme4's `glmer`, the
 * errors come from the Hessian over the coefficients and the standard deviations together. Null under
 * separation, or if the search does not converge.
 */
export function fitMixed(model: Model, groupings: readonly Grouping[]): MixedFit | null {
  const plain = fitLogistic(model);
  if (!plain) return null;
  const width = model.columns.length;
  const sorted = groupings.toSorted((a, b) => b.levels - a.levels);
  const laplace = new Laplace(model, sorted);
  const objective: Objective = (point, gradient) => laplace.evaluate(point, gradient);
  const copies = model.copies ? average(model.copies) : 1;
  for (const sd of FIRST_SDS) {
    const start = Float64Array.from([...plain.coefficients, ...sorted.map(() => sd)]);
    const guess = Array.from(start, () => new Float64Array(start.length));
    for (const [k, row] of plain.covariance.entries()) guess[k].set(row.map((value) => 2 * value));
    for (const [k, { levels }] of sorted.entries()) guess[width + k][width + k] = 1 / (copies * levels);
    const found = minimise(objective, start, guess);
    const hessian = found && numericHessian(objective, found.point);
    if (!found || !hessian?.factor()) continue;
    const sds = groupings.map((grouping) => Math.abs(found.point[width + sorted.indexOf(grouping)]));
    const inverse = hessian.inverse();
    return {
      coefficients: found.point.slice(0, width),
      covariance: inverse.slice(0, width).map((row) => row.slice(0, width)),
      degrees: Infinity,
      logLik: -found.value,
      sds: sds.map((value) => (value < SINGULAR ? 0 : value)),
    };
  }
  return null;
}
