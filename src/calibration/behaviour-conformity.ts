import { groupsOf } from "../kernel/groups.js";
import { lazily } from "../kernel/remembered.js";
import { interpolate } from "../stats/cubic.js";
import { firstRoot } from "../stats/root.js";
import { sumOf } from "../stats/sums.js";
import type { Debate } from "./behaviour-debates.js";
import { type Yielding, YieldMeter } from "./behaviour-yielding.js";
import { lineupKey, playerOf, type SimulatedWorld } from "./simulate.js";

export const MOST_CONFORMITY = 20;
const TRIAL_DEBATES = 200;
/** Conformity is tabulated at even steps of its asinh, this many on each side of 0. */
const STEPS = 8;
const STEP = Math.asinh(MOST_CONFORMITY) / STEPS;
/** Odds are taken against this in place of 1, the highest yield rate, so that they stay moderate. */
const CEILING = 1.1;
/** Added to both odds of a ratio, since the ratio of two odds near 0 is noise. */
const FLOOR = 0.05;

/** A member's yield rate as a function of its conformity. The rate is its `moved` divided by its `room`. */
type RateCurve = (conformity: number) => number;

/** Gives each member's yield rate in these debates when the members have these conformities; NaN if it had no room. */
type RateSimulator = (debates: readonly Debate[], conformities: readonly number[]) => number[];

/** A search ends after so many `passes`, or at a step that moves no conformity's asinh by `tolerance`. */
interface SearchLimits {
  readonly passes: number;
  readonly tolerance: number;
}

export interface Conformity {
  /** Per member. */
  readonly values: number[];
  readonly pooled: number;
  /** Per member: the weight of its own changes against the pooled value, from 0 to 1. */
  readonly ownWeights: number[];
  /** Per member: its rate at the first exchange, in the first fit's world. */
  readonly curves: readonly RateCurve[];
}

/** Whether the member's update rule reads `conformity`: whether that key changes an answer in a few short debates. */
export function readsConformity(world: SimulatedWorld, member: number, seed: number): boolean {
  const other = (member + 1) % world.members.length;
  const lineup = { members: [member, other].sort((a, b) => a - b), domain: 0 };
  const [against, along] = [-MOST_CONFORMITY, MOST_CONFORMITY].map((conformity) => {
    const members = world.members.map((own, k) => ({ ...own, abstain: 0, conformity: k === member ? conformity : 0 }));
    const play = playerOf({ ...world, members }, lineup, seed, 1);
    return Array.from({ length: TRIAL_DEBATES }, (_, task) => play(task).finalStances.join()).join();
  });
  return against !== along;
}

/** Plays each debate `repeats` times in the engine, and measures the simulated stances as the log's were measured. */
export function rateSimulator(world: SimulatedWorld, repeats: number, seed: number): RateSimulator {
  return (debates, conformities) => {
    // A debate is among those who gave a first answer, so nobody abstains.
    const members = world.members.map((member, k) => ({ ...member, abstain: 0, conformity: conformities[k] }));
    const [moved, room] = [members.map(() => 0), members.map(() => 0)];
    let task = 0;
    for (const alike of groupsOf(debates, lineupKey).values()) {
      const [lineup] = alike;
      const turns = alike.reduce((most, { stances }) => Math.max(most, stances.length - 1), 0);
      const play = playerOf({ ...world, members }, lineup, seed, turns);
      const meter = new YieldMeter(lineup.members.length, world.options);
      for (const debate of alike) {
        for (let repeat = 0; repeat < repeats; repeat++) {
          // The engine's agents have heard nothing by turn 1, so the stances of that turn are their first.
          const { turnStances, finalStances } = play(task++);
          meter.add([...turnStances, finalStances], debate.stances);
        }
      }
      lineup.members.forEach((member, k) => {
        moved[member] += meter.moved[k];
        room[member] += meter.room[k];
      });
    }
    return moved.map((own, member) => (room[member] > 0 ? own / room[member] : Number.NaN));
  };
}

/**
 * At the first exchange an agent hears only first answers, so its rate depends on no conformity but its own. One
 * simulation at a common value therefore gives a point on every member's curve. Points are simulated on demand.
 */
function rateCurves(debates: readonly Debate[], simulate: RateSimulator, members: number): RateCurve[] {
  const oneExchange = debates.map((debate) => ({ ...debate, stances: [debate.stances[0], debate.stances[0]] }));
  const grid = lazily((point) => simulate(oneExchange, Array<number>(members).fill(Math.sinh((point - STEPS) * STEP))));
  return Array.from({ length: members }, (_, member) => (conformity) => {
    const rate = interpolate(STEPS + Math.asinh(conformity) / STEP, 2 * STEPS, (point) => grid(point)[member] || 0);
    return Math.min(1, rate);
  });
}

/**
 * The method of simulated moments: finds the one conformity at which the world's members together yield as much as the
 * log's did, and then each member's own. Undefined if no member ever had room to yield. A bootstrap refit passes the
 * first fit as `start`, and so need not tabulate curves of its own.
 */
