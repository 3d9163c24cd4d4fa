import { argmax } from "../../../engine/argmax.js";
import type { ComparatorView, Decision } from "../../../engine/protocols/protocol.js";
import { NO_ANSWER } from "../../../records/task-record.js";

/** Adds up the reporters' weights by stance, and returns how many answered. */
export function tally(
  { reporters, stances }: ComparatorView,
  weightOf: (agent: number) => number,
  totals: Float64Array,
): number {
  totals.fill(0);
  let voters = 0;
  for (const agent of reporters) {
    if (stances[agent] === NO_ANSWER) continue;
    totals[stances[agent]] += weightOf(agent);
    voters++;
  }
  return voters;
}

/** Completes a vote whose totals stand in `out.probabilities`. Weights are scaled to a mean of 1: (votes + ½)/(N + H/2). */
export function decideByTotals({ options, draw }: ComparatorView, voters: number, out: Decision): void {
  const { probabilities } = out;
  const sum = probabilities.reduce((total, weight) => total + weight, 0);
  out.logOdds.fill(0);
  out.answer = sum > 0 ? argmax(probabilities, draw) : NO_ANSWER;
  for (let option = 0; option < options; option++) {
    probabilities[option] =
      sum > 0 ? ((voters * probabilities[option]) / sum + 0.5) / (voters + options / 2) : 1 / options;
  }
}

/** A vote under weights that are not negative, times those that a site gives. */
export function vote(view: ComparatorView, weightOf: (agent: number) => number, out: Decision): void {
  const { weights } = view.dossier;
  decideByTotals(
    view,
    tally(view, (agent) => weights[agent] * weightOf(agent), out.probabilities),
    out,
  );
}

/** Each agent's reliability. An agent with no record gets the reporters' mean. Undefined if no agent has a record. */
export function reliabilities({
  reporters,
  standing: { reliability },
}: ComparatorView): ((agent: number) => number) | undefined {
  let [sum, known] = [0, 0];
  for (const agent of reporters) {
    if (Number.isNaN(reliability[agent])) continue;
    sum += reliability[agent];
    known++;
  }
  if (known === 0) return undefined;
  return (agent) => (Number.isNaN(reliability[agent]) ? sum / known : reliability[agent]);
}

export const equal = (): number => 1;

/** Sums that differ by less than this share of their size differ only by rounding. */
export const ROUNDING = 1e-12;

/** Raises to the largest value those within `tolerance` of it, so that the order of a sum cannot settle a tie. */
export function levelTies(values: Float64Array, tolerance: number): void {
  let top = values[0];
  for (let k = 1; k < values.length; k++) top = Math.max(top, values[k]);
  for (let k = 0; k < values.length; k++) if (top - values[k] <= tolerance) values[k] = top;
}
