import { faultAt, type Place, placeName, quoted } from "./place.js";

interface Account {
  readonly turns: Map<number, { sum: number; rows: number }>;
  /** Its first row with a cost, and its first without. */
  priced?: Place;
  blank?: Place;
}

/** Adds up each agent's costs. A mean over only some of its rows could be far off, so it has them in all or in none. */
export class AgentCosts {
  /** Whether some file has a column of costs. */
  found = false;
  private readonly accounts: Account[] = [];

  /** `cost` is NaN for a row that gives none. */
  add(agent: number, name: string, turn: number, cost: number, place: Place): void {
    this.accounts[agent] ??= { turns: new Map() };
    const account = this.accounts[agent];
    const { sum = 0, rows = 0 } = account.turns.get(turn) ?? {};
    account.turns.set(turn, { sum: sum + cost, rows: rows + 1 });
    account[Number.isNaN(cost) ? "blank" : "priced"] ??= { ...place };
    if (!account.blank || !account.priced) return;
    throw faultAt(
      account.blank,
      `agent ${quoted(name)} has no cost here, but has one at ${placeName(account.priced)}. Fill it in, or pass --ignore cost`,
    );
  }

  /** Per agent and turn, since a call that reads a debate costs more than a first answer. */
  means(): Map<number, number>[] {
    return this.accounts.map(({ turns }) => new Map([...turns].map(([turn, { sum, rows }]) => [turn, sum / rows])));
  }
}
