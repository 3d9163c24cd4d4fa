import type { Intervention } from "../../../records/intervention.js";
import type { Layout } from "../../../records/layout.js";
import { STAGES, type TaskRecord } from "../../../records/task-record.js";
import type { Replayed } from "../replayed.js";

/** The replays of one task for one agent, by position. Q is the set of its voiced unique true claims. */
export const Arm = {
  asRun: 0,
  masked: 1,
  /** These two are decided by a comparator that reads claims, whatever the protocol. */
  maskedForValue: 2,
  delivered: 3,
  opened: (stage: number): number => 4 + stage,
  restored: (stage: number): number => 7 + stage,
  relabelled: (channel: number): number => 10 + 2 * channel,
  relabelledAndMasked: (channel: number): number => 11 + 2 * channel,
} as const;

/** The arms that each of these metrics reads. */
export const ARMS_BEHIND: Partial<Record<Replayed, readonly number[]>> = {
  efficacy: [Arm.masked],
  realisableValue: [Arm.masked, Arm.maskedForValue, Arm.delivered],
  gateLoss: STAGES.map((_, stage) => Arm.opened(stage)),
};

export function armCount({ channels }: Layout): number {
  return Arm.relabelled(channels.length);
}

/** Each agent's Q. */
export function uniqueSoundClaims({ claims }: TaskRecord, agents: number): number[][] {
  const sets = Array.from({ length: agents }, (): number[] => []);
  for (let claim = 0; claim < claims.author.length; claim++) {
    if (claims.voiced[claim] & claims.unique[claim] & claims.sound[claim]) sets[claims.author[claim]].push(claim);
  }
  return sets;
}

/** The two arms of V*: Q masked, and Q masked and then handed over. */
export function valueArms(claims: number[], { readsClaims }: Layout, asleep?: number[]): [Intervention, Intervention] {
  const repair = readsClaims ? undefined : ({ protocol: "evidence" } as const);
  return [
    { mask: claims, repair, asleep },
    { mask: claims, repair, asleep, deliver: claims },
  ];
}

/** The arms that can differ from the task as run, each with its intervention. */
export function armsFor(agent: number, claims: number[], record: TaskRecord, layout: Layout): [number, Intervention][] {
  const [maskedForValue, delivered] = valueArms(claims, layout);
  const arms: [number, Intervention][] = [
    [Arm.masked, { mask: claims }],
    [Arm.delivered, delivered],
  ];
  if (!layout.readsClaims) arms.push([Arm.maskedForValue, maskedForValue]);
  for (const stage of STAGES.keys()) {
    const stopped = claims.some((claim) => record.claims.passed[claim] === stage);
    // Review also delays the claims it passes.
    const canOpen = stopped || (STAGES[stage] === "review" && layout.gates.includes(stage));
    if (canOpen) arms.push([Arm.opened(stage), { open: { claims, stage } }]);
    if (stopped || stage > 0) arms.push([Arm.restored(stage), { restore: { claims, stage } }]);
  }
  for (const channel of layout.channels.keys()) {
    const relabel = { agent, channel };
    arms.push([Arm.relabelled(channel), { relabel }], [Arm.relabelledAndMasked(channel), { relabel, mask: claims }]);
  }
  return arms;
}