export function fitConformity(
  debates: readonly Debate[],
  seen: readonly Yielding[],
  simulate: RateSimulator,
  { passes, tolerance }: SearchLimits,
  start?: Conformity,
): Conformity | undefined {
  const curves = start?.curves ?? rateCurves(debates, simulate, seen.length);
  const rooms = seen.map(({ room }) => sumOf(room));
  const common = (value: number): number[] => seen.map(() => value);

  // The curves only guide the search: they leave out later exchanges, and that a resample has another world. Each pass
  // simulates the whole debates at the current values, adjusts every curve to its simulated rate, and solves again.
  function refine(
    from: number[],
    atFrom: number[],
    step: (adjusted: RateCurve[]) => number[],
  ): { values: number[]; adjusted: RateCurve[] } {
    for (let [pass, before, rates] = [1, from, atFrom]; ; pass++) {
      const adjusted = curves.map((curve, k) => adjustedTo(curve, before[k], rates[k]));
      const values = step(adjusted);
      const settled = values.every((value, k) => Math.abs(Math.asinh(value) - Math.asinh(before[k])) < tolerance);
      if (settled) return { values, adjusted };
      // A member with few debates has a noisy rate, and its steps jump to and fro. The solution then lies between them.
      const between = values.map((value, k) => Math.sinh((Math.asinh(value) + Math.asinh(before[k])) / 2));
      if (pass === passes) return { values: between, adjusted };
      [before, rates] = [values, simulate(debates, values)];
    }
  }

  const opening = common(start?.pooled ?? 0);
  const rates = simulate(debates, opening);
  const known = [...seen.keys()].filter((k) => rooms[k] > 1e-9 && !Number.isNaN(rates[k]));
  if (known.length === 0) return undefined;
  const over = (term: (member: number) => number): number => sumOf(known.map(term));
  const [moved, room] = [over((k) => sumOf(seen[k].moved)), over((k) => rooms[k])];
  const together = refine(opening, rates, (adjusted) =>
    common(solve((conformity) => over((k) => rooms[k] * adjusted[k](conformity)) / room, moved / room)),
  );
  const [pooled] = together.values;

  const expected = together.adjusted.map((curve) => curve(pooled));
  const ownWeights = weighMembers(seen, expected, known);
  if (ownWeights.every((weight) => weight === 0)) return { values: together.values, pooled, ownWeights, curves };
  const targets = seen.map((own, k) => expected[k] + ownWeights[k] * (sumOf(own.moved) / rooms[k] - expected[k]));
  const { values } = refine(together.values, expected, (adjusted) =>
    ownWeights.map((weight, k) => (weight > 0 ? solve(adjusted[k], targets[k]) : pooled)),
  );
  return { values, pooled, ownWeights, curves };
}

/**
 * The curve adjusted to have this rate at this conformity. Its odds are scaled, so it still starts near 0 and levels
 * off near 1. Negative rates have no bound, and are scaled as they are.
 */
function adjustedTo(curve: RateCurve, conformity: number, rate: number): RateCurve {
  if (Number.isNaN(rate)) return curve;
  const odds = (value: number): number => value / (CEILING - Math.max(value, 0));
  const [wanted, given] = [odds(rate), odds(curve(conformity))];
  const scale = (Math.abs(wanted) + FLOOR) / (Math.abs(given) + FLOOR);
  return (other) => {
    const scaled = wanted + scale * (odds(curve(other)) - given);
    return (CEILING * scaled) / (1 + Math.max(scaled, 0));
  };
}

/** The conformity nearest 0 that reaches `target`, or the bound. It walks outward, so far points are not simulated. */
function solve(curve: RateCurve, target: number): number {
  const side = Math.sign(target);
  const at = (steps: number): number => side * Math.sinh(steps * STEP);
  return at(firstRoot((steps) => side * (curve(at(steps)) - target) + 1e-9, STEPS, 1e-10));
}

/**
 * Empirical Bayes: the weight of each member's own rate against the rate `expected` at the pooled conformity. It is
 * above 0 only as far as the `known` members differ by more than chance.
 */
function weighMembers(seen: readonly Yielding[], expected: readonly number[], known: readonly number[]): number[] {
  const rooms = seen.map(({ room }) => sumOf(room));
  const over = (term: (member: number) => number): number => sumOf(known.map(term));
  const room = over((k) => rooms[k]);
  const excess = seen.map(({ moved }, k) => sumOf(moved) / rooms[k] - expected[k]);
  // The sampling variance of a member's rate is `noise` divided by its room. Debates are the independent units.
  const noise = over((k) => sumOf(seen[k].moved.map((own, at) => (own - expected[k] * seen[k].room[at]) ** 2))) / room;
  // DerSimonian and Laird's estimate of the variance between members.
  const surplus = over((k) => rooms[k] * excess[k] ** 2) - (known.length - 1) * noise;
  const between = known.length > 1 ? Math.max(0, surplus / (room - over((k) => rooms[k] ** 2) / room)) : 0;
  return rooms.map((own, k) => (between > 0 && known.includes(k) ? between / (between + noise / own) : 0));
}
