import { difference } from "../../analysis/inference/difference.js";
import type { Estimate } from "../../analysis/measures/measure.js";
import type { SummaryRow } from "../../analysis/rows.js";
import { mostBlocks } from "../../experiment/blocks.js";
import { allOf } from "../../experiment/tally.js";
import type { PrecisionSettings } from "../../scenario/run-schema.js";
import type { SimulatedCell } from "../../session/cells.js";
import { NORMAL_95 } from "../../stats/interval.js";
import { CONTRAST_GROUPS } from "./contrasts.js";
import { chosenRow, type JackknifedRow, jackknifeChosen } from "./rows.js";

export interface PrecisionRow extends Pick<SummaryRow, "cell" | "metric" | "stage" | "round" | "agent"> {
  of: PrecisionSettings["of"];
  target: "se" | "halfWidth";
  wanted: number;
  achieved: number | null;
  /** How many were run, failed ones too. */
  replicates: number;
  /** `limit`: it came to `maxReplicates` first. */
  status: "reached" | "limit";
  reason?: string;
}

/** The total at the next look: a quarter more, in whole batches. It depends on no result. */
export function nextLook(done: number, batch: number, limit: number): number {
  return Math.min(limit, done + batch * Math.max(1, Math.floor(done / batch / 4)));
}

/** A cell that is given batch after batch of replicates. */
export class GrowingCell {
  simulated!: SimulatedCell;
  /** The blocks it has been given. */
  private given = 0;
  private readonly blocks: Float64Array[] = [];

  constructor(private readonly limit: number) {}

  /**
   * Once the cell has the most blocks allowed, each new block is added to an existing one, in rotation. Every cell
   * therefore has blocks of the same sizes, as a paired contrast needs.
   */
  add(batch: SimulatedCell): void {
    const { blocks } = this;
    const { failed = [], partition } = (this.simulated as SimulatedCell | undefined) ?? {};
    const most = Math.min(this.limit, mostBlocks(batch.plan.scenario));
    for (const sums of batch.blocks) {
      const block = allOf(sums);
      const held = blocks[this.given++ % most];
      if (held) for (let k = 0; k < held.length; k++) held[k] += block[k];
      else blocks.push(block);
    }
    const units = (partition?.units ?? 0) + batch.partition.units;
    this.simulated = {
      ...batch,
      blocks,
      failed: [...failed, ...(batch.failed ?? [])],
      partition: { unit: "replicate", units, blocks: blocks.length },
    };
  }
}

/** The precision that each cell of a family has reached, or that of its contrast with the `reference`. */
export function precisionRows(
  family: readonly SimulatedCell[],
  reference: SimulatedCell | undefined,
  settings: PrecisionSettings,
): PrecisionRow[] {
  const target = settings.se === undefined ? "halfWidth" : "se";
  const wanted = settings[target] as number;
  const read = (simulated: SimulatedCell): JackknifedRow => jackknifeChosen(simulated, settings, CONTRAST_GROUPS);
  const base = settings.of === "contrasts" && reference ? read(reference) : undefined;
  return family.flatMap((simulated) => {
    if (base && simulated === reference) return [];
    const { row } = chosenRow(simulated, settings);
    const { cell, metric, stage, round, agent } = row;
    const judged = base ? difference(read(simulated), base) : row;
    const achieved = errorOf(judged, target);
    return {
      ...{ cell, metric, stage, round, agent, of: settings.of, target, wanted, achieved },
      replicates: simulated.partition.units,
      status: achieved !== null && achieved <= wanted ? "reached" : "limit",
      ...(achieved === null && { reason: judged.reason }),
    };
  });
}

function errorOf({ se, lower, upper }: Estimate, target: PrecisionRow["target"]): number | null {
  if (se === null || lower === null || upper === null) return null;
  const half = (upper - lower) / 2;
  // An event that has not yet been seen has a standard error of 0, so its interval's width is used instead.
  return target === "halfWidth" ? half : se || half / NORMAL_95;
}
