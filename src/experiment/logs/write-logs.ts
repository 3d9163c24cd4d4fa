import { Task } from "../../engine/task.js";
import type { Scenario } from "../../scenario/schema.js";
import type { Plans } from "../plans.js";
import { AnswerWriter } from "./answer-writer.js";
import { beliefWriter } from "./belief-writer.js";
import { claimWriter } from "./claim-writer.js";
import { playTasks, type TaskSpan } from "./stretch.js";
import type { LogWriter, NameCells } from "./writer.js";

export const LOG_NAMES = ["answers", "claims", "beliefs"] as const;
export type LogName = (typeof LOG_NAMES)[number];

export interface LogsJob extends TaskSpan {
  /** If the scenario has claims, it must ask for a measure that makes the engine keep the agents' beliefs. */
  readonly scenario: Scenario;
  readonly names: NameCells;
}

interface LogPiece {
  readonly log: LogName;
  readonly header: string;
  readonly text: string;
  readonly rows: number;
}

/** Plays a stretch of a run's tasks, and gives their lines in each log. */
export function writeLogs({ scenario, names, first, end }: LogsJob, plans: Plans): LogPiece[] {
  // The writers hook into the task, so it is not one that other jobs share.
  const task = new Task(plans.plan(scenario));
  const writers: LogWriter[] = [new AnswerWriter(task, names)];
  if (task.plan.slots.count > 0) writers.push(claimWriter(task, names), beliefWriter(task, names));
  const lines = writers.map((): string[] => []);
  playTasks(task, first, end, (address) => {
    const id = `r${address.replicate}-${address.round}-${address.task}`;
    for (const [k, writer] of writers.entries()) writer.write(lines[k], id, address);
  });
  return writers.map(({ header }, k) => ({
    log: LOG_NAMES[k],
    header,
    text: lines[k].join(""),
    rows: lines[k].length,
  }));
}
