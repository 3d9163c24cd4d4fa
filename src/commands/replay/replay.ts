import { rootsOf } from "../../engine/address.js";
import { openingState, runTask } from "../../engine/run-task.js";
import { Task } from "../../engine/task.js";
import type { TraceEvent } from "../../engine/trace.js";
import type { Streams } from "../../experiment/arm-failure.js";
import { rowState, studyRootsOf } from "../../experiment/arm-player.js";
import { playUpTo } from "../../experiment/replicate.js";
import { InputError, wholeBetween } from "../../kernel/input-error.js";
import { AS_RUN } from "../../records/intervention.js";
import type { Plain } from "../../report/document.js";
import { withReplay } from "../../session/failures.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import { type Setup, setUp } from "../../session/setup.js";
import type { Tables } from "../../session/tables.js";
import { recordUses } from "../../session/uses.js";
import { type ClaimRow, claimRows, type EventRow, eventRows, type TaskRow, taskRow } from "./rows.js";

/** Each position counts from 0, which is its default. */
export interface ReplayOptions extends Pick<StudyOptions, "set" | "seed" | "replicates" | "modules"> {
  cell?: number;
  replicate?: number;
  round?: number;
  task?: number;
  /** The random numbers of an arm of `power` or `check`, as the report of its failure gives them. */
  streams?: Streams;
}

export type ReplayResult = Tables<{ task: TaskRow[]; claims: ClaimRow[]; events: EventRow[] }>;

/** The bound on positions in an arm of a simulated study, which may be larger than the scenario's own counts. */
const MOST_ROWS = 2 ** 31;

/** One task of a run, exactly as it went, event by event. */
export async function replay(source: ScenarioSource, options: ReplayOptions): Promise<Plain<ReplayResult>> {
  const setup = await setUp(source, options, { uses: recordUses });
  try {
    return traceTask(setup, options);
  } catch (error) {
    throw withReplay(error, setup);
  }
}

export function traceTask({ design, plans }: Setup, options: ReplayOptions): Plain<ReplayResult> {
  const { scenario, values } = design.cell(position("cell", options.cell, design.cellCount));
  const streams = options.streams && streamsIn(options.streams);
  const roots = rootsOf(scenario.seed, streams);
  const address = {
    roots: streams?.study === undefined ? roots : studyRootsOf(roots, streams.study),
    replicate: position("replicate", options.replicate, streams ? MOST_ROWS : scenario.replicates),
    round: position("round", options.round, scenario.rounds),
    task: position("task", options.task, streams?.byTask ? MOST_ROWS : scenario.tasks.count),
  };
  const task = new Task(plans.plan(scenario));
  const state = streams?.byTask
    ? rowState(task.plan, openingState(task.plan, roots, address.replicate), address)
    : playUpTo(task, address);
  const events: TraceEvent[] = [];
  task.trace = (event) => events.push(event);
  const record = runTask(task, state, address, AS_RUN);
  return {
    task: [{ cell: values, ...taskRow(record, task.plan.layout, address) }],
    claims: claimRows(record, task.plan),
    events: eventRows(events, record, task.plan.layout),
  };
}

function streamsIn(streams: Streams): Streams {
  if (typeof streams.item !== "string" || typeof streams.response !== "string") {
    throw new InputError("streams must name an item and a response stream, as the report of a failure does");
  }
  position("the streams' study", streams.study, MOST_ROWS);
  return streams;
}

function position(name: string, asked: number | undefined, count: number): number {
  return wholeBetween(name, asked ?? 0, 0, count - 1);
}
