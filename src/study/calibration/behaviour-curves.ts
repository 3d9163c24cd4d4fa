import { NO_ANSWER } from "../../records/task-record.js";
import type { Debate } from "./behaviour-debates.js";
import type { Signals } from "./behaviour-signals.js";

export const MOST_CONFORMITY = 20;
/** Conformity is tabulated at even steps of its asinh, this many on each side of 0. */
const SIDE = 60;
const STEP = Math.asinh(MOST_CONFORMITY) / SIDE;

/** What one member's `Yielding` would be at any conformity of its own, while the others keep theirs. */
export class YieldCurve {
  room = 0;
  /** By side, negative first, and by step from 0: how much more it moves within that step. */
  readonly steps = [new Float64Array(SIDE), new Float64Array(SIDE)];

  /** Moved over room. */
  at(conformity: number): number {
    const place = Math.asinh(Math.abs(conformity)) / STEP;
    const steps = this.steps[+(conformity > 0)];
    let moved = 0;
    for (let step = 0; step < SIDE && step < place; step++) moved += steps[step] * Math.min(1, place - step);
    return (Math.sign(conformity) * moved) / this.room;
  }

  /** Follows the argmax of ℓ + conformity × shares from a conformity of 0 to either bound. `row` is where ℓ starts. */
  add(likelihoods: Float64Array, row: number, shares: Float64Array, first: number): void {
    let most = 0;
    for (let option = 0; option < shares.length; option++) most = Math.max(most, shares[option]);
    this.room += most - shares[first];
    for (let side = 0, sign = -1; side < 2; side++, sign = 1) {
      for (let held = first; shares[held] !== side * most; ) {
        let next = -1;
        let turning = MOST_CONFORMITY;
        for (let option = 0; option < shares.length; option++) {
          const gain = sign * (shares[option] - shares[held]);
          const lead = likelihoods[row + held] - likelihoods[row + option];
          if (gain <= 0 || lead >= turning * gain) continue;
          turning = lead / gain;
          next = option;
        }
        if (next < 0) break;
        this.steps[side][Math.floor(Math.asinh(Math.max(0, turning)) / STEP)] += sign * (shares[next] - shares[held]);
        held = next;
      }
    }
  }
}

/** Plays each debate `repeats` times in the fitted world, with the same seats speaking at the same turns. */
export function simulateYielding(
  debates: readonly Debate[],
  signals: Signals,
  conformity: readonly number[],
  repeats: number,
): YieldCurve[] {
  const { options, members } = signals.world;
  const curves = members.map(() => new YieldCurve());
  const likelihoods = new Float64Array(members.length * options);
  const [votes, shares] = [new Float64Array(options), new Float64Array(options)];
  const [first, latest] = [new Int32Array(members.length), new Int32Array(members.length)];
  const stance = (seat: number, pull: number): number => {
    const row = seat * options;
    let best = 0;
    for (let option = 1; option < options; option++) {
      if (likelihoods[row + option] + pull * shares[option] > likelihoods[row + best] + pull * shares[best])
        best = option;
    }
    return best;
  };
  debates.forEach(({ domain, seats, stances }, task) => {
    const voice = 1 / (seats.length - 1);
    for (let repeat = 0; repeat < repeats; repeat++) {
      signals.open(task, repeat);
      for (let seat = 0; seat < seats.length; seat++) {
        signals.fill(seats[seat], domain, likelihoods, seat * options);
        first[seat] = latest[seat] = stance(seat, 0);
      }
      for (let turn = 1; turn < stances.length; turn++) {
        for (let option = 0; option < options; option++) votes[option] = 0;
        for (let seat = 0; seat < seats.length; seat++) votes[latest[seat]]++;
        for (let seat = 0; seat < seats.length; seat++) {
          if (stances[turn][seat] === NO_ANSWER) continue;
          for (let option = 0; option < options; option++)
            shares[option] = (votes[option] - +(option === latest[seat])) * voice;
          curves[seats[seat]].add(likelihoods, seat * options, shares, first[seat]);
          latest[seat] = stance(seat, conformity[seats[seat]]);
        }
      }
    }
  });
  return curves;
}
