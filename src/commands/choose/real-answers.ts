import { NEARLY_ALL } from "../../forecast/excerpt.js";
import { InputError } from "../../kernel/input-error.js";
import type { RecordedItem } from "../../scenario/stored-pilot.js";
import { type Answers, type Candidate, priceOver } from "../../selection/design.js";
import { FOLDS } from "../../selection/held-out.js";
import { sumOf } from "../../stats/sums.js";

const MOST_NAMED = 10;

/** The items as those agents alone answered them, who are numbered afresh. */
export function narrowed(items: readonly RecordedItem[], agents: readonly number[]): RecordedItem[] {
  const positions = new Map(agents.map((agent, position) => [agent, position]));
  return items.map((item) => {
    const positionAt = (place: number): number => positions.get(item.agents[place]) ?? -1;
    const places = [...item.agents.keys()]
      .filter((at) => positionAt(at) >= 0)
      .sort((a, b) => positionAt(a) - positionAt(b));
    return { ...item, agents: places.map(positionAt), turns: item.turns.map((said) => places.map((at) => said[at])) };
  });
}

/**
 * The most agents, busiest first, who all met nearly every item; undefined if they gave under half of the answers, as in a
 * crowd. More items are not given up for another agent, since those that a broken run missed may be unlike the rest.
 */
function commonPanel(items: readonly RecordedItem[], count: number): number[] | undefined {
  const asked = new Int32Array(count);
  for (const { agents } of items) for (const agent of agents) asked[agent]++;
  const order = [...asked.keys()].sort((a, b) => asked[b] - asked[a]);
  let [common, most] = [items, 0];
  for (const [k, agent] of order.entries()) {
    common = common.filter(({ agents }) => agents.includes(agent));
    if (2 * common.length * (k + 1) > sumOf(asked) && common.length >= NEARLY_ALL * items.length) most = k + 1;
  }
  return most >= Math.min(2, count) ? order.slice(0, most).sort((a, b) => a - b) : undefined;
}

/** Designs are compared on the same items. So a log with a few gaps loses them, and one with many is taken as a crowd. */
export function realAnswers(
  candidates: readonly Candidate[],
  all: readonly RecordedItem[],
  options: number,
): { answers: Answers; notes: string[] } {
  const panel = commonPanel(all, candidates.length);
  const agents = panel?.map((agent) => candidates[agent]) ?? candidates;
  const kept = panel
    ? narrowed(all, panel).filter((item) => item.agents.length === panel.length)
    : all.filter((item) => item.agents.length > 0);
  const numbers = new Map([...new Set(kept.map(({ unit }) => unit))].sort((a, b) => a - b).map((unit, k) => [unit, k]));
  if (numbers.size < 2 * FOLDS) {
    const what = numbers.size < kept.length ? "clusters" : "items";
    throw new InputError(`holding items out takes ${2 * FOLDS} ${what} or more, and there are ${numbers.size}`);
  }
  const items = kept.map((item) => ({ ...item, unit: numbers.get(item.unit) ?? 0 })).sort((a, b) => a.unit - b.unit);

  // A debate shows only what all who took part did together.
  const exchanges = agents.length === candidates.length && panel ? items[0].turns.length - 1 : 0;
  const costOf = (turns: number): number => sumOf(agents.map((agent) => priceOver(agent, turns)));
  const discussions = new Map(Array.from({ length: exchanges }, (_, turn) => [turn + 1, costOf(turn + 1)]));
  const absent = candidates.flatMap((agent, k) => {
    if (agents.includes(agent)) return [];
    const own = narrowed(all, [k]).filter((item) => item.agents.length > 0);
    return `${agent.name} (right on ${own.filter(({ turns, truth }) => turns[0][0] === truth).length} of ${own.length})`;
  });
  const notes = [
    absent.length > 0 &&
      `Left out for meeting only some of the items, and so perhaps better than what is chosen: ${absent.slice(0, MOST_NAMED).join(", ")}${absent.length > MOST_NAMED ? " and others" : ""}. To compare them, pass a log of the items that they met.`,
    kept.length < all.length && `${all.length - kept.length} items that were not put to every agent are left out.`,
    !panel &&
      "Each item was put to a few agents of many, so a design is a number of answers for each task, from agents who come as they did in the log. A single agent is judged on its own items, which may be easier or harder than the rest, and its accuracy is shrunk toward the crowd's.",
  ];
  return {
    answers: { agents, options, items, isCrowd: !panel, discussions },
    notes: notes.filter((note) => note !== false),
  };
}
