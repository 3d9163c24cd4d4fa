import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { InputError } from "../../kernel/input-error.js";
import type { Key } from "../../kernel/key.js";
import { Purpose } from "../purpose.js";
import { type Noise, RIDGE } from "./noise.js";

const ROUNDING = 1e-8;

/** ε for any correlation matrix. The response key draws an independent part as large as the smallest eigenvalue. */
export class MatrixNoise implements Noise {
  readonly shared: Float64Array;
  readonly rowOf: Int32Array;
  readonly ownScale: number;
  private readonly agents: number;
  /** The symmetric root, which moves smoothly with the matrix, so that nearby cells share their random numbers. */
  private readonly root: Float64Array;
  private readonly inverse: Float64Array;
  private readonly factors: Float64Array;

  constructor(
    private readonly matrix: number[][],
    private readonly options: number,
  ) {
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
    const smallest = Math.min(...realEigenvalues);
    if (smallest < -ROUNDING) {
      const cause = `its smallest eigenvalue is ${smallest.toPrecision(3)}`;
      throw new InputError(
        `no agents can have these correlations: the matrix is not positive semi-definite (${cause})`,
      );
    }
    const values = realEigenvalues.map((value) => (value < ROUNDING ? 0 : value));
    const own = Math.min(...values);
    const rebuild = (scales: number[]): Float64Array =>
      Float64Array.from(
        new Matrix(eigenvectorMatrix).mulRowVector(scales).mmul(eigenvectorMatrix.transpose()).to1DArray(),
      );
    this.agents = matrix.length;
    this.ownScale = Math.sqrt(own);
    this.root = rebuild(values.map((value) => Math.sqrt(value - own)));
    this.inverse = rebuild(values.map((value) => 1 / (value + RIDGE)));
    this.factors = new Float64Array(this.agents * options);
    this.shared = new Float64Array(this.agents * options);
    this.rowOf = Int32Array.from(matrix, (_, agent) => agent * options);
  }

  draw(item: Key): void {
    const { agents, options, root, factors, shared } = this;
    item.fillNormals(Purpose.commonNoise, 0, factors);
    for (let agent = 0; agent < agents; agent++) {
      for (let option = 0; option < options; option++) {
        let sum = 0;
        for (let other = 0; other < agents; other++)
          sum += root[agent * agents + other] * factors[other * options + option];
        shared[agent * options + option] = sum;
      }
    }
  }

  solve(vector: Float64Array, out: Float64Array): void {
    const { agents, inverse } = this;
    for (let agent = 0; agent < agents; agent++) {
      let sum = 0;
      for (let other = 0; other < agents; other++) sum += inverse[agent * agents + other] * vector[other];
      out[agent] = sum;
    }
  }

  correlation(first: number, second: number): number {
    return this.matrix[first][second];
  }
}
