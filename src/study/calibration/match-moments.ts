import { findRoot } from "../../stats/root.js";
import { rounded } from "./members.js";
import { MAX_CORRELATION, type PairTable, pairTable } from "./pair-table.js";
import { type Moments, type Panel, panelMoments } from "./panel-moments.js";

const MAX_DIFFICULTY_SD = 3;
const TOLERANCE = 2e-5;
const MOMENT_SLACK = 0.005;

export interface Match {
  readonly correlation: number;
  readonly difficultySd: number;
  readonly fitted: Moments;
}

/** Whether a moment of the scenario is too far from the log's to be called fitted. */
export function misses(observed: number, fitted: number): boolean {
  return Math.abs(observed - fitted) > MOMENT_SLACK;
}

/**
 * Both parameters make agents fail together, but only correlation makes them fail alike. So each spread has one
 * correlation that gives `errorCorrelation`, and `sameWrong` falls along that curve. Without it the spread is 0.
 */
export function matchMoments(panel: Panel, options: number, errorCorrelation: number, sameWrong: number | null): Match {
  const tables = new Map<number, PairTable>();

  function tableAt(correlation: number): PairTable {
    const table = tables.get(correlation) ?? pairTable(correlation, options);
    tables.set(correlation, table);
    return table;
  }

  function matchAt(difficultySd: number): Match {
    const moments = panelMoments(panel, options, difficultySd);
    const excess = (correlation: number): number =>
      moments(tableAt(rounded(correlation))).errorCorrelation - errorCorrelation;
    // Tables are dear, so those already made narrow the search.
    let [low, high] = [0, MAX_CORRELATION];
    for (const known of [...tables.keys()].reverse()) {
      if (known > low && known < high) [low, high] = excess(known) < 0 ? [known, high] : [low, known];
    }
    const correlation = rounded(findRoot(excess, low, high, TOLERANCE));
    return { correlation, difficultySd, fitted: moments(tableAt(correlation)) };
  }

  if (sameWrong === null) return matchAt(0);
  const spreadAlone = (spread: number): number => panelMoments(panel, options, spread)(tableAt(0)).errorCorrelation;
  const widest = findRoot((spread) => spreadAlone(spread) - errorCorrelation, 0, MAX_DIFFICULTY_SD, TOLERANCE);
  return matchAt(rounded(findRoot((spread) => sameWrong - matchAt(spread).fitted.sameWrong, 0, widest, 5 * TOLERANCE)));
}
