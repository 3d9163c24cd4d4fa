import { setImmediate } from "node:timers/promises";
import { rootsOf } from "../../engine/address.js";
import { Purpose } from "../../engine/purpose.js";
import { InputError } from "../../kernel/input-error.js";
import { AddressedDraw, Key } from "../../kernel/key.js";
import { type Entry, taskName } from "../../mechanisms/curators/ledger/entries.js";
import { restored } from "../../mechanisms/curators/ledger/plain.js";
import { type Replayed, replayEntries } from "../../mechanisms/curators/ledger/replay.js";
import type { Layout } from "../../records/layout.js";
import type { StudyOptions } from "../../session/options.js";
import { registryOf } from "../../session/registry.js";
import { protocolFor } from "../ledger/protocol.js";
import { readHeader, readTasks } from "../ledger/read.js";

export interface RecomputeOptions extends Pick<StudyOptions, "modules" | "onProgress" | "signal"> {
  /** The ledger's own by default. */
  protocol?: string;
  /** Paths under `decision`, or `abstention.margin`, and their new values. `null` removes a key. */
  set?: Record<string, unknown>;
  /** Is handed every decision, changed or not, in the ledger's order. */
  onDecision?(decision: RecomputedDecision): void;
}

export interface RecomputedDecision extends Replayed {
  /** `rREPLICATE-ROUND-TASK`, as in the logs. */
  readonly task: string;
}

export interface RecomputeResult {
  recordedProtocol: string;
  protocol: string;
  decisions: number;
  /** How many came out as recorded at every hearing, answer and probabilities. */
  same: number;
  /** How many a human, an objection or a late reading settled. Their recorded answers stand. */
  settled: number;
  /** Of those, how many the protocol would have answered otherwise at the last hearing. */
  settledOtherwise: number;
  /** The decisions whose answer changes. An answer is an option from 0, or `NO_ANSWER`. */
  changes: { task: string; from: number; to: number }[];
}

/** Makes every decision of a ledger again from its entries alone. */
export async function recompute(file: string, options: RecomputeOptions = {}): Promise<RecomputeResult> {
  if (typeof file !== "string" || file === "") throw new InputError("name the ledger's file");
  const { modules = [], set = {} } = options;
  const header = readHeader(file);
  const chosen = options.protocol === undefined ? {} : { "decision.protocol": options.protocol };
  const asked = protocolFor(header, { ...set, ...chosen }, await registryOf(modules));
  const [root, key] = [rootsOf(header.seed).response, new Key()];
  const draw = new AddressedDraw(key).at(Purpose.decision, 0);
  const { sharedSourceDiscount } = header;
  const bench = { ...asked, layout: restored({} as Layout, header.layout), draw, sharedSourceDiscount };
  const result: RecomputeResult = {
    ...{ recordedProtocol: header.decision.protocol, protocol: asked.name },
    ...{ decisions: 0, same: 0, settled: 0, settledOtherwise: 0, changes: [] },
  };
  for (const entries of readTasks(file, header)) {
    // The loop would otherwise never let a signal in.
    if (result.decisions % 100 === 0) await setImmediate();
    options.signal?.throwIfAborted();
    const address = entries[0] as Entry<"task">;
    key.derive(root, address.replicate, address.round, address.task);
    const decision = { task: taskName(address), ...replayEntries(entries, bench) };
    const { task, recorded, recomputed, hearings, decidedBy, same } = decision;
    const last = hearings[hearings.length - 1];
    result.decisions++;
    result.same += +same;
    result.settled += +(decidedBy !== "protocol");
    result.settledOtherwise += +(decidedBy !== "protocol" && last.recorded.answer !== last.recomputed.answer);
    if (recorded.answer !== recomputed.answer)
      result.changes.push({ task, from: recorded.answer, to: recomputed.answer });
    options.onDecision?.(decision);
    options.onProgress?.({ share: result.decisions / header.tasks });
  }
  return result;
}
