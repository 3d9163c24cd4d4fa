import * as hash from "../../kernel/hash.js";
import type { Key } from "../../kernel/key.js";

// Local constants are faster than imports, which V8 looks up and checks at every use.
const { streamBits, unitInterval } = hash;

/** The noise is bounded from the top bits of its uniform draw, which name one of this many equal steps. */
const STEP_BITS = 10;
const STEPS = 1 << STEP_BITS;
/** Far more than the rounding of two logarithms. */
const SLACK = 1e-9;

const gumbel = (uniform: number): number => -Math.log(-Math.log(uniform));
/** The draw at the start of a step, or the largest there is. */
const edge = (step: number): number => unitInterval(Math.min(step * 2 ** (32 - STEP_BITS), 2 ** 32 - 1) - 2 ** 31);
const LEAST = Float64Array.from({ length: STEPS }, (_, step) => gumbel(edge(step)) - SLACK);
const MOST = Float64Array.from({ length: STEPS }, (_, step) => gumbel(edge(step + 1)) + SLACK);

/** What `leader` returns when the scores must still be compared. */
export const UNDECIDED = -1;

/**
 * Finds the largest score after Gumbel noise, which is the same as drawing from the softmax. The noise costs two
 * logarithms an option, so it is first bounded from a table, and only worked out where the bounds leave a doubt.
 */
export class GumbelRace {
  /** The options that could still win when they were reached, and the most that each can score. */
  private readonly runners: Int32Array;
  private readonly reach: Float64Array;

  constructor(options: number) {
    this.runners = new Int32Array(options);
    this.reach = new Float64Array(options);
  }

  /**
   * The option that wins, where option k has the noise of a `Draw`'s `uniform(k + 1)` at this purpose and entity.
   * If it returns `UNDECIDED`, `scores` now hold the noise, and −∞ for the options that cannot win.
   */
  leader(scores: Float64Array, noise: number, key: Key, purpose: number, entity: number): number {
    const { runners, reach } = this;
    const stream = key.stream(purpose, entity);
    const { salt } = key;
    let assured = Number.NEGATIVE_INFINITY;
    let count = 0;
    for (let k = 0; k < scores.length; k++) {
      const step = (streamBits(stream, salt, 2 * k + 3) >> (32 - STEP_BITS)) + (STEPS >> 1);
      const most = scores[k] + noise * MOST[step];
      if (most < assured) continue;
      assured = Math.max(assured, scores[k] + noise * LEAST[step]);
      runners[count] = k;
      reach[count++] = most;
    }
    let left = 0;
    for (let at = 0; at < count; at++) if (reach[at] >= assured) runners[left++] = runners[at];
    if (left === 1) return runners[0];
    for (let k = 0, at = 0; k < scores.length; k++) {
      if (at < left && runners[at] === k) {
        scores[k] += noise * gumbel(unitInterval(streamBits(stream, salt, 2 * k + 3)));
        at++;
      } else scores[k] = Number.NEGATIVE_INFINITY;
    }
    return UNDECIDED;
  }
}
