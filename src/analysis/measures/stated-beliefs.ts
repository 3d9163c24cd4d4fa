import type { FirstBeliefs } from "../../records/first-answers.js";
import type { Layout } from "../../records/layout.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { relativeOdds } from "../../stats/softmax.js";

/** The probabilities that the agents state with their first answers. One who gives no answer holds all options equal. */
export class StatedBeliefs {
  /** Per agent: the probability of its own answer, if it gave one. */
  confidences = new Float64Array(0);
  /** Per agent: its Brier score. */
  briers = new Float64Array(0);
  /** Per option: the agents' mean probability. */
  readonly ensemble: Float64Array;
  private readonly odds: Float64Array;
  /** What they were last worked out from. */
  private logOdds = new Float64Array(0);
  private stances = new Int32Array(0);
  private truth = -1;

  constructor(options: number) {
    this.ensemble = new Float64Array(options);
    this.odds = new Float64Array(options);
  }

  /** Records reuse their buffers, so only its values can tell that a task is the one that another measure just read. */
  read(record: FirstBeliefs): this {
    if (!this.holds(record)) this.workOut(record);
    return this;
  }

  private holds({ firstBeliefs, firstStances, truth }: FirstBeliefs): boolean {
    const { logOdds, stances } = this;
    if (firstStances.length !== stances.length) return false;
    for (let at = 0; at < logOdds.length; at++) if (firstBeliefs[at] !== logOdds[at]) return false;
    for (let agent = 0; agent < stances.length; agent++) if (firstStances[agent] !== stances[agent]) return false;
    return truth === this.truth;
  }

  private workOut({ firstBeliefs, firstStances, truth }: FirstBeliefs): void {
    if (firstStances.length !== this.stances.length) this.resize(firstStances.length);
    const { confidences, briers, ensemble, odds, stances } = this;
    const options = odds.length | 0;
    const share = 1 / stances.length;
    this.logOdds.set(firstBeliefs);
    this.truth = truth;
    for (let option = 0; option < options; option++) ensemble[option] = 0;
    for (let agent = 0; agent < stances.length; agent++) {
      const stance = firstStances[agent];
      stances[agent] = stance;
      let total = options;
      if (stance === NO_ANSWER) odds.fill(1);
      else {
        total = relativeOdds(firstBeliefs, agent * options, stance, odds);
        confidences[agent] = odds[stance] / total;
      }
      let brier = 1 - 2 * (odds[truth] / total);
      for (let option = 0; option < options; option++) {
        const probability = odds[option] / total;
        brier += probability * probability;
        ensemble[option] += share * probability;
      }
      briers[agent] = brier;
    }
  }

  /** The items of a log need not have as many answers each. */
  private resize(agents: number): void {
    this.confidences = new Float64Array(agents);
    this.briers = new Float64Array(agents);
    this.logOdds = new Float64Array(agents * this.odds.length);
    this.stances = new Int32Array(agents);
  }
}

const shared = new WeakMap<Layout, StatedBeliefs>();

/** A softmax for every agent costs as much as a simple task, so the measures of one layout share theirs. */
export function statedBeliefsOf(layout: Layout): StatedBeliefs {
  const stated = shared.get(layout) ?? new StatedBeliefs(layout.options);
  shared.set(layout, stated);
  return stated;
}
