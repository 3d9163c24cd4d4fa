import { type Quantity, rate } from "./measure.js";

/** Why an agent of a run with a panel can have no accuracy. */
export const NEVER_ASKED = "it was never asked";

/** How often each agent was right: at any one turn, in a run or in a log. */
export class MemberAccuracy {
  readonly size: number;

  /**
   * Its sums start at `from`, with each agent's right answers. If every agent meets every task, `tasks` is the position
   * of the sum that counts them. Otherwise each agent's own count follows.
   */
  constructor(
    private readonly agents: readonly string[],
    private readonly from: number,
    private readonly tasks?: number,
  ) {
    this.size = agents.length * (tasks === undefined ? 2 : 1);
  }

  /** Adds a stance from every agent. It takes four a step, since V8 checks both arrays anew at every step. */
  addAll(stances: Int32Array, truth: number, sums: Float64Array): void {
    const agents = stances.length | 0;
    let agent = 0;
    let at = this.from;
    for (; agent < agents - 3; agent += 4, at += 4) {
      sums[at] += +(stances[agent] === truth);
      sums[at + 1] += +(stances[agent + 1] === truth);
      sums[at + 2] += +(stances[agent + 2] === truth);
      sums[at + 3] += +(stances[agent + 3] === truth);
    }
    for (; agent < agents; agent++, at++) sums[at] += +(stances[agent] === truth);
  }

  /** Adds a stance from each of the agents who were `asked`. */
  addSome(asked: Int32Array, stances: Int32Array, truth: number, sums: Float64Array): void {
    for (let k = 0; k < asked.length; k++) {
      sums[this.from + asked[k]] += +(stances[k] === truth);
      sums[this.from + this.agents.length + asked[k]]++;
    }
  }

  /** How often an agent was asked, over all agents together. */
  asked(sums: Float64Array): number {
    const { agents, from, tasks } = this;
    if (tasks !== undefined) return agents.length * sums[tasks];
    return agents.reduce((sum, _, k) => sum + sums[from + agents.length + k], 0);
  }

  /** The right answers of all agents together. */
  total(sums: Float64Array): number {
    return this.agents.reduce((sum, _, k) => sum + sums[this.from + k], 0);
  }

  /** One quantity for each agent. */
  quantities(metric: string, reason?: string): Quantity[] {
    const { agents, from, tasks } = this;
    return agents.map((agent, k) => ({ metric, agent, reason, ...rate(from + k, tasks ?? from + agents.length + k) }));
  }
}
