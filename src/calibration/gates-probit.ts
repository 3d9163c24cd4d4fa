import { type Model, predict } from "../analysis/inference/regression/model.js";
import { type Concave, maximise } from "../stats/newton.js";
import { normalCdf, normalDensity } from "../stats/normal.js";
import { information } from "../stats/symmetric.js";
import { addTo, dot, maxAbs, times } from "../stats/vectors.js";

/** A gate without noise separates its claims perfectly, and its weights would diverge. This stops them near 10. */
const RIDGE = 0.01;
/** Newton's decrement at which the fit has converged. */
const CLOSE = 1e-3;

/** Probit regression, with a small ridge penalty. Each row counts `copies` times. */
export function fitProbit(model: Required<Model>, start: Float64Array): Float64Array {
  const { outcome, columns, copies } = model;
  const point = start.slice();
  const [scores, weights] = [new Float64Array(outcome.length), new Float64Array(outcome.length)];
  const likelihood: Concave = {
    value() {
      let logLik = (-RIDGE * dot(point, point)) / 2;
      predict(model, point).forEach((predicted, row) => {
        const sign = 2 * outcome[row] - 1;
        const margin = Math.max(-30, sign * predicted);
        const chance = normalCdf(margin);
        const mills = normalDensity(margin) / chance;
        logLik += copies[row] * Math.log(chance);
        scores[row] = copies[row] * sign * mills;
        weights[row] = copies[row] * mills * (mills + margin);
      });
      return logLik;
    },
    step() {
      const gradient = times(columns, scores).map((score, k) => score - RIDGE * point[k]);
      const step = information(columns, weights, { ridge: RIDGE })?.solve(gradient.slice());
      // The regressors are standardised, so a coefficient is on the scale of the linear predictor.
      return step ? { step, move: maxAbs(step), converged: dot(step, gradient) < CLOSE } : null;
    },
  };
  const last = maximise(likelihood, point);
  if (last) addTo(point, 1, last.step);
  return point;
}
