import { faultAt, type Place, placeName, quoted } from "./place.js";

interface Account {
  sum: number;
  rows: number;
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
  add(agent: number, name: string, cost: number, place: Place): void {
    this.accounts[agent] ??= { sum: 0, rows: 0 };
    const account = this.accounts[agent];
    account.sum += cost;
    account.rows++;
    account[Number.isNaN(cost) ? "blank" : "priced"] ??= { ...place };
    if (!account.blank || !account.priced) return;
    throw faultAt(
      account.blank,
      `agent ${quoted(name)} has no cost here, but has one at ${placeName(account.priced)}. Fill it in, or pass --ignore cost`,
    );
  }

  /** Per agent. */
  means(): Float64Array {
    return Float64Array.from(this.accounts, ({ sum, rows }) => sum / rows);
  }
}
