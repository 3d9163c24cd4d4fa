import { type Block, blocksOf, type Content, type Document, type Entry, type Figure, type Table } from "./document.js";
import { entryText } from "./format.js";

/** A document as the terminal shows it, which is without figures. It comes in pieces, since a table may be too long for memory. */
export function textPieces({ content }: Document): Iterable<string> {
  return contentText(content);
}

/** Writes control characters as escapes, so that users' text cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function* contentText(content: Content): Generator<string> {
  let gap = "";
  for (const block of blocksOf(content)) {
    if (typeof block !== "string" && "chart" in block) continue;
    yield gap;
    gap = "\n\n";
    yield* blockText(block);
  }
}

function* blockText(block: Exclude<Block, Figure>): Generator<string> {
  if (typeof block === "string") yield printable(block);
  else if ("heading" in block) {
    yield `${printable(block.heading)}\n\n`;
    yield* contentText(block.content);
  } else if ("items" in block) {
    for (const [k, item] of block.items.entries()) yield `${k > 0 ? "\n" : ""}${printable(item)}`;
  } else if ("code" in block) yield block.code.replace(/[^\n\t]+/g, printable);
  else yield* tableText(block);
}

/** Columns of numbers are aligned to the right. The rows are read twice, first for the columns' widths. */
function* tableText({ header, rows }: Table): Generator<string> {
  const textOf = (entry: Entry): string => printable(entryText(entry));
  const all = header.map(printable).map((title, k) => ({ k, title, width: title.length, numeric: true, used: false }));
  for (const row of rows) {
    for (const column of all) {
      const text = textOf(row[column.k]);
      column.width = Math.max(column.width, text.length);
      column.numeric &&= /^(-?\d|–|$)/.test(text);
      column.used ||= row[column.k] !== undefined;
    }
  }
  const columns = all.filter(({ used }) => used);
  const line = (text: (column: (typeof all)[number]) => string): string =>
    columns
      .map((column) => (column.numeric ? text(column).padStart(column.width) : text(column).padEnd(column.width)))
      .join("  ")
      .trimEnd();
  yield `${line(({ title }) => title)}\n${line(({ width }) => "─".repeat(width))}`;
  for (const row of rows) yield `\n${line(({ k }) => textOf(row[k]))}`;
}
