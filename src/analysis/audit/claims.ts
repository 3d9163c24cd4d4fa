import { uniformStream } from "../../kernel/stream.js";
import { STAGES } from "../../records/task-record.js";
import { estimateHalfLife, type HalfLife } from "../inference/half-life.js";
import { type ClaimLog, NO_TWIN, readClaimLog } from "../logs/claim-log.js";
import type { ReadOptions } from "../logs/read-options.js";
import { addClaim, countsThrough, STAGE_SUMS, stageQuantities } from "../measures/transmission.js";
import type { Audited } from "../rows.js";
import { TaskBlocks } from "./task-blocks.js";

export interface ClaimAuditOptions extends ReadOptions {
  /** Of the half-life's resamples. */
  readonly seed?: number | string;
}

/** The transmission measures of a claim log by stage and round, and the half-life of its selectivity. */
export async function auditClaims(files: readonly string[], options: ClaimAuditOptions = {}): Promise<Audited> {
  const log = readClaimLog(files, options);
  const blocks = new TaskBlocks(log.tasks, STAGE_SUMS);
  for (const { task, sound, unique, passed } of log.claims) if (unique) addClaim(sound, passed, blocks.sums[task]);
  const logged = stageQuantities().filter(({ stage }) => stage && log.stages.includes(STAGES.indexOf(stage)));
  const audit: Audited = {
    summary: blocks.rounds.flatMap((round) => blocks.rows("transmission", logged, round)),
    unavailable: unavailableIn(log),
    notes: [blocks.note, ...log.notes, ...notesOn(log, blocks)],
  };
  if (blocks.rounds.length < 2) {
    audit.unavailable.push({ metric: "halfLife", reason: "it takes a round column with two or more rounds" });
    return audit;
  }
  const stage = log.gates.at(-1) ?? (log.stages.at(-1) as number);
  const halfLife = halfLifeAt(stage, blocks, options.seed ?? 1);
  return { ...audit, halfLife: [{ cell: blocks.cell, stage: STAGES[stage], ...halfLife }] };
}

function halfLifeAt(stage: number, { rounds, count }: TaskBlocks, seed: number | string): HalfLife {
  // With one task, a round's error would come out as 0.
  const usable = new Map(rounds.filter(({ blocks }) => blocks.size > 1).map(({ round, blocks }) => [round, blocks]));
  const first = rounds[0].round;
  if (!usable.has(first)) {
    const reason = "the first round needs two or more tasks, or replicates if the log has several";
    return { status: "undefined", estimate: null, lower: null, upper: null, lastLevel: null, reason };
  }
  const length = Math.max(...usable.keys()) - first + 1;
  const nothing = new Float64Array(STAGE_SUMS);
  const counts = Array.from({ length: count }, (_, block) =>
    Array.from({ length }, (_, since) => countsThrough(usable.get(first + since)?.get(block) ?? nothing, stage + 1)),
  );
  return estimateHalfLife(counts, uniformStream(seed, "half-life"));
}

function unavailableIn({ stages }: ClaimLog): Audited["unavailable"] {
  return [
    ...STAGES.filter((_, stage) => !stages.includes(stage)).map((stage) => ({
      metric: `transmission at ${stage}`,
      reason: "the log has no row for this stage; claims lost there count against the next stage that it has, if any",
    })),
    { metric: "survival", reason: "a claim log does not say which claims the decision kept" },
    { metric: "regeneration", reason: "a claim log does not count the readings that were never voiced" },
    { metric: "fidelity", reason: "it takes replays of each task with claims masked" },
    ...["efficacy", "realisableValue", "fidelityGap", "soundDivergence"].map((metric) => ({
      metric,
      reason:
        "it takes further trials of each task, which an experiment's folder holds: see docs/reference/experiments.md",
    })),
  ];
}

function notesOn({ claims, stages }: ClaimLog, { rounds, unit }: TaskBlocks): string[] {
  const notes: string[] = [];
  const shared = claims.reduce((count, { unique }) => count + 1 - unique, 0);
  if (shared > 0) notes.push(`${shared} of ${claims.length} claims are not unique, and are in no measure.`);
  if (stages[0] > 0) notes.push(`Shares are of the claims in the log, which begins at ${STAGES[stages[0]]}.`);
  if (unit === "task" && claims.some(({ twin }) => twin !== NO_TWIN)) {
    notes.push("Twins count like other claims. The intervals hold for this library of pairs, not for another.");
  }
  if (rounds.length < 2) return notes;
  if (rounds[0].round > 0) notes.push(`The half-life counts from round ${rounds[0].round}, the log's first.`);
  const thin = rounds.filter(({ blocks }) => blocks.size < 2).length;
  if (thin > 0) notes.push(`The half-life leaves out rounds with a single ${unit}: ${thin} of ${rounds.length}.`);
  return notes;
}
