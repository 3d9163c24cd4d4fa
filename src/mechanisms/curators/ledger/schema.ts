import { z } from "zod";
import { STATUSES } from "../../../records/curators/ruling.js";

// The schemas' types are inferred on purpose: the entries' types are derived from them.

export const headerSchema = z.object({
  kind: z.literal("ledger"),
  format: z.int(),
  /** The version of dissensus that wrote it. */
  version: z.string(),
  name: z.string(),
  /** A hash of the scenario, which keeps the names of two ledgers apart in PROV. */
  id: z.string(),
  /** The seed of the draws with which a protocol breaks ties. */
  seed: z.union([z.int(), z.string()]),
  tasks: z.int().min(0),
  decision: z.looseObject({ protocol: z.string() }),
  abstention: z.object({ margin: z.number().min(0).max(1) }).optional(),
  sharedSourceDiscount: z.number().min(0).max(1),
  /** What `evidence` assumes unless it is told otherwise. */
  reporterCorrelation: z.number(),
  /** The agents' groups, unless their names show them. */
  groups: z.array(z.object({ name: z.string(), members: z.array(z.int().min(0)).readonly() })).optional(),
  /** The agents' prices, unless all are the same. */
  prices: z.array(z.number().min(0)).optional(),
  /** The parts of the record that were filled. */
  filled: z.array(z.string()),
  layout: z.looseObject({
    agents: z.array(z.string()).min(1),
    options: z.int().min(2),
    turns: z.int().min(2),
    readings: z.int().min(0),
    reporters: z.array(z.int().min(0)),
  }),
});

/** The entries of a ledger with that header. Each belongs to the task that the last `task` entry opened. */
export function entrySchema({ layout }: z.output<typeof headerSchema>) {
  const index = z.int().min(0);
  const agent = index.lt(layout.agents.length);
  const row = index.lt(layout.readings);
  const answer = z.int().min(-1).lt(layout.options);
  const number = z.union([z.number(), z.string().regex(/^(NaN|-?Infinity)$/, "must be a number")]);
  const perOption = z.array(number).length(layout.options);
  const fields = z.record(z.string(), z.unknown());
  const status = z.enum(STATUSES);
  return z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("task"), replicate: index, round: index, task: index }),
    z.object({ kind: z.literal("origin"), origin: row, option: answer, weight: z.number() }),
    z.object({
      kind: z.literal("claim"),
      claim: row,
      author: z.int(),
      origin: row.nullable(),
      repostOf: row.nullable(),
      excluded: z.union([z.string(), z.boolean()]),
    }),
    z.object({
      kind: z.literal("judgement"),
      agent: agent.nullable(),
      turn: index.lt(layout.turns),
      time: z.number(),
      answer,
      confidence: z.number(),
      evidence: z.array(row),
      reason: z.enum(["first", "unchanged", "new-evidence", "no-new-evidence"]),
      version: z.int(),
      signal: perOption.optional(),
      beliefs: perOption.optional(),
    }),
    z.object({
      kind: z.literal("hearing"),
      time: z.number(),
      read: z.array(row),
      evidence: perOption,
      /** Only where they are not the stances on file. */
      counted: z.array(answer).length(layout.agents.length).optional(),
      /** The protocol that answered in the usual one's place, on a human's order. */
      ordered: z.string().optional(),
      dossier: fields,
      standing: fields,
      answer,
      probabilities: perOption,
      ruling: fields,
    }),
    z.looseObject({
      kind: z.literal("dispute"),
      dispute: index,
      type: z.string(),
      author: z.int(),
      target: z.int(),
      answer,
      evidence: z.array(row),
      state: z.string(),
    }),
    z.looseObject({
      kind: z.literal("decision"),
      version: index,
      answer,
      status,
      protocol: z.string(),
      cause: z.string(),
      openDisputes: z.array(index),
      /** The hearing that wrote it, counted from 0; null if something else did. */
      hearing: index.nullable(),
      afterLock: z.boolean(),
    }),
    z.looseObject({ kind: z.literal("site"), site: z.string(), answer }),
    z.object({ kind: z.literal("closed"), answer, probabilities: perOption, ruling: fields, docket: fields }),
  ]);
}
