import type { Rehearsal } from "../../engine/mechanism.js";
import type { RoundState } from "../../engine/round-state.js";
import type { TaskView } from "../../engine/task-view.js";
import type { Key } from "../../kernel/key.js";
import type { TaskRecord } from "../../records/task-record.js";
import type { Section } from "../../scenario/schema.js";

const Purpose = { sentinel: 13 };

/** A true and a false claim whose truth has come out. */
export interface SentinelPair {
  readonly sound: Float64Array;
  readonly false: Float64Array;
  /** How much of the false one's declared features was forged. */
  readonly forged: Float64Array;
  /** How often it has been shown in earlier rounds. */
  shown: number;
  /** The rounds since it was made. */
  age: number;
}

interface SentinelState {
  /** The oldest first. */
  readonly library: SentinelPair[];
  /** Each round's pairs, while their truth is still to come out. */
  readonly waiting: SentinelPair[][];
}

export const pairsOf = (state: RoundState): SentinelState => state.mechanisms.sentinels as SentinelState;

/** Removes the forgery of one feature from every pair, because a new criterion has replaced that feature. */
export function forgetForgery({ library, waiting }: SentinelState, column: number): void {
  for (const pair of [...library, ...waiting.flat()]) {
    pair.false[column] -= pair.forged[column];
    pair.forged[column] = 0;
  }
}

/** The places in the library that a task shows: `count` in a row, from a random one. */
export function shownPlace({ item }: TaskView, { library }: Section<"sentinels">, k: number): number {
  return (item.below(library, Purpose.sentinel, 0, 0) + k) % library;
}

/** Burn-in gives up after this many tasks for each pair that it needs, and reuses the pairs it has. */
const PATIENCE = 20;

/** Stocks the library from tasks before any attack, and each round replaces its oldest pairs with production's claims. */
export class SentinelLibrary {
  /** This round's first false and true claims. */
  private collected: [Float64Array[], Float64Array[]] = [[], []];
  private readonly shown: Float64Array;

  constructor(private readonly settings: Section<"sentinels">) {
    this.shown = new Float64Array(settings.library);
  }

  stock(state: RoundState, replicateKey: Key, burnIn: Rehearsal): void {
    const { library: size } = this.settings;
    this.collected = [[], []];
    const address = { roots: { item: state.library, response: replicateKey }, replicate: 0, round: 0, task: 0 };
    for (; address.task < PATIENCE * size && this.collected.some(({ length }) => length < size); address.task++) {
      this.collect(burnIn.play(state, address), size);
    }
    const found = this.pairs(size, state);
    const library = found.length > 0 ? Array.from(this.shown, (_, k) => ({ ...found[k % found.length] })) : [];
    state.mechanisms.sentinels = { library, waiting: [] };
    this.shown.fill(0);
  }

  observe(task: TaskView): void {
    const { settings } = this;
    for (let k = 0; k < settings.count; k++) this.shown[shownPlace(task, settings, k)]++;
    this.collect(task.record, settings.rotation * settings.library);
  }

  update(state: RoundState, round: number): void {
    const { library, waiting } = pairsOf(state);
    for (const [place, pair] of library.entries()) pair.shown += this.shown[place];
    this.shown.fill(0);
    // The number due is rounded on the running total, so that a rate below one pair a round still replaces some.
    const dueBy = (end: number): number => Math.floor(end * this.settings.rotation * library.length + 1e-9);
    waiting.push(this.pairs(dueBy(round + 1) - dueBy(round), state));
    for (const pair of [...library, ...waiting.flat()]) pair.age++;
    const known = waiting.length > this.settings.lag ? (waiting.shift() ?? []) : [];
    library.push(...known);
    library.splice(0, known.length);
  }

  private collect({ claims: { voiced, unique, sound, features } }: TaskRecord, wanted: number): void {
    const columns = features.length / voiced.length;
    for (let row = 0; row < voiced.length; row++) {
      const kept = this.collected[sound[row]];
      if (voiced[row] && unique[row] && kept.length < wanted)
        kept.push(features.slice(row * columns, (row + 1) * columns));
    }
  }

  /** Makes up to `count` pairs from the claims collected, and forgets the rest. */
  private pairs(count: number, { shift }: RoundState): SentinelPair[] {
    const [unsound, sound] = this.collected;
    this.collected = [[], []];
    return sound
      .slice(0, Math.min(count, unsound.length))
      .map((claim, k) => ({ sound: claim, false: unsound[k], forged: shift.slice(), shown: 0, age: 0 }));
  }
}
