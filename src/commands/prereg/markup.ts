// Phrases of the preregistration. Its strings are inline Markdown, so users' words go through `text` or `code`.

import { groupBy } from "../../kernel/groups.js";
import type { InCell } from "../../report/cells.js";
import type { Entry, List, Table } from "../../report/document.js";
import { entryText, grouped, type Maybe, withInterval } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import { isNamingPath, NAMES } from "../../scenario/key-terms.js";

type Part = string | false | undefined;

const MOST_LISTED = 4;
const AGENT = /(?<=agents\.)\d+/;

const columnOf = (path: string): string =>
  isNamingPath(path) ? `label (${text(path.slice(NAMES.length + 1))})` : code(path);

/** A scenario's value. */
export function literal(value: unknown): string {
  if (typeof value === "number") return `${value}`;
  return code(typeof value === "string" ? value : JSON.stringify(value));
}

/** Overrides. One that is repeated for several agents is given once, as `agents.{0,1}.veto` or `agents.{0..9}.veto`. */
export function settings(overrides: Record<string, unknown>): string {
  const alike = groupBy(Object.entries(overrides), ([path, value]) => JSON.stringify([path.replace(AGENT, ""), value]));
  return alike
    .map((same) => {
      const [[first, value]] = same;
      if (isNamingPath(first)) return `the label ${literal(value)}`;
      const agents = same.map(([own]) => Number(AGENT.exec(own)));
      const isRun = agents.length > MOST_LISTED && agents.every((agent, k) => agent === agents[0] + k);
      const path = code(
        same.length > 1 ? first.replace(AGENT, `{${isRun ? `${agents[0]}..${agents.at(-1)}` : agents}}`) : first,
      );
      return value === null ? `no ${path}` : `${path} = ${literal(value)}`;
    })
    .join(", ");
}

/** A table with a column for each swept path. Unlike the terminal's, it gives every value in full. */
export function cellTable<Row extends InCell>(
  header: string[],
  rows: readonly Row[],
  entries: (row: Row, k: number) => Entry[],
): Table {
  return {
    header: [...Object.keys(rows[0].cell).map(columnOf), ...header],
    rows: rows.map((row, k) => [...Object.values(row.cell).map(literal), ...entries(row, k)]),
  };
}

export function sentences(...parts: Part[]): string {
  return parts.filter(Boolean).join(" ");
}

/** Marks what only the authors can say. */
export function toFillIn(what: string): string {
  return `**[To fill in: ${what}.]**`;
}

export function bullets(items: readonly Part[]): List {
  return { items: items.flatMap((item) => item || []) };
}

export function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}

/** An estimate and its interval in a sentence. */
export function withRange(value: Maybe, lower: Maybe, upper: Maybe, digits = 3): string {
  return entryText(withInterval(value, lower, upper, digits), grouped);
}
