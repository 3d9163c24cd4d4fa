import { lazily } from "../../kernel/remembered.js";
import { interpolate } from "../../stats/cubic.js";
import { logistic, logit, normalExpectation } from "../../stats/normal.js";
import { MAX_CORRELATION, type PairTable, pairTable } from "./pair-table.js";

/**
 * Pair tables are costly, so they are made on a grid of the correlation's arcsine, in which the moments are nearly
 * linear.
 */
const LAST = 10;
const STEP = Math.asin(MAX_CORRELATION) / LAST;
const KEPT_GRIDS = 8;

const grids = new Map<number, (point: number) => PairTable>();

/** The pair tables on the grid of correlations. They depend on the number of options alone, so refits share them. */
export function pairTables(options: number): (point: number) => PairTable {
  const tableAt = grids.get(options) ?? lazily((point) => pairTable(Math.sin(point * STEP), options));
  if (grids.size >= KEPT_GRIDS) grids.clear();
  grids.set(options, tableAt);
  return tableAt;
}

/** A moment at any correlation from its values on the grid. Past the grid's ends it goes on in a straight line. */
export function atCorrelation(correlation: number, onGrid: (point: number) => number): number {
  const position = Math.asin(correlation) / STEP;
  if (position < 0) return onGrid(0) + position * (onGrid(1) - onGrid(0));
  if (position > LAST) return onGrid(LAST) + (position - LAST) * (onGrid(LAST) - onGrid(LAST - 1));
  return interpolate(position, LAST, onGrid);
}

/** The mean of `value` over tasks, whose correlation is logit-normal around `median`. */
export function overTasks(median: number, correlationSd: number, value: (correlation: number) => number): number {
  if (correlationSd === 0 || median === 0) return value(median);
  const centre = logit(median);
  return normalExpectation((z) => value(logistic(centre + correlationSd * z)), 0.25, 5);
}
