import { Symmetric } from "../../stats/symmetric.js";

/** Penalties on a standardised term, from next to none to one that leaves little of it in a small sample. */
const PENALTIES = [0.02, 0.3, 4, 60];
/** Curved terms are shrunk this much harder than straight ones. */
const CURVATURE = 8;
/** A fit with less weight than this is not worth solving. */
const NEGLIGIBLE = 1e-4;

interface Ridge {
  predict(row: Float64Array): number;
  /** The effective number of coefficients, the intercept included. */
  readonly degreesOfFreedom: number;
}

interface RidgeFit {
  /** The Cholesky factor of the terms' penalised products, and their products with the outcome, whitened by it. */
  readonly factor: Symmetric;
  readonly whitened: Float64Array;
  /** Of the terms that it uses, which come first. */
  readonly penalties: readonly number[];
  /** The log of its marginal likelihood. */
  readonly evidence: number;
}

/**
 * Ridge regression of each row's last entry on the others. `sizes` are the leading terms of each nested model; those of
 * the first are linear, and the rest curved. The fits of each model at each penalty are averaged by their marginal
 * likelihood on these rows alone. Unlike a choice of one, that is smooth in the data, as the jackknife needs.
 */
export function fitRidge(rows: readonly Float64Array[], sizes: readonly number[]): Ridge {
  const width = rows[0].length;
  const terms = width - 1;
  const { means, products } = moments(rows);
  if (terms === 0) return { degreesOfFreedom: 1, predict: () => means[0] };
  const candidates = PENALTIES.flatMap((penalty) => {
    const all = new Array<number>(terms).fill(penalty).fill(CURVATURE * penalty, sizes[0]);
    const factor = Symmetric.dense(
      terms,
      (row, column) => products[row * width + column] + (row === column ? all[row] : 0),
    );
    factor.factor();
    const whitened = factor.whiten(products.slice(terms * width, -1));
    // The factor's leading blocks are those of the smaller models.
    return sizes.map((size): RidgeFit => {
      const penalties = all.slice(0, size);
      let residual = products[width * width - 1];
      let evidence = 0;
      for (let term = 0; term < penalties.length; term++) {
        residual -= whitened[term] ** 2;
        evidence += Math.log(Math.sqrt(penalties[term]) / factor.pivot(term));
      }
      evidence -= ((rows.length - 1) / 2) * Math.log(Math.max(residual, Number.MIN_VALUE));
      return { factor, whitened, penalties, evidence };
    });
  });
  const best = Math.max(...candidates.map(({ evidence }) => evidence));
  const likely = candidates.filter(({ evidence }) => Math.exp(evidence - best) > NEGLIGIBLE);
  const total = likely.reduce((sum, { evidence }) => sum + Math.exp(evidence - best), 0);
  const slopes = new Float64Array(terms);
  let degreesOfFreedom = 1;
  for (const candidate of likely) {
    const weight = Math.exp(candidate.evidence - best) / total;
    degreesOfFreedom += weight * addSlopes(candidate, weight, slopes);
  }
  return {
    degreesOfFreedom,
    predict(row): number {
      let predicted = means[terms];
      for (let term = 0; term < terms; term++) predicted += slopes[term] * (row[term] - means[term]);
      return predicted;
    },
  };
}

/** The columns' means, and the lower triangle of their centred sums of products. */
function moments(rows: readonly Float64Array[]): { means: Float64Array; products: Float64Array } {
  const width = rows[0].length;
  const means = new Float64Array(width);
  const products = new Float64Array(width * width);
  for (const row of rows) for (let k = 0; k < width; k++) means[k] += row[k] / rows.length;
  for (const row of rows) {
    for (let first = 0; first < width; first++) {
      // Centring one factor centres the sum.
      const centred = row[first] - means[first];
      for (let second = 0; second <= first; second++) products[first * width + second] += centred * row[second];
    }
  }
  return { means, products };
}

/** Adds the weighted slopes, and returns the trace of the hat matrix. Each column of the inverse factor gives a term of both. */
function addSlopes({ factor, whitened, penalties }: RidgeFit, weight: number, slopes: Float64Array): number {
  const column = new Float64Array(penalties.length);
  let trace = penalties.length;
  for (let term = 0; term < penalties.length; term++) {
    column.fill(0)[term] = 1;
    factor.whiten(column, term);
    for (let row = term; row < column.length; row++) {
      slopes[term] += weight * column[row] * whitened[row];
      trace -= penalties[term] * column[row] ** 2;
    }
  }
  return trace;
}
