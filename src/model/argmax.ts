import type { AddressedDraw, Draw } from "../kernel/key.js";
import { Purpose } from "./purpose.js";

/** The position of the largest value. Ties break evenly, by `draw`. */
export function argmax(values: Float64Array, draw: Draw): number {
  const best = firstLargest(values, 0, values.length);
  return best >= 0 ? best : breakTie(values, 0, values.length, ~best, draw, 0);
}

/** Each agent's stance: the argmax of its row of `beliefs`, with ties broken by a draw of that agent and turn. */
export function chooseStances(beliefs: Float64Array, draw: AddressedDraw, turn: number, stances: Int32Array): void {
  const options = (beliefs.length / stances.length) | 0;
  let ties = 0;
  for (let agent = 0; agent < stances.length; agent++) {
    const best = firstLargest(beliefs, Math.imul(agent, options), options);
    stances[agent] = best;
    ties |= best;
  }
  for (let agent = 0; ties < 0 && agent < stances.length; agent++) {
    if (stances[agent] >= 0) continue;
    stances[agent] = breakTie(
      beliefs,
      agent * options,
      options,
      ~stances[agent],
      draw.at(Purpose.stanceTie, agent),
      turn,
    );
  }
}

/** The position of the first largest of `count` values, with its bits flipped if it may have an equal. */
function firstLargest(values: Float64Array, from: number, count: number): number {
  let best = from;
  let equals = 0;
  // Arithmetic in place of branches: which option leads is a coin toss that the processor cannot predict.
  for (let at = (from + 1) | 0, end = (from + count) | 0; at < end; at++) {
    const value = values[at];
    const top = values[best];
    if (value === top) equals = -1;
    best = (best + Math.imul(at - best, +(value > top))) | 0;
  }
  return (best - from) ^ equals;
}

function breakTie(values: Float64Array, from: number, count: number, best: number, draw: Draw, index: number): number {
  const top = values[from + best];
  let tied = 0;
  for (let k = best; k < count; k++) tied += +(values[from + k] === top);
  if (tied < 2) return best;
  let chosen = best;
  for (let skip = (draw.uniform(index) * tied) | 0; skip > 0; skip -= +(values[from + chosen] === top)) chosen++;
  return chosen;
}
