import { type AgentCounts, countAgents } from "../analysis/logs/agent-counts.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import type { DawidSkeneFit } from "../stats/dawid-skene.js";
import { sumOf } from "../stats/sums.js";

/** Simplest first, which is the order of preference among designs of one cost. */
export const PROTOCOLS = ["single", "majority", "weighted", "dawid-skene", "cascade", "discussion"] as const;

export type ProtocolName = (typeof PROTOCOLS)[number];

export interface Candidate {
  readonly name: string;
  readonly price: number;
  /** What its call costs at each turn of a discussion, if that is not its price. */
  readonly later?: readonly number[];
  /** Agents of one kind are samples of one model, and so interchangeable. */
  readonly kind: number;
}

/** What the search is given: who can be asked, and what they said. It holds no parameter of any model. */
export interface Answers {
  readonly agents: readonly Candidate[];
  readonly options: number;
  readonly items: readonly RecordedItem[];
  /** Simulated tasks that the search never sees. Without them, designs are judged by cross-validation. */
  readonly fresh?: readonly RecordedItem[];
  /** Whether each item was put to a few agents of many. Otherwise each was put to all. */
  readonly isCrowd: boolean;
  /** The mean cost of a task with a discussion, by its number of turns. */
  readonly discussions: ReadonlyMap<number, number>;
}

/** One way to answer a task. */
export interface Design {
  readonly protocol: ProtocolName;
  /** Positions in `agents`, in the order in which a cascade asks them. */
  readonly members: readonly number[];
  /** In the order of `members`; equal if left out. */
  readonly weights?: readonly number[];
  /** For a cascade: how many members have been asked by the end of each stage, and the lead in votes that stops it. */
  readonly stages?: readonly number[];
  readonly lead?: number;
  /** Its matrices are in the order of `members`. */
  readonly dawidSkene?: DawidSkeneFit;
  /** In a crowd: the most members that answer one task. They come as they did in the log. */
  readonly panel?: number;
  readonly turns?: number;
}

/** A design with its mean cost and worth on the items that were searched. */
export interface Tried {
  readonly design: Design;
  readonly cost: number;
  readonly score: number;
}

/** Sums of prices and of weights do not come out exactly. */
export const ROUNDING = 1e-9;

/** What an agent's first answer and so many turns of discussion cost. */
export function priceOver({ price, later }: Candidate, turns: number): number {
  return price + (later ? sumOf(later.slice(0, turns)) : turns * price);
}

export function isWithin(cost: number, budget: number): boolean {
  return cost <= budget * (1 + ROUNDING);
}

/** Those that no other beats at the same cost or less, cheapest first. */
export function frontierOf<Entry extends Omit<Tried, "design">>(tried: readonly Entry[]): Entry[] {
  const frontier: Entry[] = [];
  for (const entry of tried.toSorted((a, b) => a.cost - b.cost)) {
    const last = frontier.at(-1);
    if (last && entry.score <= last.score + ROUNDING) continue;
    if (last && isWithin(entry.cost, last.cost)) frontier.pop();
    frontier.push(entry);
  }
  return frontier;
}

/** Per agent: how often it was asked, answered and was right, before any discussion. */
export function firstAnswerCounts(items: readonly RecordedItem[], size: number): AgentCounts[] {
  return countAgents(
    items.map(({ truth, agents, turns }) => ({ truth, agents, answers: turns[0] })),
    size,
  );
}
