import type { Terms } from "../../kernel/term.js";
import type { Layout } from "../../records/layout.js";
import type { TaskRecord } from "../../records/task-record.js";
import { posteriorEntropy } from "../../stats/posterior-entropy.js";
import { type Measure, POSITIVE, type Quantity } from "./measure.js";
import { AgentRatio, isReading } from "./packs.js";

export const EXACT_GAIN_METRICS: Terms = {
  evidenceGainExact: {
    title: "exact information gain",
    description:
      "U: what an agent's evidence tells of the truth beyond all the others' evidence, in bits, from its true reliability",
  },
};

/** U_i by enumeration, given who holds which origin in each task. An oracle: it takes the readings' weights as true. */
export class ExactGain implements Measure {
  readonly size: number;
  private readonly gain: AgentRatio;
  private readonly entropies = new Map<string, number>();

  constructor(private readonly layout: Layout) {
    this.gain = new AgentRatio(layout.agents, 0);
    this.size = this.gain.end;
  }

  add({ claims }: TaskRecord, sums: Float64Array): void {
    const { agents, readings } = this.layout;
    const rows: number[] = [];
    for (let row = 0; row < readings; row++) if (isReading(claims, row) && claims.origin[row] === row) rows.push(row);
    const weights = [...new Set(rows.map((row) => claims.weight[row]))];
    const all = weights.map(() => 0);
    for (const row of rows) all[weights.indexOf(claims.weight[row])]++;
    const others = agents.map(() => [...all]);
    for (const row of rows) others[claims.author[row]][weights.indexOf(claims.weight[row])] -= claims.unique[row];

    const name = weights.join();
    const entropy = (counts: number[]): number => {
      const key = `${name} ${counts}`;
      const known = this.entropies.get(key);
      const value = known ?? posteriorEntropy(weights, counts, this.layout.options);
      if (known === undefined && !Number.isNaN(value)) this.entropies.set(key, value);
      return value;
    };
    const withAll = entropy(all);
    // One task beyond reach leaves NaN in the sums, and so no value: the others alone would be a biased sample.
    for (let agent = 0; agent < agents.length; agent++) {
      this.gain.add(sums, agent, Number.isNaN(withAll) ? withAll : entropy(others[agent]) - withAll, 1);
    }
  }

  quantities(): Quantity[] {
    const reason = "the readings have too many outcomes to enumerate";
    return this.gain.quantities({ metric: "evidenceGainExact", labels: { oracle: true }, range: POSITIVE, reason });
  }
}
