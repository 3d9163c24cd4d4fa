import type { SummaryRow } from "../../analysis/rows.js";
import { Spool } from "../../runner/spool.js";

/** What a wide table needs of one group of measures. */
export interface Group {
  readonly name: string;
  lastRound: number;
  /** Whether any of its rows has an estimate. */
  estimated: boolean;
  /** Its rows that are about no one agent. */
  readonly overall: Spool<SummaryRow>;
}

/** Sorts a summary's rows into their groups as they pass. */
export class Groups {
  private readonly byName = new Map<string, Group>();

  static of(rows: Iterable<SummaryRow>): Group[] {
    const groups = new Groups();
    for (const row of rows) groups.add(row);
    return groups.all;
  }

  /** In order of first appearance. */
  get all(): Group[] {
    return [...this.byName.values()];
  }

  add(row: SummaryRow): void {
    const { group: name } = row;
    const group = this.byName.get(name) ?? { name, lastRound: 0, estimated: false, overall: new Spool<SummaryRow>() };
    this.byName.set(name, group);
    group.lastRound = Math.max(group.lastRound, row.round ?? 0);
    group.estimated ||= row.estimate !== null;
    if (row.agent === null) group.overall.add(row);
  }
}
