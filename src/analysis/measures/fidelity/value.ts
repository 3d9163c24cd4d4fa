import { groupBy } from "../../../kernel/groups.js";
import type { Terms } from "../../../kernel/term.js";
import type { Intervention } from "../../../records/intervention.js";
import type { Layout } from "../../../records/layout.js";
import { AGGREGATION, STAGES, type TaskRecord } from "../../../records/task-record.js";
import { ANY, type Finding, type Measure, offsets, POSITIVE, type Quantity, rate, SIGNED } from "../measure.js";
import type { Replayed } from "../replayed.js";
import { ARMS_BEHIND, Arm, armCount, armsFor, uniqueSoundClaims } from "./arms.js";
import { conclude, Hidden } from "./conclusions.js";

export const VALUE_METRICS: Terms = {
  efficacy: {
    title: "realised value of claims",
    description:
      "η: the loss that the group saves through the true claims that one agent alone holds, against a replay without them. It is over the tasks where the agent has such claims",
  },
  realisableValue: {
    title: "realisable value of claims",
    description:
      "V*: the loss that the true claims that one agent alone holds would save if handed to the decision past all gates. It is over the tasks where the agent has such claims",
  },
  fidelityGap: {
    title: "fidelity gap",
    description:
      "Γ⁺ = max(0, V* − η): the loss that an agent's own true claims could have saved, and did not. It is over the tasks where the agent has such claims",
  },
  fidelity: {
    title: "fidelity",
    description:
      "φ = η/V*: the share of the value of an agent's own true claims that the group realises. It is over the tasks where the agent has such claims",
  },
  taskwiseGap: {
    title: "task-by-task fidelity gap",
    description: "The mean over tasks of the positive part of V* − η, realisable less realised value; noise raises it",
  },
  interactionGain: {
    title: "gain from interaction",
    description:
      "The mean over tasks of the amount by which realised value η exceeds realisable value V*; noise raises it",
  },
  budgetAdded: {
    title: "share with extra claims read",
    description:
      "The share of replays in which handing claims past the gates made the decision read more claims in all",
  },
  gateLoss: {
    title: "value lost at the gate",
    description:
      "δ: the loss saved when this one gate passes all of an agent's own true claims that reach it. It is over the tasks where the agent has such claims",
  },
  stageLoss: {
    title: "value lost at the stage",
    description:
      "The loss saved by restoring an agent's own true claims after this stage, less that saved by doing so a stage earlier. It is over the tasks where the agent has such claims",
  },
  unexplainedLoss: {
    title: "value lost at no single gate",
    description: "ε = Γ⁺ − Σδ: the part of the fidelity gap that no one gate accounts for",
  },
  channelDiscount: {
    title: "value gained by channel",
    description: "How much more loss an agent's own true claims would save if they came through the given channel",
  },
  channelAdoption: {
    title: "uptake gained by channel",
    description:
      "The change in the share of an agent's own true claims that the decision reads, if they come through the given channel",
  },
};

// Each agent has its own range of the sums: these, then a loss per arm, then a change in adoption per channel.
const [TASKS, SHORTFALL, SURPLUS, BUDGET_ADDED, LOSSES] = offsets();

type Sum = (sums: Float64Array) => number;

/** What an agent's unique true claims are worth, what the group gets of that, and where the rest goes. */
export class ClaimValue implements Measure {
  readonly size: number;
  private readonly arms: number;
  private readonly stride: number;
  /** This task's values, laid out as the sums are. */
  private readonly current: Float64Array;
  private sets: number[][] = [];
  private asked: { agent: number; arm: number }[] = [];
  /** Per arm: whether it is played. */
  private readonly played: readonly boolean[];

  constructor(
    private readonly layout: Layout,
    private readonly replayed?: readonly Replayed[],
  ) {
    this.arms = armCount(layout);
    const behind = replayed?.flatMap((metric) => ARMS_BEHIND[metric] ?? []);
    this.played = Array.from({ length: this.arms }, (_, arm) => behind?.includes(arm) ?? true);
    this.stride = LOSSES + this.arms + layout.channels.length;
    // The last range pools all the agents.
    this.size = (layout.agents.length + 1) * this.stride;
    this.current = new Float64Array(this.size);
  }

  interventions(record: TaskRecord): Intervention[] {
    const wanted: Intervention[] = [];
    this.sets = uniqueSoundClaims(record, this.layout.agents.length);
    this.asked = [];
    this.sets.forEach((claims, agent) => {
      if (claims.length === 0) return;
      const first = agent * this.stride + LOSSES;
      this.current.fill(record.loss, first, first + this.arms);
      for (const [arm, intervention] of armsFor(agent, claims, record, this.layout)) {
        if (!this.played[arm]) continue;
        this.asked.push({ agent, arm });
        wanted.push(intervention);
      }
    });
    return wanted;
  }

