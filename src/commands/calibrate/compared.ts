// Everything on which a calibration holds its scenario against the log, and the words for it.
import type { FitRow } from "../../calibration/comparison.js";
import type { TurnMetric } from "../../calibration/course.js";
import type { HeldOutRow } from "../../calibration/held-out.js";
import type { Terms } from "../../kernel/term.js";
import type { Entry, Plain, Table } from "../../report/document.js";
import { counted, fixed } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import type { Calibration } from "./calibrate.js";

export type Lists = Plain<Calibration>;

/** The metrics that no measure of a run gives under these names. */
export const TERMS: Terms = {
  pooledErrorCorrelation: {
    title: "pooled correlation of errors",
    description: "how alike two agents' errors are, with each pair weighted by the items that both answered",
  },
  residualCorrelation: {
    title: "residual correlation of errors",
    description: "how alike the errors on one item are, beyond what the agents' accuracies explain",
  },
  sameWrongSd: {
    title: "spread of agreement on wrong answers",
    description: "the standard deviation over items of the share of wrong pairs that gave the same answer",
  },
  rightKurtosis: {
    title: "kurtosis of the share right",
    description: "how heavy the tails are of the share of agents who are right on an item",
  },
  bestAgentAccuracy: {
    title: "best agent's accuracy",
    description: "the share of items that the best agent gets right",
  },
  voteAccuracy: {
    title: "vote's accuracy",
    description: "the share of items on which the commonest first answer is right",
  },
  voteMinusBestAgent: {
    title: "vote's lead over the best agent",
    description: "the vote's accuracy less the best agent's",
  },
  turnVoteAccuracy: { title: "vote's accuracy", description: "" },
  turnMemberAccuracy: { title: "members' accuracy", description: "the share of the agents' answers that are right" },
  unanimity: {
    title: "share of unanimous items",
    description: "the share of items on which all agents give one answer",
  },
  nobodyRight: { title: "share of items that nobody gets right", description: "" },
  rightToWrong: { title: "share of right answers that turn wrong", description: "" },
  wrongToRight: { title: "share of wrong answers that turn right", description: "" },
} satisfies Record<TurnMetric, unknown> & Terms;

export function fitName({ metric, stage }: FitRow, labels: Labels): string {
  return `${labels.metric(metric)}${stage ? ` at the ${stage} stage` : ""}`;
}

export function fitRole({ metric, matched, missed }: FitRow): string {
  if (metric === "bestAgentAccuracy") return "follows from the fit";
  return matched ? "fitted" : missed ? "missed" : "not fitted";
}

export function heldOutName({ metric, agents }: HeldOutRow, labels: Labels): string {
  return agents ? `accuracy of the best ${agents} agents' vote` : labels.metric(metric);
}

/** A kurtosis is on a scale of its own, so its miss cannot be ranked or drawn with those of shares and correlations. */
export function isOnCommonScale({ metric }: FitRow): boolean {
  return metric !== "rightKurtosis";
}

interface Comparison {
  readonly name: string;
  readonly log: number | null;
  readonly scenario: number;
  readonly isQuoted?: boolean;
}

function largest(comparisons: readonly Comparison[]): (Comparison & { miss: number }) | undefined {
  return comparisons
    .flatMap((own) => (own.log === null ? [] : { ...own, miss: Math.abs(own.scenario - own.log) }))
    .filter(({ miss }) => Number.isFinite(miss))
    .sort((a, b) => b.miss - a.miss)[0];
}

/** For `Table.matters`: keeps the row, among some with these first entries, that `largestMisses` could name. */
export function keepsLargest(rows: readonly { starts: readonly Entry[]; miss: number }[]): Table["matters"] {
  const [worst] = rows.toSorted((a, b) => Math.abs(b.miss) - Math.abs(a.miss));
  return (row) => worst.starts.every((entry, k) => entry === row[k]);
}

/** The largest miss in any table or figure of the group, and that for one agent if it is larger still. The lead has already given the row `quoted`. */
export function largestMisses(
  { fit, turns, heldOut, subPanels, agents, items }: Lists,
  labels: Labels,
  quoted?: HeldOutRow,
): string[] {
  const when = (turn: number): string => (turns.length > 0 ? ` at turn ${turn}` : "");
  const group = largest([
    ...fit
      .filter(isOnCommonScale)
      .map((row) => ({ name: fitName(row, labels), log: row.observed, scenario: row.fitted })),
    ...turns.map((row) => ({
      name: `${labels.metric(row.metric)}${when(row.turn)}`,
      log: row.observed,
      scenario: row.fitted,
    })),
    ...heldOut.map((row) => ({
      name: `${heldOutName(row, labels)}${when(row.turn)}, on held-out items`,
      log: row.observed,
      scenario: row.forecast,
      isQuoted: row === quoted,
    })),
    ...subPanels.map((row) => ({
      name: `accuracy of a vote of ${row.size} agents${row.items < items ? `, on the ${counted(row.items, "item")} put to so many` : ""}`,
      log: row.observed,
      scenario: row.simulated,
    })),
  ]);
  if (!group) return [];
  const single = largest(agents.map((row) => ({ name: row.name, log: row.observedAccuracy, scenario: row.accuracy })));
  const figures = ({ log, scenario, miss }: Comparison & { miss: number }): string => {
    const [ours, theirs] = [fixed(scenario, 3), fixed(log, 3)];
    const addsUp = fixed(Math.abs(+ours - +theirs), 3) === fixed(miss, 3);
    return `${ours} against the log's ${theirs}${addsUp ? "" : ", each rounded"}`;
  };
  const all = "all the group's shares and correlations that are compared here";
  return [
    group.isQuoted
      ? `That is also the largest miss of ${all}.`
      : `Of ${all}, the largest miss is ${fixed(group.miss, 3)}, in the ${group.name}: ${figures(group)}.`,
    ...(single && single.miss > group.miss
      ? [
          `Single agents' accuracies are drawn towards the mean on purpose, and differ by up to ${fixed(single.miss, 3)}: that of ${single.name} is ${figures(single)}.`,
        ]
      : []),
  ];
}
