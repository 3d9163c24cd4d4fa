import { addTo, dot } from "./model.js";

export interface Basis {
  /** Orthogonal, each with a mean square of 1. */
  readonly columns: Float64Array[];
  /** Per original column: its coefficient, as a contrast of the coefficients of `columns`. */
  readonly contrasts: Float64Array[];
}

/**
 * The same model on columns that every fit finds easy, whatever the units of the user's. If a column is a combination of
 * those before it, gives its position instead.
 */
export function basis(original: readonly Float64Array[]): Basis | number {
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
    if (!(dot(column, column) > 1e-20 * dot(given, given))) return at;
    const size = Math.sqrt(dot(column, column) / column.length);
    columns.push(column.map((value) => value / size));
    recipes.push(recipe.map((value) => value / size));
  }
  return { columns, contrasts: original.map((_, at) => Float64Array.from(recipes, (recipe) => recipe[at])) };
}
