import type { Terms } from "../../kernel/term.js";
import type { Intervention } from "../../records/intervention.js";
import type { Layout } from "../../records/layout.js";
import type { TaskRecord } from "../../records/task-record.js";
import { ANY, type Measure, POSITIVE, type Quantity } from "./measure.js";
import { AgentRatio, isReading, netOfChance } from "./packs.js";
import type { Replayed } from "./replayed.js";

export const PACK_REPLAY_METRICS: Terms = {
  maskingEffect: {
    title: "effect of removing evidence",
    description: "How much the group's loss rises when a task is replayed without one agent's evidence",
  },
  soundDivergence: {
    title: "number of new true claims",
    description:
      "B⁺: true claims per task, net of chance, that one agent alone holds and that a group sharing one agent's evidence would not state",
  },
  falseDivergence: {
    title: "number of new false claims",
    description:
      "B⁻: false claims per task that one agent alone holds and that a group sharing one agent's evidence would not state",
  },
};

/**
 * Two replays of a task for each pack, at the same budget: with that pack blank, and with every agent reading it.
 * The second is the self-consistency baseline. B⁺ and B⁻ average over the packs, so the agents' order plays no part.
 * B⁺ is net of chance, since a reading that is sound by luck is correct without being relevant.
 */
export class PackReplays implements Measure {
  readonly size: number;
  private readonly masking: AgentRatio;
  private readonly sound: AgentRatio;
  private readonly unsound: AgentRatio;
  /** The agents who have a pack. */
  private owners: number[] = [];
  private replays?: Intervention[];
  /** Per agent: the task's loss with its pack blank, less the loss as run. */
  private readonly harm: Float64Array;
  /** Per row: how many of the baselines voice its origin. */
  private readonly matched: Int32Array;
  private readonly voiced = new Set<number>();
  /** Whether it plays the first kind of replay, and the second. */
  private readonly blanks: boolean;
  private readonly baselines: boolean;

  constructor(
    private readonly layout: Layout,
    replayed?: readonly Replayed[],
  ) {
    this.blanks = replayed?.includes("maskingEffect") ?? true;
    this.baselines = replayed?.includes("soundDivergence") ?? true;
    this.masking = new AgentRatio(layout.agents, 0);
    this.sound = new AgentRatio(layout.agents, this.masking.end);
    this.unsound = new AgentRatio(layout.agents, this.sound.end);
    this.size = this.unsound.end;
    this.harm = new Float64Array(layout.agents.length);
    this.matched = new Int32Array(layout.readings);
  }

  interventions({ claims }: TaskRecord): readonly Intervention[] {
    if (this.replays === undefined) {
      const { agents } = this.layout;
      this.owners = [...new Set(claims.author.filter((_, row) => claims.twin[row] < 0))];
      this.replays = this.owners.flatMap((owner) => [
        ...(this.blanks ? [{ packs: agents.map((_, agent) => (agent === owner ? -1 : agent)) }] : []),
        ...(this.baselines ? [{ packs: agents.map(() => owner) }] : []),
      ]);
    }
    return this.replays;
  }

  addReplay(position: number, replay: TaskRecord, record: TaskRecord): void {
    const { matched, voiced } = this;
    const perOwner = +this.blanks + +this.baselines;
    if (this.blanks && position % perOwner === 0) {
      this.harm[this.owners[position / perOwner]] = replay.loss - record.loss;
      return;
    }
    voiced.clear();
    for (let row = 0; row < matched.length; row++) {
      if (replay.claims.voiced[row] && isReading(replay.claims, row)) voiced.add(replay.claims.source[row]);
    }
    for (let row = 0; row < matched.length; row++) matched[row] += +voiced.has(record.claims.source[row]);
  }

  add(record: TaskRecord, sums: Float64Array): void {
    const { claims } = record;
    const { harm, matched, sound, unsound } = this;
    for (let agent = 0; agent < harm.length; agent++) {
      this.masking.add(sums, agent, harm[agent], 1);
      sound.add(sums, agent, 0, 1);
      unsound.add(sums, agent, 0, 1);
    }
    for (let row = 0; row < matched.length; row++) {
      if (!claims.voiced[row] || !claims.unique[row] || !isReading(claims, row)) continue;
      const lacking = 1 - matched[row] / this.owners.length;
      sound.add(sums, claims.author[row], lacking * netOfChance(record, row, this.layout), 0);
      if (!claims.sound[row]) unsound.add(sums, claims.author[row], lacking, 0);
    }
    matched.fill(0);
  }

  quantities(): Quantity[] {
    const agents = this.layout.agents.length;
    const harms = this.masking.quantities({ metric: "maskingEffect", range: ANY });
    const divergences = [
      ...this.sound.quantities({ metric: "soundDivergence", range: ANY }, agents),
      ...this.unsound.quantities({ metric: "falseDivergence", range: POSITIVE }, agents),
    ];
    return [...(this.blanks ? harms : []), ...(this.baselines ? divergences : [])];
  }
}
