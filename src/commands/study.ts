import { addedVocabulary } from "../catalog/vocabulary.js";
import { InputError } from "../kernel/input-error.js";
import { checkHeld, type Holder, withArrays } from "../runner/held.js";
import type { RunIdentity } from "../runner/manifest.js";
import type { ShardFolders } from "../runner/shard-folders.js";
import type { StudyOptions } from "../session/options.js";
import { type Session, withSession } from "../session/session.js";
import type { Setup, StoredSource } from "../session/setup.js";
import { parseShard, type Shard, type ShardWork } from "../session/shards.js";
import { claimFolder, type Lost, restoreResult, storeResult, tableFormatOf } from "../session/storage.js";
import { type AnyStudy, tablesOf } from "./definition.js";
import type { Workload } from "./dry-run/loads.js";
import { storedOptions } from "./options.js";

/** Work whose input has been checked. Nothing has been simulated or written yet. */
export interface Simulation<Rows> {
  readonly setup: Setup;
  /** How much work it is, for a dry run. */
  workload(): Workload | Promise<Workload>;
  /** Does the work, and summarises it. */
  simulate(session: Session): Promise<Rows>;
}

/** A simulation that can keep a result folder. */
export interface Study<Rows> extends Simulation<Rows> {
  /** The further scenarios of a study that takes several. */
  readonly others?: readonly Setup[];
  /** What bears on the result beside the scenarios and the modules. A folder's manifest records it. */
  readonly identity?: Pick<RunIdentity, "options" | "files">;
  /** About how many rows its tables will have, if they can be too many for memory. */
  readonly rows?: number;
  /** One shard's part of the work. Throws an InputError if the work cannot be cut into so many. */
  divide(shard: Shard): ShardWork;
}

/** What a shard stores, for the merge to make the same call. It names no code. */
export interface ShardCall {
  readonly sources: readonly StoredSource[];
  readonly options: Record<string, unknown>;
}

export interface ShardResult {
  /** From 1. */
  shard: number;
  shards: number;
  jobs: number;
  out: string;
}

/** Every scenario of a study, the first one first. */
export function setupsOf({ setup, others = [] }: Study<unknown>): Setup[] {
  return [setup, ...others];
}

/** Refuses a study whose rows the `holder` could not keep in memory. */
export function checkRoom<Own extends Study<unknown>>(study: Own, holder?: Holder): Own {
  if (holder) checkHeld(study.rows ?? 0, holder);
  return study;
}

export function runSimulation<Rows>({ setup, simulate }: Simulation<Rows>): Promise<Rows> {
  tableFormatOf(setup.options);
  return withSession(setup, simulate);
}

/** Does a study, and stores it if it has a folder. A finished folder gives its stored result instead. */
export async function runStudy(command: AnyStudy, study: Study<object>, shards?: ShardFolders): Promise<object> {
  const { setup } = study;
  const { out, onNotice } = setup.options;
  if (out === undefined) return runSimulation(study);
  const identity = identityOf(command, study);
  shards?.checkRun(identity);
  const folder = await claimFolder(out, identity, setup);
  const stored = folder.finished();
  if (stored) {
    onNotice?.(finishedAlready(out));
    return restoreResult(withArrays(stored.result, command.streamed), stored.extra as Lost | undefined);
  }
  const work = async (session: Session): Promise<object> => {
    const rows = await study.simulate(session);
    shards?.checkAllUsed();
    storeResult(folder, rows, tablesOf(command));
    return rows;
  };
  return withSession(setup, work, folder, shards);
}

/** Does the part of a study that `part` names, such as "2/8", and leaves its jobs' results in a folder for `merge`. */
export async function runShard(
  command: AnyStudy,
  subject: unknown,
  options: StudyOptions,
  part: string,
): Promise<ShardResult> {
  const study = await command.plan(subject, options);
  const { setup } = study;
  const { shard, out, work } = planShard(study, part);
  const folder = await claimFolder(out, identityOf(command, study, shard), setup);
  const resultWith = (jobs: number): ShardResult => ({ shard: shard.index, shards: shard.count, jobs, out });
  const stored = folder.finished();
  if (stored) {
    options.onNotice?.(finishedAlready(out));
    return resultWith(stored.result.jobs as number);
  }
  const call: ShardCall = {
    sources: setupsOf(study).map(({ written: { origin, input, piped } }) => ({ origin, input, piped })),
    options: storedOptions(command.options, options),
  };
  const journal = async (session: Session): Promise<number> => {
    await work(session);
    return folder.finishShard(call);
  };
  return resultWith(await withSession(setup, journal, folder));
}

export function planShard(study: Study<unknown>, part: string): { shard: Shard; out: string; work: ShardWork } {
  const shard = parseShard(part);
  const work = study.divide(shard);
  const { out } = study.setup.options;
  if (out === undefined) throw new InputError("--shard needs --out, a folder of this shard's own");
  return { shard, out, work };
}

export function identityOf(
  { name }: AnyStudy,
  { setup, others, identity }: Study<unknown>,
  shard?: Shard,
): RunIdentity {
  const { resolved } = setup.design;
  return {
    ...identity,
    command: name,
    seed: resolved.seed,
    scenario: resolved,
    others: others?.map(({ design }) => design.resolved),
    moduleUrls: setup.moduleUrls,
    vocabulary: addedVocabulary(setup.plans.registry),
    tables: tableFormatOf(setup.options),
    shard: shard && `${shard.index}/${shard.count}`,
  };
}

function finishedAlready(out: string): string {
  return `${out} is finished already; nothing was simulated`;
}
