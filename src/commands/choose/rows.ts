import type { Candidate, Design, ProtocolName } from "../../selection/design.js";
import type { Judged } from "../../selection/judge.js";

export interface MemberRow {
  name: string;
  /** The weight of its vote. Null under Dawid–Skene, where it depends on the answer. */
  weight: number | null;
  /** In a cascade: the stage at which it is asked, from 1. */
  stage?: number;
}

export interface DesignRow {
  protocol: ProtocolName;
  members: MemberRow[];
  /** The mean for a task. */
  cost: number;
  /** Accuracy on new items, with a 95% interval. */
  estimate: number;
  se: number;
  lower: number;
  upper: number;
  chosen: boolean;
  /** Whether it would be chosen if its own cost were the budget. */
  frontier: boolean;
  /** Whether the items cannot tell its accuracy from the chosen design's. */
  close: boolean;
  /** A cascade stops once one answer has this many more votes than any other. */
  lead: number | null;
  /** In a crowd: the most members that answer one task. */
  panel: number | null;
  turns: number;
}

function memberRows({ members, weights, stages, dawidSkene }: Design, agents: readonly Candidate[]): MemberRow[] {
  return members.map((member, place) => ({
    name: agents[member].name,
    weight: dawidSkene ? null : (weights?.[place] ?? 1),
    ...(stages && { stage: stages.findIndex((end) => place < end) + 1 }),
  }));
}

export function designRow(
  { design, cost, estimate, se, lower, upper, frontier }: Judged,
  agents: readonly Candidate[],
  { chosen, close }: Pick<DesignRow, "chosen" | "close">,
): DesignRow {
  const { protocol, lead = null, panel = null, turns = 0 } = design;
  return {
    ...{ protocol, members: memberRows(design, agents), cost: Number(cost.toPrecision(12)) },
    ...{ estimate, se, lower, upper, chosen, frontier, close, lead, panel, turns },
  };
}
