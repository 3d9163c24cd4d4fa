import type { ColumnTable } from "arquero";
import type { Rows } from "../kernel/rows.js";

/** A row of a result. `cell` holds the swept paths and their values. */
export interface Row {
  readonly cell?: Record<string, unknown>;
}

/** The methods of a table that keep the type of its rows. */
interface TypedRows<Shape> {
  objects(): Shape[];
  [Symbol.iterator](): Iterator<Shape>;
  filter(...criteria: Parameters<ColumnTable["filter"]>): Table<Shape>;
  orderby(...keys: Parameters<ColumnTable["orderby"]>): Table<Shape>;
}

/**
 * An Arquero table whose rows have a known type. The first signature that fits is taken: under `Omit` the other verbs
 * give a plain table, as they may change the columns, and the last part lets Arquero take it as an argument.
 */
export type Table<Shape> = TypedRows<Shape> & Omit<ColumnTable, never> & ColumnTable;

/** Tables by name, beside any `Other` fields of a result. `JSON.stringify` of it gives what `--json` prints. */
export type Tables<Lists extends Record<string, object[]>, Other = unknown> = Other & {
  [Name in keyof Lists]: Table<Lists[Name][number]>;
} & { toJSON(): Other & Lists };

/** Gives each swept path a column of its own, for filtering and plotting. */
function withPathColumns<Shape extends Row>(row: Shape): Shape {
  return { ...row.cell, ...row };
}

/** Whose row it is. Many metrics have a row for the whole group, and one for each agent. */
export function scopeOf(agent: unknown): "group" | "agent" {
  return agent === null || agent === undefined ? "group" : "agent";
}

/** A row as a table file has it: the swept paths' columns take the place of `cell`, and a metric's row has a `scope`. */
export function fileRow({ cell, ...columns }: Row): Record<string, unknown> {
  const row: Record<string, unknown> = { ...cell, ...columns };
  if ("metric" in row && "agent" in row) row.scope ??= scopeOf(row.agent);
  return row;
}

/** Joins the parts of a result, such as those of its cells, list by list. There must be at least one. */
export function joinLists<Lists extends Record<string, Row[]>>(parts: readonly Lists[]): Lists {
  return Object.fromEntries(Object.keys(parts[0]).map((name) => [name, parts.flatMap((part) => part[name])])) as Lists;
}

/** The lists of rows among the fields of a result. */
export function listsOf(result: object, names: readonly string[]): Record<string, Rows<Row>> {
  return Object.fromEntries(Object.entries(result).filter(([name]) => names.includes(name)));
}

/** A result as scripts get it, with the named lists as Arquero tables. Loading Arquero takes longer than a short run. */
export async function withTables(result: object, names: readonly string[]): Promise<object> {
  const { table } = await import("arquero");
  const tables = Object.entries(listsOf(result, names)).map(([name, given]) => {
    // The rows' copies are let go one by one, since all together would double the memory.
    const columns = new Map<string, unknown[]>();
    let at = 0;
    for (const row of given) {
      for (const [column, value] of Object.entries(withPathColumns(row))) {
        const values = columns.get(column) ?? new Array(given.length).fill(undefined);
        columns.set(column, values);
        values[at] = value;
      }
      at++;
    }
    return [name, table(Object.fromEntries(columns), [...columns.keys()])];
  });
  return { ...result, ...Object.fromEntries(tables), toJSON: () => result };
}
