import type { Poll } from "../analysis/logs/answer-log.js";
import { voteAgainstAgent } from "../analysis/logs/vote.js";
import type { Stage } from "../records/task-record.js";
import type { Row } from "../session/tables.js";
import { type Course, TURN_METRICS, type TurnMetric } from "./course.js";
import type { PanelFit } from "./fit.js";
import { misses } from "./match-moments.js";

/** One quantity in the log and in the fitted scenario. */
export interface FitRow extends Row {
  metric:
    | "errorCorrelation"
    | "pooledErrorCorrelation"
    | "residualCorrelation"
    | "sameWrong"
    | "sameWrongSd"
    | "rightKurtosis"
    | "bestAgentAccuracy"
    | "voteAccuracy"
    | "voteMinusBestAgent"
    | "soundTransmission"
    | "falseTransmission"
    | "twinSelectivity";
  /** Only in the rows of a claim log. */
  stage?: Stage;
  observed: number | null;
  fitted: number;
  /** The Monte Carlo error of `fitted`; null where it is computed. */
  se: number | null;
  /** The fit aimed at it and reached it. */
  matched: boolean;
  /** The fit aimed at it and fell short. A row that is neither was not aimed at, and so tests the fit. */
  missed: boolean;
  reason?: string;
}

type Values = Pick<FitRow, "metric" | "stage" | "observed" | "fitted" | "se" | "reason">;

export function judged(values: Values, aimedAt: boolean): FitRow {
  const { observed, fitted } = values;
  if (!aimedAt || observed === null) return { ...values, matched: false, missed: false };
  const missed = misses(observed, fitted);
  return { ...values, matched: !missed, missed };
}

/** Holds the fit against its log. `vote` is the accuracy of the panel's first vote in the fitted scenario. */
export function compareWithLog(
  polls: readonly Poll[],
  { members, options, pooled, thin, observed, fitted, spread, spreadCurve, correctnessOnly }: PanelFit,
  vote: { estimate: number; se: number | null },
): FitRow[] {
  const [best] = members;
  const real = voteAgainstAgent(polls, best.agent);
  const single = best.accuracy * (1 - best.abstain);
  const [realGap, gap] = [real.vote - real.agent, vote.estimate - single];
  const reason = observed.sameWrong === null && {
    reason: correctnessOnly ? "the log says only who was right" : "no two agents gave wrong answers together",
  };
  const noVote = correctnessOnly &&
    options > 2 && { observed: null, reason: "the log does not say how wrong answers split" };
  const computed = (metric: FitRow["metric"], moment: keyof typeof fitted): Values => ({
    metric,
    observed: observed[moment],
    fitted: fitted[moment],
    se: null,
  });
  return [
    judged(
      computed(
        thin ? "residualCorrelation" : pooled ? "pooledErrorCorrelation" : "errorCorrelation",
        "errorCorrelation",
      ),
      true,
    ),
    judged({ ...computed("sameWrong", "sameWrong"), ...reason }, options > 2),
    ...(spread ? [judged(spread, spreadCurve !== undefined)] : []),
    judged({ metric: "bestAgentAccuracy", observed: real.agent, fitted: single, se: null }, false),
    judged({ metric: "voteAccuracy", observed: real.vote, fitted: vote.estimate, se: vote.se, ...noVote }, false),
    judged({ metric: "voteMinusBestAgent", observed: realGap, fitted: gap, se: vote.se, ...noVote }, false),
  ];
}

/** One quantity of a debate after one exchange, in the log and in the fitted scenario. Turn 0 is the first answers. */
export interface TurnRow extends Row {
  turn: number;
  metric: TurnMetric;
  observed: number;
  fitted: number;
}

export function compareTurns(logged: Course, simulated: Course, turns: number): TurnRow[] {
  const rows = Array.from({ length: turns + 1 }, (_, turn) =>
    TURN_METRICS.map((metric) => ({
      turn,
      metric,
      observed: logged.share(metric, turn),
      fitted: simulated.share(metric, turn),
    })),
  );
  return rows.flat().filter(({ observed, fitted }) => Number.isFinite(observed + fitted));
}
