import type { Terms } from "../../kernel/term.js";
import { AskedList } from "../../records/asked.js";
import type { Layout } from "../../records/layout.js";
import { brierScore } from "../../records/loss.js";
import { NO_ANSWER, type TaskRecord } from "../../records/task-record.js";
import { combine } from "./combine.js";
import { addForecast, FORECAST_METRICS, Forecast, forecastQuantities } from "./forecasts.js";
import { type Measure, type MeasureExtension, mean, offsets, POSITIVE, type Quantity, rate, SHARE } from "./measure.js";
import { MemberAccuracy, NEVER_ASKED } from "./member-accuracy.js";
import { TURN_METRICS, Turns } from "./turns.js";

const ACCURACY_METRICS: Terms = {
  accuracy: { title: "group accuracy", description: "The share of tasks on which the group's answer is right" },
  loss: { title: "group loss", description: "The mean loss of the group's decision on a task; lower is better" },
  memberAccuracy: {
    title: "members' accuracy",
    description: "The share of agents' first answers that are right, before any discussion",
  },
  finalMemberAccuracy: {
    title: "members' final accuracy",
    description: "The share of agents' last answers that are right, after any discussion",
  },
  consensus: { title: "consensus", description: "The mean share of agents who end on the most common answer" },
  cost: {
    title: "cost per task",
    description: "The mean cost of a task, at the scenario's prices; by default, the number of model calls",
  },
  timeToDecide: {
    title: "time to decide",
    description: "The mean time from the start of a task to its decision, in the scenario's unit of time",
  },
};

const [TASKS, LOSS, CONSENSUS, COST, TIME, FINALLY_RIGHT, DECISION] = offsets();
const MEMBERS = DECISION + Forecast.size;

/** How a simulated group did: its decision, its members, and what the decision cost. */
class Accuracy implements Measure {
  readonly size: number;
  private readonly members: MemberAccuracy;
  private readonly panel: AskedList | undefined;

  constructor(private readonly layout: Layout) {
    this.members = new MemberAccuracy(layout.agents, MEMBERS, layout.panel ? undefined : TASKS);
    this.panel = layout.panel && new AskedList(layout.agents.length);
    this.size = MEMBERS + this.members.size;
  }

  add(record: TaskRecord, sums: Float64Array): void {
    const { answer, truth, probabilities, firstStances } = record;
    const { panel } = this;
    if (panel === undefined) {
      this.members.addAll(firstStances, truth, sums);
      sums[CONSENSUS] += record.finalVotes.most;
    } else {
      const asked = panel.read(record.asked);
      this.members.addSome(asked, panel.pick(firstStances), truth, sums);
      // Panels can differ in size, so each task adds its own share, as an item of a log does.
      sums[CONSENSUS] += record.finalVotes.most / Math.max(1, asked.length);
    }
    sums[TASKS]++;
    sums[LOSS] += record.loss;
    sums[FINALLY_RIGHT] += record.finalVotes.of(truth);
    sums[COST] += record.cost;
    sums[TIME] += record.decidedAt;
    if (answer !== NO_ANSWER) {
      addForecast(sums, DECISION, +(answer === truth), probabilities[answer], brierScore(probabilities, truth));
    }
  }

  quantities(): Quantity[] {
    const { panel, worstLoss } = this.layout;
    const trials = (sums: Float64Array): number => sums[TASKS];
    const perAgent = (total: number, sums: Float64Array): number => total / this.members.asked(sums);
    const consensus = (sums: Float64Array): number =>
      panel ? sums[CONSENSUS] / sums[TASKS] : perAgent(sums[CONSENSUS], sums);
    return [
      { metric: "accuracy", ...rate(DECISION + Forecast.right, TASKS) },
      { metric: "loss", ...mean(LOSS, TASKS, [0, worstLoss]), trials },
      { metric: "memberAccuracy", range: SHARE, value: (sums) => perAgent(this.members.total(sums), sums), trials },
      { metric: "finalMemberAccuracy", range: SHARE, value: (sums) => perAgent(sums[FINALLY_RIGHT], sums), trials },
      { metric: "consensus", range: SHARE, value: consensus, trials },
      ...forecastQuantities(DECISION),
      { metric: "cost", ...mean(COST, TASKS, POSITIVE) },
      { metric: "timeToDecide", ...mean(TIME, TASKS, POSITIVE) },
      ...this.members.quantities("memberAccuracy", panel && NEVER_ASKED),
    ];
  }
}

export const accuracy: MeasureExtension = {
  kind: "measure",
  name: "accuracy",
  description: "The decision's accuracy, loss, calibration, cost and time; the members' accuracy and consensus",
  metrics: { ...ACCURACY_METRICS, ...FORECAST_METRICS, ...TURN_METRICS },
  allowsPanel: true,
  byDefault: () => true,
  compile: (_, layout): Measure => {
    // A task without discussion has two turns: the first answers and the report.
    return layout.turns > 2 ? combine([new Accuracy(layout), new Turns(layout)]) : new Accuracy(layout);
  },
};
