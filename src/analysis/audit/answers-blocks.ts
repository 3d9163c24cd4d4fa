import { groupBy } from "../../kernel/groups.js";
import { InputError } from "../../kernel/input-error.js";
import { clusterDegrees } from "../inference/degrees-of-freedom.js";
import { quoted } from "../logs/place.js";

/** Items cut into the blocks that the jackknife leaves out in turn. */
interface Blocks {
  readonly members: readonly Iterable<number>[];
  /** Only if the blocks are made of clusters: the items in each. */
  readonly sizes?: readonly number[];
}

/** The same number of blocks as a simulated run has. */
export const MOST_BLOCKS = 200;
/** Up to this many clusters are each a block, so that the error is the one that other programs give. */
const MOST_CLUSTERS = 2000;

/** As many blocks as memory and time allow, if each takes `size` numbers. No cluster is ever split. */
export function blocksOf(items: Int32Array, size: number, cluster?: Int32Array): Blocks {
  const affordable = Math.max(20, Math.floor(4e6 / size));
  if (!cluster) {
    const count = Math.min(MOST_BLOCKS, affordable, items.length);
    const edge = (block: number): number => Math.ceil((block * items.length) / count);
    return { members: Array.from({ length: count }, (_, block) => items.subarray(edge(block), edge(block + 1))) };
  }
  const clusters = groupBy(items, (item) => cluster[item]);
  const count = Math.min(MOST_CLUSTERS, affordable, clusters.length);
  // Clusters go to the blocks in rotation, since the large ones tend to come first.
  const members = Array.from({ length: count }, (): number[] => []);
  clusters.forEach((own, k) => {
    for (const item of own) members[k % count].push(item);
  });
  return { members, sizes: members.map(({ length }) => length) };
}

/** A note on the clusters behind the standard errors. A column that gives fewer than two clusters is refused. */
export function clusterNote(cluster: Int32Array, column: string): string {
  const sizes = groupBy(cluster, (own) => own).map(({ length }) => length);
  if (sizes.length < 2) {
    throw new InputError(`--cluster ${quoted(column)}: all items are in one cluster, and an error needs at least two`);
  }
  return `Errors allow for ${sizes.length} clusters by ${quoted(column)}, which give ${+clusterDegrees(sizes).toFixed(1)} degrees of freedom to a mean over all items.`;
}
