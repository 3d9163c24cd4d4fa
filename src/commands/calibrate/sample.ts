import { readLog } from "../../analysis/logs/read-log.js";
import type { Reading } from "../../analysis/logs/read-options.js";
import { standingPolls } from "../../analysis/logs/standing.js";
import { scheduleOf } from "../../calibration/behaviour-debates.js";
import type { Sample } from "../../calibration/pilot.js";
import { unitsOf } from "../../calibration/recorded.js";
import { InputError } from "../../kernel/input-error.js";

/** Reads an answer log, whose agents answered alone at `turn`. */
export function sampleOf(files: readonly string[], options: Reading & { turn?: number }): Sample & { notes: string[] } {
  const { turn = 0 } = options;
  const log = readLog(files, options);
  const polls = [...standingPolls(log, turn)];
  if (polls.length === 0) {
    const earliest = log.turn.reduce((least, next) => Math.min(least, next));
    throw new InputError(
      `the log has no turn ${turn}. If agents answered alone at turn ${earliest}, pass --turn ${earliest}`,
    );
  }
  const { exchanges, idle } = scheduleOf(log, turn);
  const notes = [...(log.notes ?? [])];
  if (idle !== undefined)
    notes.push(`No answer changes at turn ${idle}, so nothing is taken to be heard before turn ${exchanges[0]}.`);
  return { log, polls, units: unitsOf(log, polls), exchanges, notes };
}
