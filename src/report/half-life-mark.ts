import type { HalfLifeRow } from "../analysis/rows.js";
import type { Point, Series } from "./charts.js";

/** Where a curve of selectivity has fallen to half of its first value, if it was shown to. */
export function halfLifeMark(life: HalfLifeRow, points: readonly Point[]): Series["crossing"] {
  const first = points[0]?.estimate;
  return life.status === "reached" && first ? { ...life, y: first / 2 } : undefined;
}

/** Explains the marks under a chart that has any. */
export function halfLifeNotes(series: readonly Series[]): string[] {
  return series.some(({ crossing }) => crossing) ? ["A hollow mark is a half-life, and its bar the 95% interval."] : [];
}
