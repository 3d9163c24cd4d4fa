import type { Member } from "../scenario/members.js";
import type { Evidence } from "../scenario/schema.js";
import { pairAddress } from "./purpose.js";

/** The reading slots of all the agents' packs, agent by agent. */
export interface Slots {
  readonly count: number;
  readonly author: Int32Array;
  /** Author and place in the pack: the entity of this slot's draws. */
  readonly address: Int32Array;
  /** The common origin it may hold, numbered from 0. */
  readonly common: Int32Array;
  readonly commonAddress: Int32Array;
  readonly commonCount: number;
  readonly overlap: Float64Array;
  readonly reliability: Float64Array;
  readonly excludes: Uint8Array;
  /** What it adds to the log-likelihood of the option it names. */
  readonly weight: Float64Array;
}

export function compileSlots(members: readonly Member[], options: number): Slots {
  // Only packs of one kind and reliability can hold the same origin, or overlap would change an agent's accuracy.
  const sorts = new Map<string, number>();
  const commons = new Map<number, number>();
  const slots = members.flatMap(({ evidence }, author) =>
    Array.from({ length: evidence.readings }, (_, place) => {
      const commonAddress = pairAddress(numberOf(sorts, `${evidence.kind} ${evidence.reliability}`), place);
      return { evidence, author, place, commonAddress, common: numberOf(commons, commonAddress) };
    }),
  );
  return {
    count: slots.length,
    author: Int32Array.from(slots, ({ author }) => author),
    address: Int32Array.from(slots, ({ author, place }) => pairAddress(author, place)),
    common: Int32Array.from(slots, ({ common }) => common),
    commonAddress: Int32Array.from(slots, ({ commonAddress }) => commonAddress),
    commonCount: commons.size,
    overlap: Float64Array.from(slots, ({ evidence }) => evidence.overlap),
    reliability: Float64Array.from(slots, ({ evidence }) => evidence.reliability),
    excludes: Uint8Array.from(slots, ({ evidence }) => Number(evidence.kind === "excludes")),
    weight: Float64Array.from(slots, ({ evidence }) => readingWeight(evidence, options)),
  };
}

function readingWeight({ kind, reliability }: Evidence, options: number): number {
  const odds = reliability / (1 - reliability);
  return kind === "supports" ? Math.log(odds * (options - 1)) : -Math.log(odds / (options - 1));
}

function numberOf<Name>(numbers: Map<Name, number>, name: Name): number {
  const number = numbers.get(name) ?? numbers.size;
  numbers.set(name, number);
  return number;
}
