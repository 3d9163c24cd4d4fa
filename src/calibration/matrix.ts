import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import type { Pair } from "../analysis/logs/pair-errors.js";
import { atCorrelation, pairTables } from "../engine/noise/pair-grid.js";
import { MAX_CORRELATION } from "../engine/noise/pair-table.js";
import { lazily } from "../kernel/remembered.js";
import { findRoot } from "../stats/root.js";
import { sumOf } from "../stats/sums.js";
import { dot } from "../stats/vectors.js";
import { agreementUnder } from "./confusion.js";
import type { FittedWorld } from "./fit.js";
import type { Match } from "./match-moments.js";
import { placesOf, rounded } from "./members.js";
import { arrangePanel, panelSums, type Sums } from "./panel-moments.js";

export const MOST_MATRIX_AGENTS = 100;
/** A pair with fewer shared items keeps the panel's correlation. */
const FEWEST_ITEMS = 20;
const MOST_STEPS = 100;

function withoutNegativeEigenvalues(matrix: Matrix): Matrix {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
  const root = eigenvectorMatrix.mulRowVector(realEigenvalues.map((value) => Math.sqrt(Math.max(value, 0))));
  return root.mmul(root.transpose());
}

/** The nearest correlation matrix, by Higham's alternating projections. It is still valid after rounding. */
export function nearestCorrelation(entries: number[][]): number[][] {
  const size = entries.length;
  let [unit, valid, correction] = [new Matrix(entries), new Matrix(entries), Matrix.zeros(size, size)];
  for (let step = 0; step < MOST_STEPS; step++) {
    const corrected = Matrix.sub(unit, correction);
    valid = withoutNegativeEigenvalues(corrected);
    correction = Matrix.sub(valid, corrected);
    unit = valid.clone();
    for (let k = 0; k < size; k++) unit.set(k, k, 1);
    if (valid.diag().every((value) => Math.abs(value - 1) < 1e-5)) break;
  }
  // Rounding to four places moves an eigenvalue by at most 0.00005 for each agent, so the entries shrink by that much.
  const keep = 1 - size * 5e-5;
  const scale = valid.diag().map(Math.sqrt);
  return entries.map((row, i) =>
    row.map((_, j) =>
      i === j ? 1 : rounded((keep * valid.get(Math.min(i, j), Math.max(i, j))) / (scale[i] * scale[j])) + 0,
    ),
  );
}

/** Each pair's latent correlation from its own error correlation, at the world's difficulty spread. */
export function fitMatrix(
  world: FittedWorld,
  options: number,
  pairs: readonly Pair[],
): { matrix: number[][] } & Pick<Match, "fitted"> {
  const { members, correlation, difficultySd, domains } = world;
  const tableAt = pairTables(options);
  const memberOf = placesOf(members);
  const fittedPairs = pairs.filter(({ first, second }) => memberOf.has(first) && memberOf.has(second));
  const alone = fittedPairs.map((pair) => [pair]);
  const panel = arrangePanel(members, alone, domains);
  const sumsOf = panelSums(panel, options, difficultySd);
  const entries = members.map((_, i) => members.map((_, j) => (i === j ? 1 : correlation)));
  const readers = fittedPairs.map((pair, k) => {
    const [i = 0, j = 0] = [memberOf.get(pair.first), memberOf.get(pair.second)];
    const sums = sumsOf(panel.groups[k]);
    const grid = lazily((point) => sums(tableAt(point)));
    const read = (part: keyof Sums, value: number): number => atCorrelation(value, (point) => grid(point)[part]);
    const { observed, weight } = panel.groups[k];
    if (pair.correlation !== null && pair.items >= FEWEST_ITEMS) {
      const miss = (value: number): number => read("errorCorrelation", value) - observed;
      entries[i][j] = entries[j][i] = findRoot(miss, -MAX_CORRELATION, MAX_CORRELATION, 1e-6);
    }
    return { i, j, read, weight };
  });
  const matrix = nearestCorrelation(entries);
  const total = (part: keyof Sums): number =>
    readers.reduce((sum, { i, j, read }) => sum + read(part, matrix[i][j]), 0);
  const weights = readers.map(({ weight }) => weight);
  const correlations = readers.map(({ i, j, read }) => read("errorCorrelation", matrix[i][j]));
  const errorCorrelation = dot(weights, correlations) / sumOf(weights);
  const sameWrong = agreementUnder(world.confusion)(total("sameWrong") / total("bothWrong"));
  return { matrix, fitted: { errorCorrelation, sameWrong } };
}
