import { logistic } from "./normal.js";

/** A yes-or-no outcome, with a stratum and a row of regressors for each case. */
export interface Cases {
  readonly count: number;
  readonly strata: number;
  readonly stratum: Int32Array;
  readonly outcome: Uint8Array;
  /** Column by column. */
  readonly regressors: readonly Float64Array[];
}

const MOST_STEPS = 60;
/** Newton's decrement: the fit is this many squared standard errors from the maximum. */
const CONVERGED = 1e-8;
/** A step that moves no case's log-odds further than this cannot overshoot. */
const SAFE_MOVE = 1;

/** Logistic regression with an intercept per stratum, by Newton's method. Its buffers are reused. */
export class StratifiedLogistic {
  /** After `fit`: outcome less fitted chance, for each case. They are 0 where the outcome can be told for sure. */
  readonly residuals: Float64Array;
  private readonly logOdds: Float64Array;
  private readonly weights: Float64Array;
  private readonly move: Float64Array;
  private readonly basis: Float64Array[] = [];

  constructor(private readonly capacity: number) {
    [this.residuals, this.logOdds, this.weights, this.move] = [0, 1, 2, 3].map(() => new Float64Array(capacity));
  }

  /** Returns whether it converged. */
  fit(cases: Cases): boolean {
    const { logOdds, move, residuals, weights } = this;
    const { count } = cases;
    this.start(cases);
    for (let step = 0; step < MOST_STEPS; step++) {
      this.evaluate(cases);
      if (this.findMove(cases) < CONVERGED) {
        // The last step is short enough to take linearly, which leaves the residuals orthogonal up to rounding.
        for (let k = 0; k < count; k++) residuals[k] -= weights[k] * move[k];
        return true;
      }
      const length = this.stepLength(cases);
      for (let k = 0; k < count; k++) logOdds[k] += length * move[k];
    }
    return false;
  }

  /** From the intercepts alone, which are infinite in a stratum of one outcome. */
  private start({ count, strata, stratum, outcome }: Cases): void {
    const counts = new Float64Array(2 * strata);
    for (let k = 0; k < count; k++) counts[2 * stratum[k] + outcome[k]]++;
    const intercepts = Float64Array.from({ length: strata }, (_, k) => Math.log(counts[2 * k + 1] / counts[2 * k]));
    for (let k = 0; k < count; k++) this.logOdds[k] = intercepts[stratum[k]];
  }

  private evaluate({ count, outcome }: Cases): void {
    const { residuals, weights, logOdds } = this;
    for (let k = 0; k < count; k++) {
      const chance = logistic(logOdds[k]);
      residuals[k] = outcome[k] - chance;
      weights[k] = chance * (1 - chance);
    }
  }

  /**
   * Newton's step in each case's log-odds, by weighted Gram–Schmidt, which drops a regressor that adds nothing
   * and needs no matrix as wide as the strata. Returns the decrement.
   */
  private findMove(cases: Cases): number {
    const { count, strata, stratum, regressors } = cases;
    const { residuals, weights, move, basis } = this;
    const totals = new Float64Array(strata).fill(Number.MIN_VALUE);
    const means = new Float64Array(strata);
    for (let k = 0; k < count; k++) {
      totals[stratum[k]] += weights[k];
      means[stratum[k]] += residuals[k];
    }
    for (let k = 0; k < count; k++) move[k] = means[stratum[k]] / totals[stratum[k]];
    const norms: number[] = [];
    for (const regressor of regressors) {
      basis[norms.length] ??= new Float64Array(this.capacity);
      const column = basis[norms.length];
      means.fill(0);
      for (let k = 0; k < count; k++) means[stratum[k]] += weights[k] * regressor[k];
      for (let k = 0; k < count; k++) column[k] = regressor[k] - means[stratum[k]] / totals[stratum[k]];
      norms.forEach((norm, earlier) => {
        addTo(column, -product(weights, column, basis[earlier], count) / norm, basis[earlier], count);
      });
      const norm = product(weights, column, column, count);
      if (!(norm > 1e-20 * product(weights, regressor, regressor, count))) continue;
      addTo(move, dot(residuals, column, count) / norm, column, count);
      norms.push(norm);
    }
    return dot(residuals, move, count);
  }

  /** Halves a long step until it raises the likelihood, which is concave along it. */
  private stepLength(cases: Cases): number {
    let longest = 0;
    for (let k = 0; k < cases.count; k++) longest = Math.max(longest, Math.abs(this.move[k]));
    if (longest <= SAFE_MOVE) return 1;
    const before = this.logLikelihood(cases, 0);
    let length = 1;
    while (length * longest > SAFE_MOVE && !(this.logLikelihood(cases, length) > before)) length /= 2;
    return length;
  }

  private logLikelihood({ count, outcome }: Cases, length: number): number {
    let sum = 0;
    for (let k = 0; k < count; k++) {
      sum += Math.log(logistic((2 * outcome[k] - 1) * (this.logOdds[k] + length * this.move[k])));
    }
    return sum;
  }
}

function dot(a: Float64Array, b: Float64Array, count: number): number {
  let sum = 0;
  for (let k = 0; k < count; k++) sum += a[k] * b[k];
  return sum;
}

function product(weights: Float64Array, a: Float64Array, b: Float64Array, count: number): number {
  let sum = 0;
  for (let k = 0; k < count; k++) sum += weights[k] * a[k] * b[k];
  return sum;
}

function addTo(target: Float64Array, factor: number, source: Float64Array, count: number): void {
  for (let k = 0; k < count; k++) target[k] += factor * source[k];
}
