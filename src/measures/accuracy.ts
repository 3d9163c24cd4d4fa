import { brierScore } from "../records/loss.js";
import { type Layout, NO_ANSWER, type TaskRecord } from "../records/task-record.js";
import { decay } from "../stats/softmax.js";
import { addForecast, Forecast, forecastQuantities } from "./forecasts.js";
import { type Measure, type MeasureExtension, mean, POSITIVE, type Quantity, rate, SHARE } from "./measure.js";

const TASKS = 0;
const LOSS = 1;
const CONSENSUS = 2;
const COST = 3;
const TIME = 4;
const DECISION = 5;
const MEMBERS = DECISION + Forecast.size;

class Accuracy implements Measure {
  readonly size: number;
  private readonly votes: Int32Array;

  constructor(private readonly layout: Layout) {
    this.size = MEMBERS + layout.agents.length * Forecast.size;
    this.votes = new Int32Array(layout.options);
  }

  add(record: TaskRecord, sums: Float64Array): void {
    const { answer, truth, probabilities } = record;
    sums[TASKS]++;
    sums[LOSS] += record.loss;
    sums[CONSENSUS] += this.largestCamp(record.finalStances);
    sums[COST] += record.cost;
    sums[TIME] += record.decidedAt;
    if (answer !== NO_ANSWER) {
      addForecast(sums, DECISION, +(answer === truth), probabilities[answer], brierScore(probabilities, truth));
    }
    this.addMembers(record, sums);
  }

  private addMembers({ firstStances, firstBeliefs, truth }: TaskRecord, sums: Float64Array): void {
    const options = this.votes.length;
    for (let agent = 0; agent < firstStances.length; agent++) {
      const stance = firstStances[agent];
      if (stance === NO_ANSWER) continue;
      const row = agent * options;
      const top = firstBeliefs[row + stance];
      // A softmax without its buffer: odds against the stance, which is the agent's likeliest option.
      let total = 1;
      let squares = 1;
      let truthOdds = +(stance === truth);
      for (let k = 1; k < options; k++) {
        const option = k - +(k <= stance);
        const odds = decay(top - firstBeliefs[row + option]);
        total += odds;
        squares += odds * odds;
        truthOdds += odds * +(option === truth);
      }
      const confidence = 1 / total;
      const brier = 1 + (squares * confidence - 2 * truthOdds) * confidence;
      addForecast(sums, MEMBERS + agent * Forecast.size, +(stance === truth), confidence, brier);
    }
  }

  private largestCamp(stances: Int32Array): number {
    const { votes } = this;
    for (let agent = 0; agent < stances.length; agent++) if (stances[agent] !== NO_ANSWER) votes[stances[agent]]++;
    let largest = 0;
    for (let option = 0; option < votes.length; option++) {
      largest += (votes[option] - largest) & -+(votes[option] > largest);
      votes[option] = 0;
    }
    return largest;
  }

  quantities(): Quantity[] {
    const { agents, worstLoss } = this.layout;
    const starts = agents.map((_, agent) => MEMBERS + agent * Forecast.size);
    const tasks = (sums: Float64Array): number => sums[TASKS];
    const perAgent = (total: number, sums: Float64Array): number => total / (agents.length * sums[TASKS]);
    const rightAnswers = (sums: Float64Array): number => starts.reduce((sum, at) => sum + sums[at + Forecast.right], 0);
    return [
      { metric: "accuracy", ...rate(DECISION + Forecast.right, TASKS) },
      { metric: "loss", ...mean(LOSS, TASKS, [0, worstLoss]), trials: tasks },
      { metric: "memberAccuracy", range: SHARE, value: (sums) => perAgent(rightAnswers(sums), sums), trials: tasks },
      { metric: "consensus", range: SHARE, value: (sums) => perAgent(sums[CONSENSUS], sums), trials: tasks },
      ...forecastQuantities(DECISION),
      { metric: "cost", ...mean(COST, TASKS, POSITIVE) },
      { metric: "timeToDecide", ...mean(TIME, TASKS, POSITIVE) },
      ...agents.flatMap((agent, k) => [
        { metric: "memberAccuracy", agent, ...rate(starts[k] + Forecast.right, TASKS) },
        ...forecastQuantities(starts[k], agent),
      ]),
    ];
  }
}

export const accuracy: MeasureExtension = {
  kind: "measure",
  name: "accuracy",
  byDefault: () => true,
  compile: (_, layout): Measure => new Accuracy(layout),
};
