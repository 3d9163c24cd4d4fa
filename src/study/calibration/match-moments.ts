import { findRoot } from "../../stats/root.js";
import { type AbilityCurve, abilityCurve } from "./ability-curve.js";
import { blend, lazily, stencilAt } from "./cubic.js";
import { rounded } from "./members.js";
import { MAX_CORRELATION, type PairTable, pairTable } from "./pair-table.js";
import { type Moments, type Panel, panelMoments } from "./panel-moments.js";

const MAX_DIFFICULTY_SD = 3;
const TOLERANCE = 2e-5;
const MOMENT_SLACK = 0.005;
/** Tables are dear, so they are made on a grid, in the arcsine of the correlation: the moments are nearly linear in it. */
const LAST = 10;
const STEP = Math.asin(MAX_CORRELATION) / LAST;
const KEPT_MODELS = 8;

export interface Match {
  readonly correlation: number;
  readonly difficultySd: number;
  readonly fitted: Moments;
}

interface Model {
  readonly ability: AbilityCurve;
  tableAt(point: number): PairTable;
}

const models = new Map<number, Model>();

/** What depends on the number of options alone serves every refit. */
function modelOf(options: number): Model {
  const model = models.get(options) ?? {
    ability: abilityCurve(options),
    tableAt: lazily((point) => pairTable(Math.sin(point * STEP), options)),
  };
  if (models.size >= KEPT_MODELS) models.clear();
  models.set(options, model);
  return model;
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
  const { ability, tableAt } = modelOf(options);
  let below = LAST >> 1;

  function matchAt(difficultySd: number): Match {
    const moments = panelMoments(panel, ability, difficultySd);
    const onGrid = lazily((point) => moments(tableAt(point)));
    while (below > 0 && onGrid(below).errorCorrelation > errorCorrelation) below--;
    while (below < LAST - 1 && onGrid(below + 1).errorCorrelation < errorCorrelation) below++;
    const read = (moment: keyof Moments, position: number): number =>
      blend(stencilAt(position, LAST), (point) => onGrid(point)[moment]);
    const position = findRoot((at) => read("errorCorrelation", at) - errorCorrelation, below, below + 1, 1e-9);
    return {
      correlation: rounded(Math.sin(position * STEP)),
      difficultySd,
      fitted: { errorCorrelation: read("errorCorrelation", position), sameWrong: read("sameWrong", position) },
    };
  }

  if (sameWrong === null) return matchAt(0);
  const spreadAlone = (spread: number): number => panelMoments(panel, ability, spread)(tableAt(0)).errorCorrelation;
  const widest = findRoot((spread) => spreadAlone(spread) - errorCorrelation, 0, MAX_DIFFICULTY_SD, TOLERANCE);
  return matchAt(rounded(findRoot((spread) => sameWrong - matchAt(spread).fitted.sameWrong, 0, widest, 5 * TOLERANCE)));
}
