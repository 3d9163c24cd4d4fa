import { entriesOf } from "../../mechanisms/curators/ledger/keeper.js";
import { provOf } from "../../mechanisms/curators/ledger/prov.js";
import type { Scenario } from "../../scenario/schema.js";
import type { Plans } from "../plans.js";
import { playTasks, type TaskSpan } from "./stretch.js";

export interface LedgerJob extends TaskSpan {
  /** The scenario must ask for the measure `ledger`. */
  readonly scenario: Scenario;
  readonly prov: boolean;
}

interface LedgerPiece {
  /** JSON Lines, and Turtle. */
  text: string;
  prov: string;
  entries: number;
  /** How many of its decisions replay. */
  replayed: number;
}

export function writeLedgerPiece({ scenario, prov, first, end }: LedgerJob, plans: Plans): LedgerPiece {
  const task = plans.task(scenario);
  const piece = { text: "", prov: "", entries: 0, replayed: 0 };
  playTasks(task, first, end, () => {
    const entries = entriesOf(task);
    for (const entry of entries) piece.text += `${JSON.stringify(entry)}\n`;
    if (prov) piece.prov += provOf(entries);
    piece.entries += entries.length;
    piece.replayed += +task.record.curation.replays;
  });
  return piece;
}
