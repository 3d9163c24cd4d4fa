import { arraysOf, type BlocksResult } from "../experiment/blocks.js";
import { InputError } from "../kernel/input-error.js";
import { free } from "../kernel/large-arrays.js";
import type { Cell, Design } from "../scenario/design.js";
import type { Jobs, Session } from "./session.js";

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

/** Does one shard's part of a study. The results go to the session's journal, from which the merge reads them. */
export type ShardWork = (session: Session) => Promise<unknown>;

const MOST_SHARDS = 100_000;

export function parseShard(text: string): Shard {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (!(count >= 1 && count <= MOST_SHARDS)) {
    throw new InputError(`--shard ${text}: write it as i/n, such as 2/8, with n from 1 to ${MOST_SHARDS}`);
  }
  if (index < 1 || index > count) {
    throw new InputError(`--shard ${text}: shards count from 1, so these are 1/${count} to ${count}/${count}`);
  }
  return { index, count };
}

export function indivisible({ count }: Shard, cause: string): InputError {
  return new InputError(`this cannot be cut into ${count} shards: ${cause}`);
}

/** The shard takes every nth job of a study that knows all its jobs at the start. */
export function byJobs(shard: Shard, jobsOf: (session: Session) => Jobs): ShardWork {
  return (session) => doShare(session, () => jobsOf(session), dealer(shard), session.progress);
}

/** The shard takes every nth of the jobs with which the cells begin. What depends on them is left to the merge. */
export function byFirstJobs(shard: Shard, jobsOf: (cell: Cell) => Jobs): ShardWork {
  return (session) => {
    const isOwn = dealer(shard);
    return session.eachCell((cell) =>
      doShare(
        session,
        () => jobsOf(cell),
        isOwn,
        (share) => session.progress(share, cell),
      ),
    );
  };
}

/** The shard takes every nth cell of a study that searches within each. `advice` is for when there are too few. */
export function byCells(
  shard: Shard,
  { cellCount }: Design,
  work: (session: Session, cell: Cell) => Promise<unknown>,
  advice = "Use fewer",
): ShardWork {
  if (cellCount < shard.count) {
    const cells = cellCount === 1 ? "there is 1 cell" : `there are ${cellCount} cells`;
    const cause = `each step of a search depends on the last, so a shard takes whole cells, and ${cells}`;
    throw indivisible(shard, `${cause}. ${advice}`);
  }
  return (session) => session.eachCell((cell) => work(session, cell), dealer(shard));
}

/** Deals items to the shards in turn. Each call says whether the next item is this shard's. */
function dealer({ index, count }: Shard): () => boolean {
  let dealt = 0;
  return () => dealt++ % count === index - 1;
}

/** The jobs are listed twice, first to count them, since those of a large sweep would not fit in memory together. */
async function doShare(
  session: Session,
  jobsOf: () => Jobs,
  isOwn: () => boolean,
  onProgress: (share: number) => void,
): Promise<void> {
  const numbers: number[] = [];
  let count = 0;
  for (const _ of jobsOf().items) {
    if (isOwn()) numbers.push(count);
    count++;
  }
  const { kind, items } = jobsOf();
  const own = (function* () {
    let [number, next] = [0, 0];
    for (const item of items) if (number++ === numbers[next]) yield { ...item, number: numbers[next++] };
  })();
  let done = 0;
  for await (const [, result] of session.map(kind, own, (item) => item.number)) {
    if (kind === "blocks") free(arraysOf(result as BlocksResult));
    onProgress(++done / numbers.length);
  }
}
