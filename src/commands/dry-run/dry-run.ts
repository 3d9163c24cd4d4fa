import { usableCores } from "../../runner/cores.js";
import type { Holder } from "../../runner/held.js";
import type { StudyOptions } from "../../session/options.js";
import { tableFormatOf } from "../../session/storage.js";
import type { DryRunCommand } from "../commands.js";
import { type AnySimulating, type AnyStudy, isStudy } from "../definition.js";
import { checkRoom, identityOf, planShard, type Study } from "../study.js";
import { secondsPerTask } from "./timing.js";

export interface DryRunCase {
  assuming: string;
  tasks: number;
  seconds: number;
}

export interface DryRunResult {
  command: DryRunCommand;
  /** The number of cells or, for a check, a certification or a diagnosis, of the cases that are judged. */
  cells: number;
  /** The threads that the time is for. */
  workers: number;
  /** Null for a search, whose `reason` says why and whose `cases` say what it may take. */
  tasks: number | null;
  /** The time spent simulating, scaled up from a timed sample. */
  seconds: number | null;
  reason: string | null;
  cases: DryRunCase[];
}

/** Plans a command's work, which checks its input, and times a sample of it. `part` names a shard, as in "2/8". */
export async function dryRunOf(
  command: AnySimulating,
  subject: unknown,
  options: StudyOptions,
  part?: string,
  holder?: Holder,
): Promise<DryRunResult> {
  const { setup, workload } = await (isStudy(command)
    ? checkFolder(command, checkRoom(await command.plan(subject, options), holder), part)
    : command.plan(subject, options));
  tableFormatOf(setup.options);
  if (options.queue !== undefined) {
    (await import("../../runner/queue-address.js")).queueAddress(options.queue);
    options.onNotice?.("the queue was not contacted; the time is for this machine");
  }
  if (part !== undefined) options.onNotice?.("the figures are for all the shards together");

  const { loads, search, jobs = Infinity, cells = setup.design.cellCount } = await workload();
  const rates = await secondsPerTask(loads, options.signal);
  const workers = Math.max(1, Math.min(options.workers ?? Infinity, usableCores(), jobs));
  const total = (k: number): Omit<DryRunCase, "assuming"> => ({
    tasks: Math.round(loads.reduce((sum, { tasks }) => sum + tasks[k], 0)),
    seconds: loads.reduce((sum, { tasks }, load) => sum + tasks[k] * rates[load], 0) / workers,
  });
  return {
    command: command.name as DryRunCommand,
    cells,
    workers,
    ...(search ? { tasks: null, seconds: null } : total(0)),
    reason: search?.reason ?? null,
    cases: search?.assumptions.map((assuming, k) => ({ assuming, ...total(k) })) ?? [],
  };
}

/** Refuses the shard and the folder that the study itself would refuse, and writes nothing. */
async function checkFolder(command: AnyStudy, study: Study<object>, part?: string): Promise<Study<object>> {
  const shard = part === undefined ? undefined : planShard(study, part).shard;
  const { out, onNotice } = study.setup.options;
  if (out === undefined) return study;
  const { ResultFolder } = await import("../../runner/folder.js");
  const state = ResultFolder.look(out, identityOf(command, study, shard));
  if (state !== "new") onNotice?.(`this run is ${state} in ${out} already; the figures are for all of it`);
  return study;
}
