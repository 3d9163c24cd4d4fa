import type { Intervention } from "../../records/intervention.js";
import type { Layout } from "../../records/layout.js";
import { STAGES, type TaskRecord } from "../../records/task-record.js";

/** An intervention as an experimenter names it: what is done, and to which agent's claims or pack, if to one's. */
export interface FurtherArm {
  readonly intervention: string;
  readonly target: string;
}

export const STEP = {
  masked: "masked",
  delivered: "delivered",
  comparator: "evidence protocol",
  blankPack: "blank pack",
  sharedPack: "shared pack",
  noRevival: "no revival",
  ownRevival: "own revival",
  opened: (stage: string): string => `opened at ${stage}`,
  restored: (stage: string): string => `restored after ${stage}`,
  relabelled: (channel: string): string => `relabelled as ${channel}`,
  noGate: (stage: string): string => `no ${stage} gate`,
  edge: "direct edge",
  propose: "may propose",
  veto: "may veto",
} as const;

/** The name of an intervention that takes several steps at once. */
export function together(...steps: (string | false | undefined)[]): string {
  return steps.filter(Boolean).join(" + ");
}

/** The channel that an intervention's name speaks of, if it is a plain relabelling. */
export function channelIn(intervention: string): string | undefined {
  const start = STEP.relabelled("");
  return intervention.startsWith(start) ? intervention.slice(start.length) : undefined;
}

/** Measures pick claims only as one agent's unique true ones, so that agent's name says which they are. */
export function furtherArmOf(intervention: Intervention, { claims }: TaskRecord, layout: Layout): FurtherArm {
  const { mask, deliver, open, restore, relabel, repair = {}, asleep, packs } = intervention;
  const awake = asleep && [...claims.voiced.keys()].filter((row) => !asleep.includes(row));
  const [claim] = mask ?? deliver ?? open?.claims ?? restore?.claims ?? awake ?? [];
  const blank = packs?.indexOf(-1) ?? -1;
  const owner = packs && (blank >= 0 ? blank : packs[0]);
  const agent = owner ?? relabel?.agent ?? repair.edge ?? repair.propose ?? repair.veto ?? claims.author[claim];
  return {
    intervention: together(
      packs && (blank >= 0 ? STEP.blankPack : STEP.sharedPack),
      mask && STEP.masked,
      deliver && STEP.delivered,
      open && STEP.opened(STAGES[open.stage]),
      restore && STEP.restored(STAGES[restore.stage]),
      relabel && STEP.relabelled(layout.channels[relabel.channel]),
      repair.gate !== undefined && STEP.noGate(STAGES[repair.gate]),
      repair.edge !== undefined && STEP.edge,
      repair.propose !== undefined && STEP.propose,
      repair.veto !== undefined && STEP.veto,
      repair.protocol && STEP.comparator,
      awake && (awake.length > 0 ? STEP.ownRevival : STEP.noRevival),
    ),
    target: layout.agents[agent] ?? "",
  };
}
