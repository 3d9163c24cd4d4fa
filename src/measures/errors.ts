import type { Layout } from "../records/layout.js";
import { brierScore } from "../records/loss.js";
import { NO_ANSWER, type TaskRecord } from "../records/task-record.js";
import { softmax } from "../stats/softmax.js";
import { ExpectedErrors } from "./expected-errors.js";
import {
  type Finding,
  type Measure,
  type MeasureExtension,
  mean,
  POSITIVE,
  type Quantity,
  rate,
  SHARE,
  SIGNED,
} from "./measure.js";
import { PairCounts, type PairStatistic } from "./pair-counts.js";
import { MOST_AGENTS, residualDiversity, residualEntropy } from "./residual-diversity.js";

const WRONG_PAIRS = 0;
const SAME_PAIRS = 1;
const MEMBER_BRIER = 2;
const ENSEMBLE_BRIER = 3;
/** The pair counts start with the number of tasks. */
const TASKS = 4;

const pearson: PairStatistic = (a, b, c, d) => (a * d - b * c) / Math.sqrt((a + b) * (c + d) * (a + c) * (b + d));
const yule: PairStatistic = (a, b, c, d) => (a * d - b * c) / (a * d + b * c);
const disagreement: PairStatistic = (a, b, c, d) => (b + c) / (a + b + c + d);
const doubleFault: PairStatistic = (a, b, c, d) => d / (a + b + c + d);

/** How alike the agents' turn-0 errors are. No answer counts as wrong. */
class Errors implements Measure {
  readonly size: number;
  private readonly pairs: PairCounts;
  private readonly fit?: ExpectedErrors;
  private readonly votes: Int32Array;
  private readonly member: Float64Array;
  private readonly ensemble: Float64Array;

  constructor(private readonly layout: Layout) {
    const agents = layout.agents.length;
    this.pairs = new PairCounts(agents, TASKS);
    if (agents > 1 && agents <= MOST_AGENTS) this.fit = new ExpectedErrors(layout, this.pairs, TASKS + this.pairs.size);
    this.size = TASKS + this.pairs.size + (this.fit?.size ?? 0);
    this.votes = new Int32Array(layout.options);
    this.member = new Float64Array(layout.options);
    this.ensemble = new Float64Array(layout.options);
  }

  add(record: TaskRecord, sums: Float64Array): void {
    const { votes } = this;
    const { firstStances, truth } = record;
    this.pairs.add(firstStances, truth, sums);
    this.fit?.add(record, sums);
    for (let option = 0; option < votes.length; option++) votes[option] = 0;
    let wrong = 0;
    for (let agent = 0; agent < firstStances.length; agent++) {
      const stance = firstStances[agent];
      if (stance === NO_ANSWER || stance === truth) continue;
      sums[WRONG_PAIRS] += wrong++;
      sums[SAME_PAIRS] += votes[stance]++;
    }
    this.addBrierSplit(record, sums);
  }

  private addBrierSplit({ firstStances, firstBeliefs, truth }: TaskRecord, sums: Float64Array): void {
    const { member, ensemble } = this;
    const share = 1 / firstStances.length;
    for (let option = 0; option < ensemble.length; option++) ensemble[option] = 0;
    for (let agent = 0; agent < firstStances.length; agent++) {
      if (firstStances[agent] === NO_ANSWER) member.fill(1 / member.length);
      else softmax(firstBeliefs, agent * member.length, member);
      sums[MEMBER_BRIER] += share * brierScore(member, truth);
      for (let option = 0; option < member.length; option++) ensemble[option] += share * member[option];
    }
    sums[ENSEMBLE_BRIER] += brierScore(ensemble, truth);
  }

  flush(sums: Float64Array): void {
    this.pairs.flush(sums);
  }

  quantities(): Quantity[] {
    const agents = this.layout.agents.length;
    const reason =
      agents < 2 ? "there is only one agent" : "no two agents were each right on some tasks and wrong on others";
    const overPairs = (statistic: PairStatistic): Pick<Quantity, "value" | "trials" | "reason"> => ({
      reason,
      value: (sums) => this.pairs.mean(sums, statistic),
      trials: (sums) => sums[TASKS],
    });
    return [
      { metric: "errorCorrelation", manyTasks: true, range: SIGNED, ...overPairs(pearson) },
      {
        metric: "effectiveAgents",
        manyTasks: true,
        range: [1, POSITIVE[1]],
        reason: "the agents have no errorCorrelation, or one so far below 0 that their errors cancel",
        value: (sums) => agents / Math.max(0, 1 + (agents - 1) * this.pairs.mean(sums, pearson)),
      },
      { metric: "sameWrong", reason: "no two agents gave wrong answers together", ...rate(SAME_PAIRS, WRONG_PAIRS) },
      { metric: "disagreement", range: SHARE, ...overPairs(disagreement) },
      { metric: "doubleFault", range: SHARE, ...overPairs(doubleFault) },
      { metric: "yuleQ", manyTasks: true, range: SIGNED, ...overPairs(yule) },
      // Krogh and Vedelsby: the mean forecast's Brier score is the members' mean score less their ambiguity.
      { metric: "memberBrier", ...mean(MEMBER_BRIER, TASKS, [0, 2]) },
      { metric: "ensembleBrier", ...mean(ENSEMBLE_BRIER, TASKS, [0, 2]) },
      {
        metric: "ambiguity",
        range: SHARE,
        value: (sums) => Math.max(0, sums[MEMBER_BRIER] - sums[ENSEMBLE_BRIER]) / sums[TASKS],
      },
      residualEntropy(this.layout, this.fit),
    ];
  }

  finish(findings: readonly Finding[]): Finding[] {
    return [...findings.slice(0, -1), ...residualDiversity(findings[findings.length - 1], this.layout.agents.length)];
  }
}

export const errors: MeasureExtension = {
  kind: "measure",
  name: "errors",
  byDefault: ({ agents }) => agents.length > 1,
  compile: (_, layout): Measure => new Errors(layout),
};
