import { atCorrelation, overTasks, pairTables } from "../engine/noise/pair-grid.js";
import { MAX_CORRELATION } from "../engine/noise/pair-table.js";
import { lazily } from "../kernel/remembered.js";
import { interpolateEven } from "../stats/cubic.js";
import { findRoot } from "../stats/root.js";
import { agreementUnder } from "./confusion.js";
import { rounded } from "./members.js";
import { type Panel, panelSums, type Sums } from "./panel-moments.js";

const MOMENT_SLACK = 0.005;
/** The grid of difficulty spreads, which ends at 3. */
const [SPREAD_STEP, LAST_SPREAD] = [0.125, 24];

export interface Match {
  /** Of all pairs; or, with `between`, of those within a family. */
  readonly correlation: number;
  readonly between?: number;
  readonly difficultySd: number;
  readonly correlationSd: number;
  readonly fitted: { readonly errorCorrelation: number; readonly sameWrong: number };
}

/** Whether a moment of the scenario is too far from the log's to be called fitted. */
export function misses(observed: number, fitted: number): boolean {
  return Math.abs(observed - fitted) > MOMENT_SLACK;
}

/**
 * Solves the correlation and the difficulty spread for any `correlationSd`. Both make agents fail together, but only
 * correlation makes them fail alike. So each spread has one correlation that gives the log's error correlation, and
 * `sameWrong` falls along that curve. Without `sameWrong` the spread is 0.
 * A panel with two groups has the pairs within families first, and then those between them.
 */
export function momentMatcher(
  panel: Panel,
  options: number,
  sameWrong: number | null,
  confusion?: readonly (readonly number[])[],
): (correlationSd: number) => Match {
  const confused = agreementUnder(confusion);
  const tableAt = pairTables(options);
  const { groups } = panel;
  const grid = lazily((spread) =>
    groups.map(panelSums(panel, options, spread * SPREAD_STEP)).map((sums) => lazily((point) => sums(tableAt(point)))),
  );
  const total = groups.reduce((sum, { weight }) => sum + weight, 0);
  const pooled = (of: (group: number) => number): number =>
    groups.reduce((sum, { weight }, group) => sum + (weight * of(group)) / total, 0);

  function matchAt(spread: number, correlationSd: number): Match {
    const reader = (part: keyof Sums): ((group: number, within: number, ratio: number) => number) => {
      const curves = groups.map((_, group) =>
        lazily((point) => interpolateEven(spread, LAST_SPREAD, (at) => grid(at)[group](point)[part])),
      );
      return (group, within, ratio) =>
        overTasks(within, correlationSd, (own) => atCorrelation(group === 0 ? own : own * ratio, curves[group]));
    };
    const errors = reader("errorCorrelation");
    const miss = (group: number, within: number, ratio: number): number =>
      errors(group, within, ratio) - groups[group].observed;
    let within = findRoot((value) => miss(0, value, 1), 0, MAX_CORRELATION, 1e-7);
    const ratio = groups.length > 1 ? findRoot((value) => miss(1, within, value), 0, 1, 1e-7) : 1;
    // Families can only add to the correlation. Where they do not, one value serves all pairs.
    if (groups.length > 1 && ratio === 1)
      within = findRoot((value) => pooled((group) => miss(group, value, 1)), 0, MAX_CORRELATION, 1e-7);
    const [same, both] = [reader("sameWrong"), reader("bothWrong")].map((read) =>
      groups.reduce((sum, _, group) => sum + read(group, within, ratio), 0),
    );
    return {
      correlation: rounded(within),
      ...(groups.length > 1 && { between: rounded(within * ratio) }),
      difficultySd: rounded(spread * SPREAD_STEP),
      correlationSd,
      fitted: { errorCorrelation: pooled((group) => errors(group, within, ratio)), sameWrong: confused(same / both) },
    };
  }

  return (correlationSd) => {
    if (sameWrong === null) return matchAt(0, correlationSd);
    // The search ends where the spread alone gives all the shared error.
    const excess = (spread: number): number =>
      pooled(
        (group) =>
          interpolateEven(spread, LAST_SPREAD, (at) => grid(at)[group](0).errorCorrelation) - groups[group].observed,
      );
    const miss = (spread: number): number => sameWrong - matchAt(spread, correlationSd).fitted.sameWrong;
    let above = 1;
    while (above < LAST_SPREAD && excess(above) < 0 && miss(above) < 0) above++;
    return matchAt(findRoot(miss, above - 1, findRoot(excess, above - 1, above, 1e-7), 1e-7), correlationSd);
  };
}
