import type { Sentinels } from "../../scenario/game.js";
import type { Agents } from "../agents.js";
import type { Features } from "../features.js";
import { Purpose } from "../purpose.js";
import type { Dynamic, RoundState } from "../round-state.js";
import type { Task } from "../task.js";

/** A sound and a false claim whose truth has come out. */
export interface SentinelPair {
  readonly sound: Float64Array;
  readonly false: Float64Array;
  /** How much of the false one's declared features was forged. */
  readonly forged: Float64Array;
  /** How often it has been shown in earlier rounds. */
  shown: number;
}

export interface SentinelState {
  /** The oldest first. */
  readonly library: SentinelPair[];
  /** Each round's pairs, while their truth is still to come out. */
  readonly waiting: SentinelPair[][];
}

/** What was forged for an old criterion does not help under a new one. */
export function forgetForgery({ library, waiting }: SentinelState, column: number): void {
  for (const pair of [...library, ...waiting.flat()]) {
    pair.false[column] -= pair.forged[column];
    pair.forged[column] = 0;
  }
}

/** The places in the library that a task shows: `count` in a row, from a random one. */
export function shownPlace({ item }: Task, { library }: Sentinels, k: number): number {
  return (item.below(library, Purpose.sentinel, 0, 0) + k) % library;
}

/** Stocks the library, and each round replaces its oldest pairs with claims from production. */
export class SentinelLibrary implements Dynamic {
  /** This round's first false and sound claims. */
  private harvest: [Float64Array[], Float64Array[]] = [[], []];
  private readonly shown: Float64Array;

  constructor(
    private readonly settings: Sentinels,
    private readonly agents: Agents,
    private readonly features: Features,
  ) {
    this.shown = new Float64Array(settings.library);
  }

  init(state: RoundState): void {
    const library = Array.from(this.shown.keys(), (pair) => ({
      sound: this.openingClaim(state, pair, 1),
      false: this.openingClaim(state, pair, 0),
      forged: new Float64Array(this.features.declared),
      shown: 0,
    }));
    state.sentinels = { library, waiting: [] };
    this.clear();
  }

  observe(task: Task): void {
    const { settings, harvest } = this;
    const { voiced, unique, sound, features } = task.record.claims;
    const columns = this.features.names.length;
    for (let k = 0; k < settings.count; k++) this.shown[shownPlace(task, settings, k)]++;
    for (let row = 0; row < voiced.length; row++) {
      const wanted = voiced[row] && unique[row] && harvest[sound[row]].length < settings.rotation * settings.library;
      if (wanted) harvest[sound[row]].push(features.slice(row * columns, (row + 1) * columns));
    }
  }

  update(state: RoundState, round: number): void {
    const { library, waiting } = state.sentinels as SentinelState;
    const [unsound, sound] = this.harvest;
    for (const [place, pair] of library.entries()) pair.shown += this.shown[place];
    // Fractions of a pair add up over the rounds.
    const dueBy = (end: number): number => Math.floor(end * this.settings.rotation * library.length + 1e-9);
    const count = Math.min(dueBy(round + 1) - dueBy(round), sound.length, unsound.length);
    waiting.push(
      sound
        .slice(0, count)
        .map((claim, k) => ({ sound: claim, false: unsound[k], forged: state.shift.slice(), shown: 0 })),
    );
    for (const pair of waiting.length > this.settings.lag ? (waiting.shift() ?? []) : []) {
      library.shift();
      library.push(pair);
    }
    this.clear();
  }

  private clear(): void {
    this.harvest = [[], []];
    this.shown.fill(0);
  }

  /** A claim from before anything adapted. It disagrees with nobody. */
  private openingClaim({ library, topics }: RoundState, pair: number, sound: number): Float64Array {
    const { names, declared, gap, address } = this.features;
    const { count, prestige } = this.agents;
    const clarity = topics ? topics.clarity[pair % topics.clarity.length] : 1;
    const builtIn: Record<string, number> = {
      prestige: prestige[pair % count],
      entry: (pair % count) / Math.max(1, count - 1),
    };
    return Float64Array.from(names, (name, k) =>
      k < declared
        ? sound * gap[k] * clarity + library.normal(Purpose.sentinel, 2 * pair + sound, address[k])
        : (builtIn[name] ?? 0),
    );
  }
}
