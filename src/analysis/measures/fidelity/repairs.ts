import type { Terms } from "../../../kernel/term.js";
import type { Intervention, Repair } from "../../../records/intervention.js";
import type { Layout } from "../../../records/layout.js";
import { AGENDA, STAGES, type TaskRecord } from "../../../records/task-record.js";
import { NORMAL_95 } from "../../../stats/interval.js";
import { normalQuantile } from "../../../stats/normal.js";
import { type Finding, type Measure, type Quantity, rate, withheld } from "../measure.js";

export const REPAIR_METRICS: Terms = {
  repairGain: {
    title: "gain from a repair",
    description: "The loss per task that the given single change to the system would save",
  },
  smallestRepair: {
    title: "gain from the smallest repair",
    description: "The loss per task saved by the smallest change that clearly helps and cannot be told from the best",
  },
};

interface NamedRepair {
  readonly repair: Repair;
  readonly name: string;
}

/** From the smallest change to the largest. */
function candidatesOf({ agents, reporters, vetoers, proposers, gates, readsClaims }: Layout): NamedRepair[] {
  const without = (holders: readonly number[]): number[] =>
    [...agents.keys()].filter((agent) => !holders.includes(agent));
  return [
    ...(readsClaims ? without(reporters) : []).map((edge) => ({ repair: { edge }, name: `edge from ${agents[edge]}` })),
    ...(proposers ? without(proposers) : []).map((propose) => ({
      repair: { propose },
      name: `proposals for ${agents[propose]}`,
    })),
    ...without(vetoers).map((veto) => ({ repair: { veto }, name: `veto for ${agents[veto]}` })),
    ...[...new Set([...(proposers ? [AGENDA] : []), ...gates])].map((gate) => ({
      repair: { gate },
      name: `no ${STAGES[gate]} gate`,
    })),
    ...(readsClaims ? [] : [{ repair: { protocol: "evidence" as const }, name: "evidence protocol" }]),
  ];
}

/** The loss that each single change to the system would save. It is over all tasks, since a change admits false claims too. */
export class Repairs implements Measure {
  readonly size: number;
  private readonly candidates: NamedRepair[];
  private readonly asked: Intervention[];
  private readonly gains: Float64Array;

  constructor(private readonly layout: Layout) {
    this.candidates = layout.readings > 0 ? candidatesOf(layout) : [];
    this.asked = this.candidates.map(({ repair }) => ({ repair }));
    this.gains = new Float64Array(this.candidates.length);
    this.size = this.candidates.length + 1;
  }

  interventions(): Intervention[] {
    return this.asked;
  }

  addReplay(position: number, replay: TaskRecord, record: TaskRecord): void {
    this.gains[position] = record.loss - replay.loss;
  }

  add(_: TaskRecord, sums: Float64Array): void {
    for (let k = 0; k < this.gains.length; k++) sums[k] += this.gains[k];
    sums[this.gains.length]++;
  }

  quantities(): Quantity[] {
    const { worstLoss } = this.layout;
    const tasks = this.gains.length;
    return this.candidates.map(({ name }, k) => ({
      metric: "repairGain",
      labels: { repair: name },
      ...rate(k, tasks),
      range: [-worstLoss, worstLoss],
    }));
  }

  /** The smallest change whose gain is above 0 and cannot be told from the best, with Bonferroni's allowance. */
  finish(findings: readonly Finding[]): Finding[] {
    const subject = { metric: "smallestRepair" };
    const widening = normalQuantile(1 - 0.025 / findings.length) / NORMAL_95;
    const sure = findings.filter(
      ({ estimate, lower }) => estimate !== null && lower !== null && estimate > widening * (estimate - lower),
    );
    const best = Math.max(...sure.map(({ lower }) => lower ?? 0));
    const chosen = sure.find(({ upper }) => (upper ?? 0) >= best);
    return [
      ...findings,
      chosen ? { ...chosen, ...subject } : withheld(subject, "no single change surely lowers the loss"),
    ];
  }
}
