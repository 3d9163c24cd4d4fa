import { addTo, dot } from "../../../stats/vectors.js";

interface OrthogonalBasis {
  /** Orthogonal, each with a mean square of 1. */
  readonly columns: Float64Array[];
  /**
   * Per original column: its coefficient, as a contrast of the coefficients of `columns`. Null for a column that is a
   * combination of others, and for those others, since the rows cannot tell their coefficients apart.
   */
  readonly contrasts: (Float64Array | null)[];
  /** The positions of the original columns that are combinations of those before them. */
  readonly dependent: number[];
}

/** Orthogonalises the columns by Gram–Schmidt, so that a fit is well conditioned whatever the units of the user's data. */
export function basis(original: readonly Float64Array[]): OrthogonalBasis {
  const lengths = original.map((given) => Math.sqrt(dot(given, given)));
  const dependent: number[] = [];
  const undetermined = new Set<number>();
  const columns: Float64Array[] = [];
  /** Each new column as a combination of the original ones. */
  const recipes: Float64Array[] = [];
  for (const [at, given] of original.entries()) {
    const column = given.slice();
    const recipe = new Float64Array(original.length).fill(1, at, at + 1);
    for (const [k, earlier] of columns.entries()) {
      const overlap = dot(column, earlier) / column.length;
      addTo(column, -overlap, earlier);
      addTo(recipe, -overlap, recipes[k]);
    }
    if (!(Math.sqrt(dot(column, column)) > 1e-10 * lengths[at])) {
      dependent.push(at);
      undetermined.add(at);
      for (const [k, part] of recipe.entries())
        if (Math.abs(part) * lengths[k] > 1e-7 * lengths[at]) undetermined.add(k);
      continue;
    }
    const size = Math.sqrt(dot(column, column) / column.length);
    columns.push(column.map((value) => value / size));
    recipes.push(recipe.map((value) => value / size));
  }
  const contrasts = original.map((_, at) =>
    undetermined.has(at) ? null : Float64Array.from(recipes, (recipe) => recipe[at]),
  );
  return { columns, contrasts, dependent };
}