  addReplay(position: number, replay: TaskRecord, record: TaskRecord): void {
    const { current } = this;
    const { agent, arm } = this.asked[position];
    const start = agent * this.stride;
    current[start + LOSSES + arm] = replay.loss;
    if (arm === Arm.masked) current[start + LOSSES + Arm.maskedForValue] = replay.loss;
    if (arm === Arm.delivered) current[start + BUDGET_ADDED] = +replay.budgetAdded;
    const channel = (arm - Arm.relabelled(0)) / 2;
    if (channel < 0 || !Number.isInteger(channel)) return;
    const claims = this.sets[agent];
    const gained = claims.reduce((sum, claim) => sum + replay.claims.read[claim] - record.claims.read[claim], 0);
    current[start + LOSSES + this.arms + channel] = gained / claims.length;
  }

  add(_: TaskRecord, sums: Float64Array): void {
    const { current, stride } = this;
    this.sets.forEach((claims, agent) => {
      if (claims.length === 0) return;
      const start = agent * stride;
      const loss = (arm: number): number => current[start + LOSSES + arm];
      const gap = loss(Arm.maskedForValue) - loss(Arm.delivered) - (loss(Arm.masked) - loss(Arm.asRun));
      current[start + TASKS] = 1;
      current[start + SHORTFALL] = Math.max(0, gap);
      current[start + SURPLUS] = Math.max(0, -gap);
      for (let k = 0; k < stride; k++) {
        sums[start + k] += current[start + k];
        sums[this.size - stride + k] += current[start + k];
      }
    });
  }

  quantities(): Quantity[] {
    const { agents } = this.layout;
    const given = ({ metric }: Quantity): boolean => this.replayed?.some((own) => own === metric) ?? true;
    return [agents.length, ...agents.keys()].flatMap((agent) =>
      this.quantitiesAt(agent * this.stride)
        .filter(given)
        .map((quantity) => ({
          reason: "no unique true claim was voiced",
          trials: (sums: Float64Array) => sums[agent * this.stride + TASKS],
          ...quantity,
          agent: agents[agent],
        })),
    );
  }

  finish(findings: readonly Finding[]): Finding[] {
    return groupBy(findings, ({ agent }) => agent).flatMap(conclude);
  }

  private quantitiesAt(start: number): Quantity[] {
    const { worstLoss, readsClaims, channels } = this.layout;
    const mean =
      (at: number): Sum =>
      (sums) =>
        sums[start + at] / sums[start + TASKS];
    const minus =
      (first: Sum, second: Sum): Sum =>
      (sums) =>
        first(sums) - second(sums);
    const saved = (from: number, to: number): Sum => minus(mean(LOSSES + from), mean(LOSSES + to));
    const signed = (metric: string, value: Sum): Quantity => ({
      metric,
      value,
      range: [-4 * worstLoss, 4 * worstLoss],
    });

    const efficacy = saved(Arm.masked, Arm.asRun);
    const value = saved(Arm.maskedForValue, Arm.delivered);
    const gap = minus(value, efficacy);
    const opened = STAGES.map((_, stage) => saved(Arm.asRun, Arm.opened(stage)));
    const unexplained: Sum = (sums) => opened.reduce((rest, gain) => rest - gain(sums), Math.max(0, gap(sums)));
    const labels = readsClaims ? undefined : { comparator: "evidence" };
    // A vote's δ and its V* come from different comparators, so for a vote each gate is compared with the gates' joint effect.
    const atStake = readsClaims ? gap : saved(Arm.asRun, Arm.restored(AGGREGATION));
    const leftOver: Sum = (sums) => opened.reduce((rest, gain) => rest - gain(sums), Math.max(0, atStake(sums)));
    const byStage = STAGES.flatMap((stage, k) => {
      const rivals: Sum = (sums) =>
        Math.max(Math.abs(leftOver(sums)), ...opened.filter((_, other) => other !== k).map((gain) => gain(sums)));
      return [
        { ...signed("gateLoss", opened[k]), stage },
        { ...signed("stageLoss", saved(k > 0 ? Arm.restored(k - 1) : Arm.asRun, Arm.restored(k))), stage },
        { ...signed(Hidden.lead, minus(opened[k], rivals)), stage, hidden: true },
      ];
    });
    const byChannel = channels.flatMap((channel, k): Quantity[] => [
      {
        ...signed("channelDiscount", minus(saved(Arm.relabelledAndMasked(k), Arm.relabelled(k)), efficacy)),
        labels: { channel },
      },
      { metric: "channelAdoption", range: SIGNED, value: mean(LOSSES + this.arms + k), labels: { channel } },
    ]);
    return [
      signed("efficacy", efficacy),
      { ...signed("realisableValue", value), labels },
      // The error is that of the whole difference, so `conclude` takes the positive part afterwards.
      { metric: "fidelityGap", range: ANY, value: gap, labels },
      { metric: "fidelity", manyTasks: true, range: [0, 1], value: (sums) => efficacy(sums) / value(sums), labels },
      { ...signed(Hidden.gap, gap), hidden: true },
      { ...signed(Hidden.atStake, atStake), hidden: true },
      { metric: "taskwiseGap", range: POSITIVE, value: mean(SHORTFALL) },
      { metric: "interactionGain", range: POSITIVE, value: mean(SURPLUS) },
      { metric: "budgetAdded", ...rate(start + BUDGET_ADDED, start + TASKS) },
      ...byStage,
      { ...signed("unexplainedLoss", unexplained), manyTasks: true },
      ...byChannel,
    ];
  }
}
