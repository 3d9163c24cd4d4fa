import type { Terms } from "../../kernel/term.js";
import type { Layout } from "../../records/layout.js";
import type { TaskRecord } from "../../records/task-record.js";
import { type Measure, type Quantity, SHARE } from "./measure.js";
import { AgentRatio, isReading } from "./packs.js";

export const LINEAGE_METRICS: Terms = {
  lineageDuplication: {
    title: "share of evidence duplicated",
    description: "The share of an agent's pieces of evidence whose source another agent also holds",
  },
  sourceOverlap: {
    title: "overlap of sources",
    description: "The sources that two agents both hold, as a share of those that either holds (Jaccard)",
  },
};

const TASKS = 0;

/** How far the agents' packs hold the same origins, voiced or not. */
export class Lineage implements Measure {
  readonly size: number;
  private readonly duplication: AgentRatio;
  private readonly overlap: AgentRatio;
  /** Per origin: how many packs hold it. */
  private readonly holders: Int32Array;
  /** Per agent: how many origins it holds. */
  private readonly held: Int32Array;

  constructor({ agents, readings }: Layout) {
    this.duplication = new AgentRatio(agents, TASKS + 1);
    this.overlap = new AgentRatio(agents, this.duplication.end);
    this.size = this.overlap.end;
    this.holders = new Int32Array(readings);
    this.held = new Int32Array(agents.length);
  }

  add({ claims }: TaskRecord, sums: Float64Array): void {
    const { holders, held } = this;
    const { origin, author } = claims;
    sums[TASKS]++;
    holders.fill(0);
    held.fill(0);
    let readings = 0;
    let packs = 0;
    for (let row = 0; row < holders.length; row++) {
      if (!isReading(claims, row)) continue;
      holders[origin[row]]++;
      packs += +(held[author[row]]++ === 0);
      readings++;
    }
    for (let row = 0; row < holders.length; row++) {
      if (!isReading(claims, row)) continue;
      const others = holders[origin[row]] - 1;
      this.duplication.add(sums, author[row], +(others > 0), 1);
      this.overlap.add(sums, author[row], others, -others);
    }
    // |A ∪ B| = |A| + |B| − |A ∩ B|, summed over the other packs B. The last term went in above.
    for (let agent = 0; agent < held.length; agent++) {
      if (held[agent] > 0) this.overlap.add(sums, agent, 0, (packs - 2) * held[agent] + readings);
    }
  }

  quantities(): Quantity[] {
    const share = { range: SHARE, trials: (sums: Float64Array): number => sums[TASKS] };
    return [
      ...this.duplication.quantities({ metric: "lineageDuplication", ...share, reason: "the agent has no readings" }),
      ...this.overlap.quantities({ metric: "sourceOverlap", ...share, reason: "it needs a pack, and another agent's" }),
    ];
  }
}
