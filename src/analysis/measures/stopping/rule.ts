import { softmax } from "../../../stats/softmax.js";
import { maxAbs } from "../../../stats/vectors.js";
import { lookAhead } from "./look-ahead.js";
import { chancesOf, type Offer, twoOptionThreshold } from "./offer.js";

type Move = "commit" | "read" | "unsolved";

/** A reader commits if the gain from another reading is no more than this rounding error. */
const TIE = 1e-12;
/** If the bounds on that gain enclose 0 but are this close together, their midpoint decides the move. */
const CLOSE = 1e-3;
const REMEMBERED = 10_000;

/**
 * The optimal rule for a reader that may commit or buy readings, one at a time and as many as it likes.
 * The beliefs that commit to an option form a convex set, symmetric in the rivals. So for a given probability of the
 * leader, a single rival is the hardest case and even rivals the easiest, and only beliefs in between need a search.
 */
export class StoppingRule {
  /** From this probability of the leading option on, every belief commits. */
  readonly sure: number;
  /** Below this one, none does. */
  readonly unsure: number;
  private readonly belief: Float64Array;
  private readonly solved = new Map<string, Move>();

  constructor(private readonly offer: Offer) {
    const { options, cost } = offer;
    const { hit, miss } = chancesOf(offer);
    const neverPays = 2 * Math.abs(hit - miss) * (1 - 1 / options) <= cost;
    this.belief = new Float64Array(options);
    this.sure = neverPays ? 0 : twoOptionThreshold(offer) - TIE;
    this.unsure = neverPays || options === 2 ? this.sure : this.evenRivalsThreshold();
  }

  /** The best move at the log-odds that start at `from`. */
  move(logOdds: Float64Array, from: number): Move {
    const { belief, solved } = this;
    softmax(logOdds, from, belief);
    const top = maxAbs(belief);
    if (top >= this.sure) return "commit";
    if (top < this.unsure) return "read";
    // Readers without a private signal reach the same few beliefs, so moves are cached. The belief is rounded before the
    // search, so that a move does not depend on what is in the cache.
    const rounded = Array.from(belief.sort(), (probability) => Math.round(probability * 1e12) / 1e12);
    const key = rounded.join();
    const move = solved.get(key) ?? this.search(rounded);
    if (solved.size < REMEMBERED) solved.set(key, move);
    return move;
  }

  private search(belief: readonly number[]): Move {
    let guess: Move = "unsolved";
    for (let finest = 0.01; finest > 1e-14; finest /= 5) {
      const gain = lookAhead(this.offer, belief, this.sure, finest);
      if (gain === undefined) break;
      if (gain.lower > TIE) return "read";
      if (gain.upper <= TIE) return "commit";
      if (gain.upper - gain.lower < CLOSE) guess = gain.lower + gain.upper > 0 ? "read" : "commit";
    }
    return guess;
  }

  /** The highest probability of the leader at which another reading was found to pay, when its rivals are equally likely. */
  private evenRivalsThreshold(): number {
    const { options } = this.offer;
    let [reads, other] = [1 / options - TIE, this.sure];
    for (let halving = 0; halving < 12; halving++) {
      const top = (reads + other) / 2;
      const move = this.search(Array.from({ length: options }, (_, k) => (k ? (1 - top) / (options - 1) : top)));
      if (move === "unsolved") break;
      if (move === "read") reads = top;
      else other = top;
    }
    return reads;
  }
}

const KEPT = 16;
const recent = new Map<string, StoppingRule>();

/** The rule for an offer. Solving one can take a second, and every batch of a run asks again. */
export function ruleFor(offer: Offer): StoppingRule {
  const id = `${offer.options} ${offer.weight} ${offer.cost}`;
  const rule = recent.get(id) ?? new StoppingRule(offer);
  if (recent.size >= KEPT && !recent.has(id)) recent.clear();
  recent.set(id, rule);
  return rule;
}
