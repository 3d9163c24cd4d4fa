import type { Estimate } from "../analysis/measures/measure.js";
import { lazily } from "../kernel/remembered.js";
import { isTree, type Tree, valueAt } from "../scenario/override.js";
import type { Row } from "../session/tables.js";
import { studentQuantile } from "../stats/interval.js";
import { RunningMean } from "../stats/running-mean.js";

/** One fitted number, with a 95% interval from the bootstrap. */
export interface ParameterRow extends Row, Estimate {
  path: string;
  /** The entry of a value that has several: a domain, `within` or `between`, or a matrix's row and column. */
  part: string | null;
  estimate: number;
}

const RANGES: [RegExp, number, number][] = [
  [/^correlation$|\.(accuracy|abstain|domains|reliability|overlap|matching)$/, 0, 1],
  [/difficultySd$/, 0, 3],
  [/Sd(\.|$)|\.overconfidence$/, 0, Infinity],
];

/** Counted from the log, and the same in every draw. */
const COUNTED =
  /^(tasks\.(options|confusion)|panel\.size|agents\.\d+\.workload|discussion\.turns|evidence\.readings|twins\.(count|library|matched))$/;

function partsOf(value: unknown): (string | number)[][] {
  if (Array.isArray(value)) return value.flatMap((_, i) => value.slice(i + 1).map((_, j) => [i, i + j + 1]));
  return isTree(value) ? Object.keys(value).map((key) => [key]) : [[]];
}

/** Forty draws are too few for a percentile interval, so this is a t interval from their standard deviation. */
export function parameterRows(fitted: Tree, draws: readonly Tree[]): ParameterRow[] {
  const quantile = lazily((degrees) => studentQuantile(0.975, degrees));
  return Object.entries(fitted)
    .filter(([path]) => !COUNTED.test(path))
    .flatMap(([path, value]) =>
      partsOf(value).flatMap((steps): ParameterRow[] => {
        const estimate = valueAt(value, steps);
        if (typeof estimate !== "number") return [];
        const row = { path, part: steps.length > 0 ? steps.join(",") : null, estimate };
        const drawn = draws.map((draw) => valueAt(draw[path], steps)).filter((entry) => typeof entry === "number");
        const without = (reason: string): ParameterRow[] => [{ ...row, se: null, lower: null, upper: null, reason }];
        if (drawn.length < 2) return without("no bootstrap draws");
        // Draws are all equal when they sit on a bound of the fit, which does not mean that the value is known.
        if (drawn.every((entry) => entry === drawn[0]))
          return without(`every draw is ${drawn[0]}, so its error is unknown`);
        const se = new RunningMean(drawn).sd;
        const [, least = -Infinity, most = Infinity] = RANGES.find(([pattern]) => pattern.test(path)) ?? [];
        const half = quantile(drawn.length - 1) * se;
        const lower = Math.max(estimate - half, Array.isArray(value) ? -1 : least);
        return [{ ...row, se, lower, upper: Math.min(estimate + half, most) }];
      }),
    );
}
