import { Symmetric } from "../../../stats/symmetric.js";
import { addTo, dot } from "../../../stats/vectors.js";

/** Sums over rows of some numbers and of their products. Plain data, so it crosses threads. */
export interface RowSums {
  count: number;
  readonly sums: Float64Array;
  /** The lower triangle, row by row. */
  readonly products: Float64Array;
}

export function emptyRowSums(columns: number): RowSums {
  return { count: 0, sums: new Float64Array(columns), products: new Float64Array((columns * (columns + 1)) / 2) };
}

export function addRow(total: RowSums, values: Float64Array): void {
  const { sums, products } = total;
  total.count++;
  for (let row = 0, at = 0; row < values.length; row++) {
    sums[row] += values[row];
    for (let column = 0; column <= row; column++) products[at++] += values[row] * values[column];
  }
}

export function mergeRowSums(total: RowSums, part: RowSums): void {
  total.count += part.count;
  addTo(total.sums, 1, part.sums);
  addTo(total.products, 1, part.products);
}

/** Control variates are fitted only on this many rows for each. */
const ROWS_PER_CONTROL = 50;

/**
 * The means of the columns, sharpened by control variates: the last `controls` columns have a true mean of 0, so the part
 * of any other column that follows them is known to be luck, and is taken out by regression.
 */
export class ControlledMeans {
  readonly means: number[];
  /** Per column: its covariances with the controls, on a scale on which those are independent with a variance of 1. */
  private readonly loadings: Float64Array[];

  constructor(
    private readonly total: RowSums,
    controls: number,
  ) {
    const { count, sums } = total;
    const first = sums.length - controls;
    const used = count >= ROWS_PER_CONTROL * controls ? controls : 0;
    const among = Symmetric.dense(used, (row, column) => this.covariance(first + row, first + column));
    among.factor((row) => 1e-9 * this.covariance(first + row, first + row) + 1e-15);
    const whitened = (of: (control: number) => number): Float64Array =>
      among.whiten(Float64Array.from({ length: used }, (_, control) => of(first + control)));
    const luck = whitened((control) => sums[control] / count);
    this.loadings = Array.from({ length: first }, (_, column) =>
      whitened((control) => this.covariance(column, control)),
    );
    this.means = this.loadings.map((own, column) => sums[column] / count - dot(own, luck));
  }

  /** The standard error of a weighted sum of the means, given as pairs of a column and its weight. */
  errorOf(terms: readonly (readonly [column: number, weight: number])[]): number {
    let variance = 0;
    for (const [one, weight] of terms) {
      for (const [other, otherWeight] of terms)
        variance +=
          weight * otherWeight * (this.covariance(one, other) - dot(this.loadings[one], this.loadings[other]));
    }
    return Math.sqrt(Math.max(0, variance) / this.total.count);
  }

  private covariance(one: number, other: number): number {
    const { count, sums, products } = this.total;
    const row = Math.max(one, other);
    return products[(row * (row + 1)) / 2 + Math.min(one, other)] / count - (sums[one] * sums[other]) / count ** 2;
  }
}
