import { bernoulli } from "./bernoulli.js";
import { type Concave, maximise } from "./newton.js";
import { information } from "./symmetric.js";
import { addTo, dot, maxAbs, times } from "./vectors.js";

/** A yes-or-no outcome, with a stratum and a row of regressors for each case. */
interface Cases {
  readonly count: number;
  readonly strata: number;
  readonly stratum: Int32Array;
  readonly outcome: Uint8Array;
  /** Column by column. */
  readonly regressors: readonly Float64Array[];
}

/** Newton's decrement: the fit is this many squared standard errors from the maximum. */
const CONVERGED = 1e-8;
/** A regressor is constant within strata if centring leaves no more than this share of its sum of squares. */
const CONSTANT = 1e-20;

/** Logistic regression with an intercept per stratum. Regressors that add nothing are dropped. Its buffers are reused. */
export class StratifiedLogistic {
  /** After `fit`: outcome less fitted chance, for each case. They are 0 where the outcome is predicted perfectly. */
  readonly residuals: Float64Array;
  private readonly logOdds: Float64Array;
  private readonly weights: Float64Array;
  private readonly step: Float64Array;
  private readonly centred: Float64Array[] = [];

  constructor(private readonly capacity: number) {
    [this.residuals, this.logOdds, this.weights, this.step] = [0, 1, 2, 3].map(() => new Float64Array(capacity));
  }

  /** Returns whether it converged. The search is over the cases' log-odds, since no caller needs the coefficients. */
  fit(cases: Cases): boolean {
    const { residuals, weights } = this;
    const { count } = cases;
    const outcome = cases.outcome.subarray(0, count);
    const likelihood: Concave = {
      value: (logOdds) => bernoulli({ outcome }, logOdds, residuals, weights),
      step: () => {
        const step = this.findStep(cases);
        return { step, move: maxAbs(step), converged: dot(step, residuals) < CONVERGED };
      },
    };
    const last = maximise(likelihood, this.start(cases));
    if (!last) return false;
    // The last step is short enough to take linearly, which leaves the residuals orthogonal up to rounding.
    for (let k = 0; k < count; k++) residuals[k] -= weights[k] * last.step[k];
    return true;
  }

  /** The log-odds from the intercepts alone, which are infinite in a stratum of one outcome. */
  private start({ count, strata, stratum, outcome }: Cases): Float64Array {
    const counts = new Float64Array(2 * strata);
    for (let k = 0; k < count; k++) counts[2 * stratum[k] + outcome[k]]++;
    const intercepts = Float64Array.from({ length: strata }, (_, k) => Math.log(counts[2 * k + 1] / counts[2 * k]));
    for (let k = 0; k < count; k++) this.logOdds[k] = intercepts[stratum[k]];
    return this.logOdds.subarray(0, count);
  }

  /** Newton's step in each case's log-odds. Centring the regressors within strata keeps the intercepts out of the matrix. */
  private findStep({ count, strata, stratum, regressors }: Cases): Float64Array {
    const { residuals } = this;
    const [weights, step] = [this.weights.subarray(0, count), this.step.subarray(0, count)];
    const totals = new Float64Array(strata).fill(Number.MIN_VALUE);
    const sums = new Float64Array(strata);
    for (let k = 0; k < count; k++) {
      totals[stratum[k]] += weights[k];
      sums[stratum[k]] += residuals[k];
    }
    for (let k = 0; k < count; k++) step[k] = sums[stratum[k]] / totals[stratum[k]];
    const squares = new Float64Array(regressors.length);
    const columns = regressors.map((regressor, at) => {
      this.centred[at] ??= new Float64Array(this.capacity);
      const column = this.centred[at].subarray(0, count);
      sums.fill(0);
      for (let k = 0; k < count; k++) {
        sums[stratum[k]] += weights[k] * regressor[k];
        squares[at] += weights[k] * regressor[k] * regressor[k];
      }
      for (let k = 0; k < count; k++) column[k] = regressor[k] - sums[stratum[k]] / totals[stratum[k]];
      return column;
    });
    const slopes = times(columns, residuals);
    information(columns, weights, { negligible: (at) => CONSTANT * squares[at] })?.solve(slopes);
    for (const [at, column] of columns.entries()) addTo(step, slopes[at], column);
    return step;
  }
}
