import { binOf, EDGES, placeIn } from "../../../stats/decimal-grid.js";

export const BINS = EDGES.length;
/**
 * A bin's sums. For false claims and for true ones: how many scored in it or above, and the sum of their scores' places
 * within it. Then the sum of the squared places.
 */
const [REACHED, PLACES, SQUARES, WIDTH] = [0, 2, 4, 5];
/** The largest share of sound–false pairs that may fall in the same bin, where their order is only approximated. */
const MOST_UNRESOLVED = 0.25;

/** One gate's scores, binned by soundness. An empty last bin ends the running counts. */
export class ScoreHistogram {
  static readonly size = (BINS + 1) * WIDTH;
  /** Held back until `flush`, so that the sums can hold running counts and a point on the curve is one division. */
  private readonly counts = new Float64Array(2 * BINS);

  add(score: number, sound: number, sums: Float64Array, start: number): void {
    const bin = binOf(score);
    const place = placeIn(bin, score);
    this.counts[2 * bin + sound]++;
    sums[start + bin * WIDTH + PLACES + sound] += place;
    sums[start + bin * WIDTH + SQUARES] += place * place;
  }

  flush(sums: Float64Array, start: number): void {
    for (let sound = 0; sound < 2; sound++) {
      for (let bin = BINS - 1, reached = 0; bin >= 0; bin--) {
        reached += this.counts[2 * bin + sound];
        sums[reachedAt(start, bin, sound)] += reached;
      }
    }
    this.counts.fill(0);
  }
}

/** Where the sums hold the count of claims whose score reached that bin's edge. */
export function reachedAt(start: number, bin: number, sound: number): number {
  return start + bin * WIDTH + REACHED + sound;
}

/** Of all pairs of a true and a false scored claim, how many the sound one wins, with ties as half. NaN if too coarse. */
export function pairsWon(sums: Float64Array, start: number): number {
  let [won, unresolved] = [0, 0];
  for (let at = start; at < start + BINS * WIDTH; at += WIDTH) {
    const above = sums[at + WIDTH + REACHED + 1];
    const unsound = sums[at + REACHED] - sums[at + WIDTH + REACHED];
    const sound = sums[at + REACHED + 1] - above;
    const pairs = sound * unsound;
    won += unsound * above + pairs / 2;
    if (pairs === 0) continue;
    const square = sums[at + SQUARES] / (sound + unsound);
    const variance = square - ((sums[at + PLACES] + sums[at + PLACES + 1]) / (sound + unsound)) ** 2;
    // A bin that holds a single value is a true tie.
    if (variance <= 1e-10 * square || square <= 0) continue;
    // Exact if both densities are straight lines over a bin that is evenly filled.
    const lead = (sums[at + PLACES + 1] / sound - sums[at + PLACES] / unsound) / Math.sqrt(12 * variance);
    won += pairs * Math.max(-0.5, Math.min(0.5, lead));
    unresolved += pairs;
  }
  return unresolved > MOST_UNRESOLVED * sums[start + REACHED] * sums[start + REACHED + 1] ? Number.NaN : won;
}
