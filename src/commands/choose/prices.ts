import type { AnswerLog } from "../../analysis/logs/answer-log.js";
import { listed, quoted } from "../../analysis/logs/place.js";
import { InputError } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import type { Candidate } from "../../selection/design.js";

interface Priceable {
  /** The names that a price may be given under, its own first, and then its group's and its family's. */
  readonly names: readonly string[];
  /** What the log or scenario says. NaN if it gives prices, but not this one. */
  readonly price?: number;
}

/** Per agent: the price that the user gives, or else the source's own, or else one call. */
export function pricesOf(agents: readonly Priceable[], given: Readonly<Record<string, number>> = {}): number[] {
  const known = agents.flatMap(({ names }) => names);
  for (const [name, price] of Object.entries(given)) {
    if (!known.includes(name))
      throw new InputError(`--price: there is no agent ${quoted(name)}${suggest(name, known)}`);
    if (typeof price !== "number" || !Number.isFinite(price) || price < 0)
      throw new InputError(`--price: the price of ${quoted(name)} must be a number, 0 or more, and not ${price}`);
  }
  const prices = agents.map(({ names, price }) => {
    const name = names.find((own) => Object.hasOwn(given, own));
    return name === undefined ? price : given[name];
  });
  // A price below one call is money, beside which a default of 1 would rule an agent out unnoticed.
  const inMoney = prices.some((price) => price !== undefined && price < 1);
  const missing = agents.filter((_, k) => Number.isNaN(prices[k]) || (inMoney && prices[k] === undefined));
  if (missing.length > 0) {
    const names = listed(missing.map(({ names: [name] }) => name));
    throw new InputError(`no price is given for ${names}, though others have one. Pass --price NAME=PRICE for each`);
  }
  // A mean of logged costs has rounding error in its last digits.
  return prices.map((price) => Number((price ?? 1).toPrecision(12)));
}

/** Names the agents who cost one call only because the user priced others and not them. */
export function unpricedNote(names: readonly string[], prices: readonly number[], given: object = {}): string[] {
  const unpriced = names.filter((name, k) => prices[k] === 1 && !Object.hasOwn(given, name));
  if (Object.keys(given).length === 0 || unpriced.length === 0) return [];
  return [`These agents have no --price of their own, and cost 1: ${listed(unpriced)}.`];
}

/** Per agent of a log: the price of its answer at the turn `first`, and what its calls cost at the `exchanges` after it. */
export function loggedPrices(
  log: AnswerLog,
  first: number,
  exchanges: readonly number[],
  given: Readonly<Record<string, number>> = {},
): Pick<Candidate, "price" | "later">[] {
  const agents = log.agents.map((name, agent) => {
    const byTurn = log.price?.[agent];
    const names = [name, ...log.families.filter((_, family) => family === log.family[agent])];
    return { names, byTurn, price: byTurn?.get(first) ?? byTurn?.values().next().value };
  });
  // A debate may stop early, so a later call is paid for only as often as it was made.
  const calls = log.agents.map(() => new Map<number, number>());
  for (const [row, agent] of log.agent.entries())
    calls[agent].set(log.turn[row], (calls[agent].get(log.turn[row]) ?? 0) + 1);
  return pricesOf(agents, given).map((price, agent) => {
    const { names, byTurn } = agents[agent];
    const logged = names.some((name) => Object.hasOwn(given, name)) ? undefined : byTurn;
    const made = (turn: number): number =>
      (calls[agent].get(turn) ?? 0) / (calls[agent].get(first) ?? log.items.length);
    return { price, later: exchanges.map((turn) => made(turn) * (logged?.get(turn) ?? price)) };
  });
}
