import type { RecordedItem } from "../scenario/stored-pilot.js";
import type { Row } from "../session/tables.js";
import { NORMAL_95 } from "../stats/interval.js";
import { RunningMean } from "../stats/running-mean.js";
import { deviationsOf } from "../stats/sums.js";
import { dot } from "../stats/vectors.js";
import { type Course, loggedCourse, type TurnMetric } from "./course.js";

/** With fewer items, half of them are too few to fit. */
export const FEWEST_ITEMS = 40;

/** The misses that still count as a good fit. A vote is held more tightly, since studies are sized on it. */
const CHECKS = [
  { metric: "turnVoteAccuracy", words: "vote's accuracy", yardstick: 0.02 },
  { metric: "unanimity", words: "share of unanimous items", yardstick: 0.05 },
  { metric: "nobodyRight", words: "share of items that nobody gets right", yardstick: 0.05 },
] as const;

/** A whole panel's vote can be right while the model misses which agents err together. A smaller panel shows that. */
export const BEST_FEW = { agents: 3, words: "accuracy of the best three agents' vote", yardstick: 0.03 };

/** One quantity, as the model forecasts it for items that it was not fitted to. No correction from the log is in it. */
export interface HeldOutRow extends Row {
  metric: TurnMetric;
  /** 0 for the first answers, or else the last exchange. */
  turn: number;
  /** Set if it is of only so many of the best agents. */
  agents?: number;
  observed: number;
  forecast: number;
  /** The standard error of the miss. */
  se: number;
  yardstick: number;
}

export interface FitQuality {
  verdict: "good" | "fair" | "poor" | "unknown";
  summary: string;
}

/** Half of a pilot's items, and the course of the world that was fitted to the other half. */
export interface Fold {
  readonly items: readonly RecordedItem[];
  readonly forecast: Course;
  /** Whether that fit aimed at the members' accuracy after the debate too, and not only at first. */
  readonly followsDebate?: boolean;
}

export function heldOutRows(folds: readonly Fold[], options: number): HeldOutRow[] {
  const items = folds.flatMap((fold) => fold.items);
  const logged = loggedCourse(items, options);
  const alone = items.map((item) => loggedCourse([item], options));
  const weights = folds.map((fold) => fold.items.length / items.length);
  return [...new Set([0, items[0].turns.length - 1])].flatMap((turn) =>
    CHECKS.map(({ metric, yardstick }) => {
      const values = alone.map((course) => course.share(metric, turn) || 0);
      const followed = folds.every(({ followsDebate }) => followsDebate) ? turn : 0;
      const right = alone.map((course) => course.share("turnMemberAccuracy", followed) || 0);
      const forecasts = folds.map(({ forecast }) => forecast.share(metric, turn));
      const se = residualError(values, right);
      return { metric, turn, observed: logged.share(metric, turn), forecast: dot(weights, forecasts), se, yardstick };
    }),
  );
}

/** The row of the best few agents' first vote, from folds that hold only them. */
export function bestFewRow(folds: readonly Fold[], options: number): HeldOutRow {
  return { ...heldOutRows(folds, options)[0], agents: BEST_FEW.agents, yardstick: BEST_FEW.yardstick };
}

/** The fit follows the members' accuracy, so only the part of a quantity that this does not explain can make it miss. */
function residualError(values: readonly number[], right: readonly number[]): number {
  const centred = deviationsOf(right);
  const slope = dot(centred, values) / dot(centred, centred) || 0;
  return new RunningMean(values.map((value, k) => value - slope * centred[k])).se;
}

export function unknownQuality(cause: string): FitQuality {
  return { verdict: "unknown", summary: `The quality of the fit is unknown: ${cause}.` };
}

/** Good if every miss is within its yardstick, poor if the whole 95% interval of one lies beyond it, and otherwise fair. */
export function verdictOn(rows: readonly HeldOutRow[]): { verdict: "good" | "fair" | "poor"; worst: HeldOutRow } {
  const missOf = ({ forecast, observed }: HeldOutRow): number => Math.abs(forecast - observed);
  const beyond = rows.filter((row) => missOf(row) > row.yardstick);
  const clear = beyond.filter((row) => missOf(row) - NORMAL_95 * row.se > row.yardstick);
  const verdict = clear.length > 0 ? "poor" : beyond.length > 0 ? "fair" : "good";
  const [worst] = [...(clear.length > 0 ? clear : rows)].sort(
    (a, b) => missOf(b) / b.yardstick - missOf(a) / a.yardstick,
  );
  return { verdict, worst };
}

export function qualityOf(rows: readonly HeldOutRow[]): FitQuality {
  const { verdict, worst } = verdictOn(rows);
  const when = rows.every(({ turn }) => turn === 0)
    ? ""
    : worst.turn === 0
      ? " before discussion"
      : " after discussion";
  const figures =
    `the ${worst.agents ? BEST_FEW.words : CHECKS.find(({ metric }) => metric === worst.metric)?.words}${when}: ` +
    `${worst.forecast.toFixed(3)} against the log's ${worst.observed.toFixed(3)} (standard error ${worst.se.toFixed(3)})`;
  const yardstick = `A good fit misses it by at most ${worst.yardstick}`;
  const consequence = {
    good: `${yardstick}.`,
    fair: `${yardstick}, and chance could explain the excess.`,
    poor: `${yardstick}. Trust only the arms that the log itself shows.`,
  };
  return {
    verdict,
    summary: `The fit is ${verdict}. On held-out items its worst miss is ${figures}. ${consequence[verdict]}`,
  };
}
