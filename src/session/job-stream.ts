import { armFailureIn } from "../experiment/arm-failure.js";
import type { Job, JobAnswer } from "../experiment/jobs.js";
import { InputError } from "../kernel/input-error.js";
import type { ResultFolder } from "../runner/folder.js";
import { inOrder } from "../runner/in-order.js";
import type { JobKey } from "../runner/journal.js";
import type { Runner } from "../runner/runner.js";
import type { ShardFolders } from "../runner/shard-folders.js";
import { Stopped } from "../runner/stopped.js";

interface SettledJob {
  readonly answer: JobAnswer;
  /** Whether it was found, and not simulated. */
  readonly restored: boolean;
  /** Set if the answer has yet to be added to the journal. */
  readonly key?: JobKey;
}

export interface Sized {
  /** About how many numbers its job returns, if they can be many. */
  readonly numbers?: number;
}

/** The numbers that may wait in results whose turn has not come. */
const MOST_WAITING = 4e6;

/** Eight jobs for each worker hide their uneven lengths. Of large ones there are fewer, but no worker is left idle. */
function jobsAhead(workers: number, { numbers = 1 }: Sized): number {
  return workers > 1 ? Math.max(workers, Math.min(8 * workers, MOST_WAITING / numbers)) : 1;
}

/** Gets jobs' results: from the folder's journal, from shards, or else from a runner. */
export class JobStream {
  /** Whether the latest result was found, and not simulated. */
  restoring = false;
  private runner: Promise<Runner<Job>> | undefined;
  /** For each job under way, a function that stops waiting for it. */
  private readonly abandon = new Set<(reason: unknown) => void>();

  constructor(
    private readonly startRunner: () => Promise<Runner<Job>>,
    private readonly folder: ResultFolder | undefined,
    private readonly shards: ShardFolders | undefined,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Yields the results in the items' order. */
  async *results<Item extends Sized>(
    items: Iterable<Item>,
    describe: (item: Item) => [position: string, job: Job],
  ): AsyncGenerator<[Item, unknown]> {
    this.signal?.addEventListener("abort", this.onAbort);
    this.runner ??= this.startRunner();
    const runner = await this.runner;
    const start = async (item: Item): Promise<SettledJob> => this.obtain(runner, ...describe(item));
    for await (const [item, outcome] of inOrder(items, (item) => jobsAhead(runner.workers, item), start)) {
      const { answer, key, restored } = outcome;
      // Reading a journal never pauses, so the event loop is given a turn in which to deliver a signal.
      if (restored) await new Promise(setImmediate);
      if ("fault" in answer) throw new InputError(answer.fault);
      // It is recorded before the study sees it, since a study may change the arrays that it is given.
      if (key) this.folder?.record({ ...key, answer });
      this.signal?.throwIfAborted();
      this.restoring = restored;
      yield [item, answer.result];
    }
  }

  async close(): Promise<void> {
    this.signal?.removeEventListener("abort", this.onAbort);
    await (await this.runner?.catch(() => undefined))?.close();
  }

  private async obtain(runner: Runner<Job>, position: string, job: Job): Promise<SettledJob> {
    const { folder } = this;
    const key = folder?.keyOf(position, job);
    const [own, shared] = key ? [folder?.recall(key), this.shards?.recall(key)] : [];
    if (own) return { answer: own.answer as JobAnswer, restored: true };
    if (shared) return { answer: shared.answer as JobAnswer, restored: true, key };
    try {
      return { answer: (await this.unlessAborted(runner.run(job))) as JobAnswer, restored: false, key };
    } catch (error) {
      if (!folder || this.signal?.aborted || error instanceof InputError || armFailureIn(error)) throw error;
      throw new Stopped(`a worker failed (${error instanceof Error ? error.message : error})`, folder.path, error);
    }
  }

  /** An abort does not wait for a long job on another thread. */
  private unlessAborted(work: Promise<unknown>): Promise<unknown> {
    if (!this.signal) return work;
    return new Promise((resolve, reject) => {
      this.abandon.add(reject);
      work.then(resolve, reject).finally(() => this.abandon.delete(reject));
      if (this.signal?.aborted) this.onAbort();
    });
  }

  private readonly onAbort = (): void => {
    for (const reject of this.abandon) reject(this.signal?.reason);
  };
}
