import { groupCount } from "../analysis/inference/pilot-groups.js";
import { spread } from "../kernel/spread.js";
import { shuffled, uniformStream } from "../kernel/stream.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { workersLuck } from "./crowd-workers.js";
import { type Answers, type Design, frontierOf, isWithin, PROTOCOLS, type ProtocolName, type Tried } from "./design.js";
import { accuracyOf, markedByTruth, play } from "./play.js";
import { type Found, type Scope, search } from "./search.js";

export const FOLDS = 5;
/** A small log is split several times, up to this many items in all, since one split is much a matter of luck. */
const SPLIT_ITEMS = 600;
const MOST_SPLITS = 3;
/** Each protocol keeps so many designs of its own frontier. */
const MOST_LEVELS = 12;

/** A design, and how the search for the best of its protocol at its cost did on items that the search had not seen. */
export interface Finalist {
  readonly design: Design;
  readonly cost: number;
  /** By group of units: the right answers, and the items that show the design. */
  readonly right: Float64Array;
  readonly shown: Float64Array;
}

interface Fold {
  readonly searched: readonly RecordedItem[];
  readonly held: readonly RecordedItem[];
}

function foldsOf(items: readonly RecordedItem[], units: number): Fold[][] {
  const uniform = uniformStream(0, "folds");
  return Array.from({ length: Math.min(MOST_SPLITS, Math.ceil(SPLIT_ITEMS / items.length)) }, () => {
    const order = shuffled(Array(units).keys(), uniform);
    return Array.from({ length: FOLDS }, (_, fold) => {
      const isHeld = ({ unit }: RecordedItem): boolean => order[unit] % FOLDS === fold;
      return { searched: items.filter((item) => !isHeld(item)), held: items.filter(isHeld) };
    });
  });
}

function frontiersOf({ tried }: Found): Tried[][] {
  return PROTOCOLS.map((protocol) => frontierOf(tried.filter(({ design }) => design.protocol === protocol)));
}

/** Evenly spaced levels could step over the cheapest design that reaches a target, so those nearest to it are kept too. */
function levelsOf(frontier: readonly Tried[], { target }: Scope, accuracy: (design: Design) => number): Tried[] {
  const even = spread(frontier, MOST_LEVELS);
  if (target === undefined || even.length === frontier.length) return even;
  const misses = frontier.map((tried) => ({ tried, miss: Math.abs(accuracy(tried.design) - target) }));
  const nearest = misses.sort((a, b) => a.miss - b.miss).slice(0, MOST_LEVELS);
  return [...new Set([...even, ...nearest.map(({ tried }) => tried)])];
}

/**
 * What a fold's search found in a finalist's place. Its cheapest design of that protocol will do if it costs less than
 * one call more. Otherwise that search would have spent the money on a plain vote or on one agent.
 */
function standIn({ design, cost }: Finalist, frontiers: readonly Tried[][], { agents }: Answers): Design | undefined {
  const of = (protocol: ProtocolName): Tried[] => frontiers[PROTOCOLS.indexOf(protocol)];
  const bestOf = (protocol: ProtocolName): Tried | undefined =>
    of(protocol).findLast((own) => isWithin(own.cost, cost));
  const call = Math.min(...design.members.map((member) => agents[member].price));
  const near = bestOf(design.protocol) ?? of(design.protocol).find((own) => !isWithin(cost + call, own.cost));
  const plain = [bestOf("single"), bestOf("majority")].filter((own) => own !== undefined);
  return (near ?? plain.sort((a, b) => b.score - a.score)[0])?.design;
}

/** Searches all the items, and then repeats the whole search in each fold. `step` is awaited after each search. */
export async function finalistsOf(
  answers: Answers,
  scope: Scope,
  step: (share: number) => Promise<void>,
): Promise<{ finalists: Finalist[]; found: Found }> {
  const { items, fresh, options } = answers;
  const units = (fresh ?? items).reduce((most, { unit }) => Math.max(most, unit + 1), 0);
  const splits = fresh ? [[{ searched: items, held: fresh }]] : foldsOf(items, units);
  const folds = splits.flat();
  const found = search(items, answers, scope);
  const groups = groupCount(units);
  const lucks = answers.isCrowd ? workersLuck(answers) : [];
  const whole = markedByTruth(items, options);
  const finalists = frontiersOf(found)
    .flatMap((frontier) => levelsOf(frontier, scope, (design) => accuracyOf(design, whole, answers)))
    .map(({ design, cost }) => ({ design, cost, right: new Float64Array(groups), shown: new Float64Array(groups) }));

  for (const [done, { searched, held }] of folds.entries()) {
    await step((done + 1) / (folds.length + 1));
    // Costs need no truth, and are taken on all the items, so that one design has one cost in every fold.
    const frontiers = (fresh ? [] : frontiersOf(search(searched, answers, scope))).map((frontier) =>
      frontier.map((tried) => ({ ...tried, cost: play(tried.design, whole, answers).cost })),
    );
    const marked = markedByTruth(held, options);
    for (const finalist of finalists) {
      // A crowd's folds would each pick another worker on a few items, so its luck is taken out by shrinking instead.
      const isWorker = answers.isCrowd && finalist.design.protocol === "single";
      const luck = isWorker && !fresh ? lucks[finalist.design.members[0]] : 0;
      const design = fresh || isWorker ? finalist.design : standIn(finalist, frontiers, answers);
      if (!design) continue;
      for (const [k, value] of play(design, marked, answers).values.entries()) {
        if (Number.isNaN(value)) continue;
        finalist.right[held[k].unit % groups] += (value - luck) / splits.length;
        finalist.shown[held[k].unit % groups] += 1 / splits.length;
      }
    }
  }
  return { finalists: finalists.filter(({ shown }) => shown.some((count) => count > 0)), found };
}
