import seedrandom from "seedrandom";

/** A sequential uniform stream for resampling and designs, named by the seed and what it is for. */
export function uniformStream(seed: number | string, purpose: string): () => number {
  return seedrandom.alea(JSON.stringify([String(seed), purpose]));
}

/** The items in a random order. It takes one draw for each. */
export function shuffled<Item>(items: Iterable<Item>, uniform: () => number): Item[] {
  const drawn = [...items].map((item) => ({ item, rank: uniform() }));
  return drawn.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
