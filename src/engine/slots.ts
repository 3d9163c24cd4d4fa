import type { Member } from "../scenario/members.js";
import type { Evidence, Scenario } from "../scenario/schema.js";
import { pairAddress } from "./purpose.js";

/** Twins' places in a pack are numbered from here, so that their draws' addresses never meet those of readings. */
const FIRST_TWIN_PLACE = 128;

/** The rows of a task's claims: every agent's readings, agent by agent, and then the twins, pair by pair. */
export interface Slots {
  readonly count: number;
  /** How many rows are readings. */
  readonly readings: number;
  /** An agent's readings run from `firstRow[agent]` up to the next agent's. */
  readonly firstRow: Int32Array;
  readonly author: Int32Array;
  /** Author and place in the pack: the entity of this slot's draws. */
  readonly address: Int32Array;
  /** The common origin it may hold, numbered from 0. */
  readonly common: Int32Array;
  readonly commonAddress: Int32Array;
  readonly commonCount: number;
  readonly overlap: Float64Array;
  /** The share of tasks on which it is made false. Only shared readings have one above 0. */
  readonly misleading: Float64Array;
  /** The chance that it is sound: 1 and 0 for twins. */
  readonly reliability: Float64Array;
  readonly excludes: Uint8Array;
  /** What it adds to the log-likelihood of the option it names. */
  readonly weight: Float64Array;
}

export function compileSlots(scenario: Scenario, members: readonly Member[], plantedPairs: number): Slots {
  const readings = members.flatMap(({ evidence }, author) =>
    Array.from({ length: evidence.readings }, (_, place) => ({
      evidence: evidenceAt(evidence, place),
      author,
      place,
      chance: evidence.reliability,
    })),
  );
  const twins = Array.from({ length: 2 * plantedPairs }, (_, k) => ({
    evidence: { ...scenario.evidence, overlap: 0, misleading: undefined },
    author: (k >> 1) % members.length,
    place: FIRST_TWIN_PLACE + k,
    chance: 1 - (k % 2),
  }));
  const slots = [...readings, ...twins];
  // Only slots that are equally often sound can hold the same origin, or overlap would change an agent's accuracy.
  const sorts = new Map<string, number>();
  const commons = new Map<number, number>();
  const commonAddress = Int32Array.from(slots, ({ evidence, place }) =>
    pairAddress(numberOf(sorts, `${evidence.kind} ${evidence.reliability} ${evidence.misleading ?? 0}`), place),
  );
  const firstRow = new Int32Array(members.length + 1);
  for (const [agent, { evidence }] of members.entries()) firstRow[agent + 1] = firstRow[agent] + evidence.readings;
  return {
    count: slots.length,
    readings: readings.length,
    firstRow,
    author: Int32Array.from(slots, ({ author }) => author),
    address: Int32Array.from(slots, ({ author, place }) => pairAddress(author, place)),
    common: commonAddress.map((address) => numberOf(commons, address)),
    commonAddress,
    commonCount: commons.size,
    overlap: Float64Array.from(slots, ({ evidence }) => evidence.overlap),
    misleading: Float64Array.from(slots, ({ evidence }) => evidence.misleading ?? 0),
    reliability: Float64Array.from(slots, ({ chance }) => chance),
    excludes: Uint8Array.from(slots, ({ evidence }) => Number(evidence.kind === "excludes")),
    weight: Float64Array.from(slots, ({ evidence }) => readingWeight(evidence, scenario.tasks.options)),
  };
}

/** A pack's first `shared` slots always hold the common origin, and only they can mislead. */
function evidenceAt(pack: Evidence, place: number): Evidence {
  return place < (pack.shared ?? 0) ? { ...pack, overlap: 1 } : { ...pack, misleading: undefined };
}

function readingWeight({ kind, reliability }: Evidence, options: number): number {
  const odds = reliability / (1 - reliability);
  // At chance, rounding must not turn the sign, which tells the two kinds apart.
  const strength = Math.max(0, Math.log(kind === "supports" ? odds * (options - 1) : odds / (options - 1)));
  return kind === "supports" ? strength : -strength;
}

function numberOf<Name>(numbers: Map<Name, number>, name: Name): number {
  const number = numbers.get(name) ?? numbers.size;
  numbers.set(name, number);
  return number;
}
