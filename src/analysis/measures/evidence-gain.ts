import type { Terms } from "../../kernel/term.js";
import type { Layout } from "../../records/layout.js";
import { brierScore } from "../../records/loss.js";
import type { TaskRecord } from "../../records/task-record.js";
import { softmax } from "../../stats/softmax.js";
import { ANY, type Measure, type Quantity } from "./measure.js";
import { AgentRatio, isReading } from "./packs.js";

export const EVIDENCE_GAIN_METRICS: Terms = {
  evidenceGain: {
    title: "information gain",
    description:
      "U: what an agent's evidence tells of the truth beyond all the others' evidence, in bits, as a classifier estimates it",
  },
  evidenceGainNull: {
    title: "information gain by chance",
    description:
      "The information gain when the agent's evidence is taken from another task, in bits; a control that should be near 0",
  },
  logLossGain: {
    title: "log-loss gain",
    description: "How much an agent's evidence lowers a classifier's log loss, given all the others' evidence, in nats",
  },
  brierGain: {
    title: "Brier gain",
    description: "How much an agent's evidence lowers a classifier's Brier score, given all the others' evidence",
  },
};

/** The classifier learns within a batch: one round of a replicate, cut short where it would outgrow memory. */
const FEWEST_TASKS = 20;
const MOST_READINGS = 5e5;

/** All that the classifier sees of a task: its distinct origins, by first holder. */
interface Example {
  readonly truth: number;
  /** Per agent: the options named by the origins that it alone holds. */
  readonly own: number[][];
  /** Per agent: those named by the origins that it is the first of several to hold. */
  readonly shared: number[][];
}

/** Naive Bayes: learns how often one source's readings name the truth, and so what a reading weighs. */
class ReadingWeight {
  private right = 0;
  private seen = 0;

  constructor(private readonly options: number) {}

  learn(named: readonly number[], truth: number, times: number): void {
    for (const option of named) this.right += times * +(option === truth);
    this.seen += times * named.length;
  }

  /** The estimated log-likelihood ratio of a reading. A prior of one reading, right at the chance rate, keeps it finite. */
  weight(): number {
    const chance = 1 / this.options;
    return Math.log(((this.right + chance) * (this.options - 1)) / (this.seen - this.right + 1 - chance));
  }
}

/**
 * U_i = I(Y; E_i | E_−i): how much worse a classifier predicts the truth without agent i's pack.
 * Each task is predicted from the other tasks of its batch. Having few to learn from raises that loss by as much, to
 * first order, as having seen the task would lower it, so the task is scored both ways and the two are averaged.
 */
export class EvidenceGain implements Measure {
  readonly size: number;
  private readonly logGain: AgentRatio;
  private readonly nullGain: AgentRatio;
  private readonly brierGain: AgentRatio;
  private readonly logOdds: Float64Array;
  private readonly changed: Float64Array;
  private readonly forecast: Float64Array;
  private batch: Example[] = [];

  constructor(private readonly layout: Layout) {
    this.logGain = new AgentRatio(layout.agents, 0);
    this.nullGain = new AgentRatio(layout.agents, this.logGain.end);
    this.brierGain = new AgentRatio(layout.agents, this.nullGain.end);
    this.size = this.brierGain.end;
    this.logOdds = new Float64Array(layout.options);
    this.changed = new Float64Array(layout.options);
    this.forecast = new Float64Array(layout.options);
  }

  add({ claims, truth }: TaskRecord, sums: Float64Array): void {
    const { agents, readings } = this.layout;
    const example: Example = { truth, own: agents.map(() => []), shared: agents.map(() => []) };
    for (let row = 0; row < readings; row++) {
      if (!isReading(claims, row) || claims.origin[row] !== row) continue;
      (claims.unique[row] ? example.own : example.shared)[claims.author[row]].push(claims.option[row]);
    }
    const held = this.batch.push(example);
    if (held >= 5 * FEWEST_TASKS && held * (readings + 4 * agents.length) >= MOST_READINGS) this.flush(sums);
  }

  flush(sums: Float64Array): void {
    const { batch } = this;
    this.batch = [];
    if (batch.length < FEWEST_TASKS) return;
    const { agents, options } = this.layout;
    const sources = agents.map(() => new ReadingWeight(options));
    const permuted = agents.map(() => new ReadingWeight(options));
    // Tasks come in random order, so handing each the next one's pack is a random permutation with no fixed point.
    const next = (task: number): Example => batch[(task + 1) % batch.length];
    const learn = (task: number, times: number): void => {
      const { own, shared, truth } = batch[task];
      for (let agent = 0; agent < agents.length; agent++) {
        sources[agent].learn(own[agent], truth, times);
        sources[agent].learn(shared[agent], truth, times);
        permuted[agent].learn(next(task).own[agent], truth, times);
      }
    };
    for (let task = 0; task < batch.length; task++) learn(task, 1);
    for (let task = 0; task < batch.length; task++) {
      learn(task, -1);
      this.score(batch[task], sources, next(task), permuted, sums);
      learn(task, 1);
      this.score(batch[task], sources, next(task), permuted, sums);
    }
  }

  private score(
    example: Example,
    sources: ReadingWeight[],
    other: Example,
    permuted: ReadingWeight[],
    sums: Float64Array,
  ): void {
    const { logOdds, changed } = this;
    const { own, shared, truth } = example;
    const weights = sources.map((source) => source.weight());
    logOdds.fill(0);
    weights.forEach((weight, agent) => {
      for (const option of own[agent]) logOdds[option] += weight;
      for (const option of shared[agent]) logOdds[option] += weight;
    });
    const withAll = this.losses(logOdds, truth);
    weights.forEach((weight, agent) => {
      changed.set(logOdds);
      for (const option of own[agent]) changed[option] -= weight;
      const without = this.losses(changed, truth);
      const idleWeight = permuted[agent].weight();
      for (const option of other.own[agent]) changed[option] += idleWeight;
      this.logGain.add(sums, agent, (without.log - withAll.log) / Math.LN2, 1);
      this.nullGain.add(sums, agent, (without.log - this.losses(changed, truth).log) / Math.LN2, 1);
      this.brierGain.add(sums, agent, without.brier - withAll.brier, 1);
    });
  }

  private losses(logOdds: Float64Array, truth: number): { log: number; brier: number } {
    const { forecast } = this;
    softmax(logOdds, 0, forecast);
    // The log loss is computed from the leading option's probability, since the truth's own may round to 0.
    let leader = 0;
    for (let option = 1; option < logOdds.length; option++) if (logOdds[option] > logOdds[leader]) leader = option;
    return { log: logOdds[leader] - logOdds[truth] - Math.log(forecast[leader]), brier: brierScore(forecast, truth) };
  }

  quantities(): Quantity[] {
    const reason = `its classifier needs ${FEWEST_TASKS} tasks a round, or in each block of a lone replicate`;
    const bits = this.logGain.quantities({ metric: "evidenceGain", range: ANY, reason });
    return [
      ...bits,
      ...this.nullGain.quantities({ metric: "evidenceGainNull", range: ANY, reason }),
      ...bits.map(
        (gain): Quantity => ({ ...gain, metric: "logLossGain", value: (sums) => gain.value(sums) * Math.LN2 }),
      ),
      ...this.brierGain.quantities({ metric: "brierGain", range: ANY, reason }),
    ];
  }
}
