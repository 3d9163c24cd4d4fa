import { playUpTo } from "../experiment/replicate.js";
import { InputError } from "../kernel/input-error.js";
import { rootsOf } from "../model/address.js";
import { runTask } from "../model/run-task.js";
import { Task } from "../model/task.js";
import type { TraceEvent } from "../model/trace.js";
import { AS_RUN } from "../records/intervention.js";
import { type ClaimRow, claimRows, type EventRow, eventRows, type TaskRow, taskRow } from "./replay-rows.js";
import { type ScenarioSource, Session, type StudyOptions } from "./session.js";
import type { Tables } from "./tables.js";

/** Each position counts from 0, which is its default. */
export interface ReplayOptions extends Pick<StudyOptions, "set" | "seed" | "replicates" | "modules"> {
  cell?: number;
  replicate?: number;
  round?: number;
  task?: number;
}

export type ReplayResult = Tables<{ task: TaskRow[]; claims: ClaimRow[]; events: EventRow[] }>;

/** One task of a run, exactly as it went, event by event. */
export function replay(source: ScenarioSource, options: ReplayOptions = {}): Promise<ReplayResult> {
  return Session.open(source, options, { command: "replay" }, async (session) => {
    const { design, plans } = session;
    const { scenario, values } = design.cell(position("cell", options.cell, design.cellCount));
    const address = {
      roots: rootsOf(scenario.seed),
      replicate: position("replicate", options.replicate, scenario.replicates),
      round: position("round", options.round, scenario.rounds),
      task: position("task", options.task, scenario.tasks.count),
    };
    const task = new Task(plans.plan(scenario));
    const state = playUpTo(task, address);
    const events: TraceEvent[] = [];
    task.trace = (event) => events.push(event);
    const record = runTask(task, state, address, AS_RUN);
    return session.finish({
      task: [{ cell: values, ...taskRow(record, task.plan.layout, address) }],
      claims: claimRows(record, task.plan),
      events: eventRows(events, record, task.plan.layout),
    });
  });
}

function position(name: string, asked: number | undefined, count: number): number {
  const given = asked ?? 0;
  if (Number.isInteger(given) && given >= 0 && given < count) return given;
  throw new InputError(`${name} must be a whole number from 0 to ${count - 1}, not ${given}`);
}
