import type { Layout } from "../../records/layout.js";
import type { ClaimRecord, TaskRecord } from "../../records/task-record.js";
import { type Quantity, rate, SHARE } from "./measure.js";

/** Whether a row holds an origin from its author's pack: neither a planted twin nor a blank. */
export function isReading({ twin, source }: ClaimRecord, row: number): boolean {
  return twin[row] < 0 && source[row] !== -1;
}

/**
 * What a claim counts for net of chance: 1 if it is sound, and if it is false, minus the odds that a guess is sound. So
 * guesses average 0. A false claim that names the truth excludes it, and a guessed exclusion is sound H − 1 times in H.
 */
export function netOfChance({ claims, truth }: TaskRecord, row: number, layout: Layout): number {
  if (claims.sound[row]) return 1;
  const options = layout.guess ? 1 / layout.guess : layout.options;
  return claims.option[row] === truth ? 1 - options : 1 / (1 - options);
}

/** A ratio of sums for each agent, and pooled over them all. */
export class AgentRatio {
  readonly end: number;

  constructor(
    private readonly agents: readonly string[],
    private readonly from: number,
  ) {
    this.end = from + 2 * agents.length;
  }

  add(sums: Float64Array, agent: number, amount: number, total: number): void {
    sums[this.from + 2 * agent] += amount;
    sums[this.from + 2 * agent + 1] += total;
  }

  /** The pooled ratio, times `scale`, and then each agent's. */
  quantities(about: Omit<Quantity, "value">, scale = 1): Quantity[] {
    const [pooled, ...own] = this.rates(about.metric);
    return [
      { ...about, value: (sums) => scale * pooled.value(sums) },
      ...own.map(({ agent, value }) => ({ ...about, agent, value })),
    ];
  }

  /** The same as shares, whose totals count trials. */
  rates(metric: string): Quantity[] {
    const { agents, from } = this;
    const pooled = (sums: Float64Array, part: number): number =>
      agents.reduce((sum, _, k) => sum + sums[from + 2 * k + part], 0);
    return [
      { metric, range: SHARE, value: (sums) => pooled(sums, 0) / pooled(sums, 1), trials: (sums) => pooled(sums, 1) },
      ...agents.map((agent, k) => ({ metric, agent, ...rate(from + 2 * k, from + 2 * k + 1) })),
    ];
  }
}
