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
  const ties = options > 4 ? leadersOfMany(beliefs, options, stances) : leadersOfFew(beliefs, options, stances);
  if (ties < 0) breakStanceTies(beliefs, draw, turn, stances);
}

/** Writes each row's leader, or a negative number where it may have an equal. The result is negative if any is. */
function leadersOfMany(values: Float64Array, options: number, leaders: Int32Array): number {
  let ties = 0;
  for (let agent = 0; agent < leaders.length; agent++) {
    const best = firstLargest(values, Math.imul(agent, options), options);
    leaders[agent] = best;
    ties |= best;
  }
  return ties;
}

/** The same for two to four options, with no inner loop. A tie shows as a zero in the product of all the gaps. */
function leadersOfFew(values: Float64Array, width: number, leaders: Int32Array): number {
  const options = width | 0;
  let ties = 0;
  for (let agent = 0, row = 0, agents = leaders.length | 0; agent < agents; agent++, row = (row + options) | 0) {
    const a = values[row];
    const b = values[(row + 1) | 0];
    let best = +(b > a);
    let gaps = b - a;
    if (options > 2) {
      const c = values[(row + 2) | 0];
      const leads = +(c > a) & +(c > b);
      best = (best & ~leads) | (leads << 1);
      gaps *= (c - a) * (c - b);
      if (options > 3) {
        const d = values[(row + 3) | 0];
        best |= Math.imul(3, +(d > a) & +(d > b) & +(d > c));
        gaps *= (d - a) * (d - b) * (d - c);
      }
    }
    best |= +(Math.abs(gaps) > 0) - 1;
    leaders[agent] = best;
    ties |= best;
  }
  return ties;
}

function breakStanceTies(beliefs: Float64Array, draw: AddressedDraw, turn: number, stances: Int32Array): void {
  const options = (beliefs.length / stances.length) | 0;
  for (let agent = 0; agent < stances.length; agent++) {
    if (stances[agent] < 0) stances[agent] = stanceOf(beliefs, options, agent, draw, turn);
  }
}

/** The stance that `chooseStances` gives one agent. */
export function stanceOf(
  beliefs: Float64Array,
  options: number,
  agent: number,
  draw: AddressedDraw,
  turn: number,
): number {
  const row = agent * options;
  const best = firstLargest(beliefs, row, options);
  return best >= 0 ? best : breakTie(beliefs, row, options, ~best, draw.at(Purpose.stanceTie, agent), turn);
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
