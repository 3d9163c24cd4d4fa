import seedrandom from "seedrandom";

/** A sequential uniform stream for resampling and designs, named by the seed and what it is for. */
export function uniformStream(seed: number | string, purpose: string): () => number {
  return seedrandom.alea(JSON.stringify([String(seed), purpose]));
}
