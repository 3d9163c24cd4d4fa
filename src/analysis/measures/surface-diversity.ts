import type { Terms } from "../../kernel/term.js";
import type { Layout } from "../../records/layout.js";
import { type TaskRecord, WORDING } from "../../records/task-record.js";
import type { Measure, Quantity } from "./measure.js";
import { AgentRatio, isReading } from "./packs.js";

export const SURFACE_METRICS: Terms = {
  surfaceDiversity: {
    title: "diversity of wording",
    description: "The mean cosine distance between the wordings of two agents' claims, from 0 to 2",
  },
};

/** The mean cosine distance between the wordings of two agents' claims. It certifies nothing. */
export class SurfaceDiversity implements Measure {
  readonly size: number;
  private readonly distance: AgentRatio;
  /** Agent by `WORDING`: the sum of its claims' unit vectors. */
  private readonly directions: Float64Array;
  private readonly overall = new Float64Array(WORDING);
  private readonly counts: Int32Array;

  constructor({ agents }: Layout) {
    this.distance = new AgentRatio(agents, 0);
    this.size = this.distance.end;
    this.directions = new Float64Array(agents.length * WORDING);
    this.counts = new Int32Array(agents.length);
  }

  add({ claims }: TaskRecord, sums: Float64Array): void {
    const { directions, overall, counts } = this;
    const { wording, voiced, author } = claims;
    directions.fill(0);
    overall.fill(0);
    counts.fill(0);
    let total = 0;
    for (let row = 0; row < voiced.length; row++) {
      if (!voiced[row] || !isReading(claims, row)) continue;
      let squares = 0;
      for (let k = 0; k < WORDING; k++) squares += wording[row * WORDING + k] ** 2;
      for (let k = 0; k < WORDING; k++) {
        const part = wording[row * WORDING + k] / Math.sqrt(squares);
        directions[author[row] * WORDING + k] += part;
        overall[k] += part;
      }
      counts[author[row]]++;
      total++;
    }
    for (let agent = 0; agent < counts.length; agent++) {
      const pairs = counts[agent] * (total - counts[agent]);
      let cosines = 0;
      for (let k = 0; k < WORDING; k++) {
        const own = directions[agent * WORDING + k];
        cosines += own * (overall[k] - own);
      }
      if (pairs > 0) this.distance.add(sums, agent, pairs - cosines, pairs);
    }
  }

  quantities(): Quantity[] {
    const reason = "it needs claims from two agents in one task";
    return this.distance.quantities({ metric: "surfaceDiversity", range: [0, 2], reason });
  }
}
