import type { JobInput, JobKind, JobResult } from "../experiment/jobs.js";
import { InputError } from "../kernel/input-error.js";
import type { ResultFolder } from "../runner/folder.js";
import type { ShardFolders } from "../runner/shard-folders.js";
import type { Cell } from "../scenario/design.js";
import { withReplay } from "./failures.js";
import { JobStream, type Sized } from "./job-stream.js";
import { startRunner } from "./runners.js";
import type { Setup } from "./setup.js";

/** Jobs of one kind, in the order in which a study does them. */
export interface Jobs {
  readonly kind: JobKind;
  readonly items: Iterable<{ input: JobInput<JobKind> } & Sized>;
}

/** A checked scenario, with workers to simulate it. */
export interface Session extends Setup {
  readonly folder: ResultFolder | undefined;
  /**
   * Runs one job for each item, and yields the results in the items' order. A shard, which leaves items out, gives
   * `numberOf` to say where each stands in the whole list.
   */
  map<Kind extends JobKind, Item extends { input: JobInput<Kind> } & Sized>(
    kind: Kind,
    items: Iterable<Item>,
    numberOf?: (item: Item) => number,
  ): AsyncGenerator<[Item, JobResult<Kind>]>;
  /** Numbers each cell's jobs apart from the others', so that a shard can pass over the cells that are not `wanted`. */
  eachCell<Result>(work: (cell: Cell) => Promise<Result>, wanted?: () => boolean): Promise<Result[]>;
  /** Tells the caller what share of the work is done or, given the cell in hand, what share of that cell. */
  progress(share: number, cell?: Cell): void;
}

/**
 * Lets `work` simulate, and then stops the workers and releases the folder, whatever happens. A job that the folder's
 * journal or one of the `shards` holds is read back and not done again.
 */
export async function withSession<Result>(
  setup: Setup,
  work: (session: Session) => Promise<Result>,
  folder?: ResultFolder,
  shards?: ShardFolders,
): Promise<Result> {
  const jobs = new JobStream(() => startRunner(setup), folder, shards, setup.options.signal);
  try {
    return await work(sessionOf(setup, jobs, folder));
  } catch (error) {
    if (error instanceof InputError) folder?.vacate();
    throw withReplay(error, setup);
  } finally {
    await jobs.close().finally(() => folder?.release());
  }
}

function sessionOf(setup: Setup, jobs: JobStream, folder: ResultFolder | undefined): Session {
  const { design, options } = setup;
  // A job's position in the journal is its cell, the call of `map` within that cell, and its number in that call.
  let place = { cell: -1, calls: 0 };
  let restored = 0;
  return {
    ...setup,
    folder,
    async *map<Kind extends JobKind, Item extends { input: JobInput<Kind> } & Sized>(
      kind: Kind,
      items: Iterable<Item>,
      numberOf?: (item: Item) => number,
    ): AsyncGenerator<[Item, JobResult<Kind>]> {
      const prefix = `${place.cell}.${place.calls++}`;
      let next = 0;
      const results = jobs.results(items, (item) => [
        `${prefix}.${numberOf?.(item) ?? next++}`,
        { kind, input: item.input },
      ]);
      yield* results as AsyncGenerator<[Item, JobResult<Kind>]>;
    },
    async eachCell<Result>(work: (cell: Cell) => Promise<Result>, wanted = (): boolean => true): Promise<Result[]> {
      const outside = place;
      const results: Result[] = [];
      for (let index = 0; index < design.cellCount; index++) {
        if (!wanted()) continue;
        place = { cell: index, calls: 0 };
        results.push(await work(design.cell(index)));
      }
      place = outside;
      return results;
    },
    progress(done, cell): void {
      const share = cell ? (cell.index + done) / design.cellCount : done;
      if (jobs.restoring) restored = share;
      options.onProgress?.(restored > 0 ? { share, restored } : { share });
    },
  };
}
