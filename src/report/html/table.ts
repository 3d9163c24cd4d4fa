import { filtered } from "../../kernel/rows.js";
import { spread } from "../../kernel/spread.js";
import { csvEntry } from "../../runner/table-file.js";
import type { Entry, Table } from "../document.js";
import { entryText, fixed } from "../format.js";
import { textWidth } from "./charts/strips.js";
import { download, element, escaped, prose } from "./markup.js";

/** A table of up to `MOST_WHOLE` rows is shown whole, and a longer one is cut to about `MOST_ROWS`. */
const [MOST_WHOLE, MOST_ROWS] = [120, 60];
/** A longer table would make the page too large to send. */
const MOST_SAVED = 20_000;
/** In pixels: the room on a phone, and on the narrowest page that is not laid out as one. */
const [PHONE, PAGE] = [336, 600];
const [FONT, GAP] = [15, 12];
/** An interval's bounds, which are not broken over lines. */
const BOUNDS = /\(?-?[\d.]{1,10} to -?[\d.]{1,10}\)?/g;

/** The least width of a column in pixels, with the gap to the next one. */
function narrowest(texts: readonly string[]): number {
  const pieces = texts.flatMap((text) => [...(text.match(BOUNDS) ?? []), ...text.split(/(?<=[a-z]-)| /)]);
  return GAP + pieces.reduce((most, piece) => Math.max(most, textWidth(piece, FONT)), 0);
}

/** Empty columns are left out. Words are broken only in a table that could not otherwise fit. */
export function tableHtml(table: Table, file: string): string {
  const { title, header, rows, stressed } = table;
  const shown = shownRows(table).map((row) => row.map((entry) => entryText(entry)));
  const columns = [...header.keys()].filter((k) => shown.some((row) => row[k] !== ""));
  const width = columns.reduce((sum, k) => sum + narrowest([header[k], ...shown.map((row) => row[k])]), 0);
  const classes = [
    (width > PHONE || columns.length > 4) && "stacked",
    width > PAGE && "small",
    0.8 * width > PAGE && "crowded",
  ].filter(Boolean);
  const cell = (text: string, k: number): string => {
    const content = prose(text).replace(BOUNDS, "<span>$&</span>");
    return `<td data-label="${escaped(header[k] && `${header[k]}: `)}">${k === stressed ? `<b>${content}</b>` : content}</td>`;
  };
  const rest = (): string =>
    rows.length > MOST_SAVED
      ? "The result folder's table files hold all."
      : download("Save all as CSV", file, "text/csv;charset=utf-8", csvOf(table));
  return [
    title && element("h2", title),
    shown.length < rows.length
      ? `<p class="quiet">These are ${shown.length} of ${rows.length} rows. ${rest()}</p>`
      : "",
    `<table class="${classes.join(" ")}">`,
    `<thead><tr>${columns.map((k) => element("th", header[k], 'scope="col"')).join("")}</tr></thead><tbody>`,
    ...shown.map((row) => `<tr>${columns.map((k) => cell(row[k], k)).join("")}</tr>`),
    "</tbody></table>",
  ].join("\n");
}

/** The rows that matter, and as many others as there is room for, evenly spaced. They keep their order. */
function shownRows({ rows, matters }: Table): (readonly Entry[])[] {
  if (rows.length <= MOST_WHOLE) return [...rows];
  const [needed, others]: number[][] = [[], []];
  let at = 0;
  for (const row of rows) (matters?.(row) ? needed : others).push(at++);
  const first = spread(needed, 5 * MOST_ROWS);
  const kept = new Set([...first, ...spread(others, Math.max(MOST_ROWS / 4, MOST_ROWS - first.length))]);
  at = 0;
  return [...filtered(rows, () => kept.has(at++))];
}

/** The fields of an entry in a column that has intervals, and what each adds to the column's name. */
const PARTS = ["", ": lower", ": upper", ": note"];

function partsOf(entry: Entry): string[] {
  if (entry === null || typeof entry !== "object") return ["", "", "", entry === "–" ? "" : entryText(entry)];
  const { estimate, lower, upper, digits, remark = "" } = entry;
  return [...[estimate, lower, upper].map((value) => (value === null ? "" : fixed(value, digits))), remark];
}

/** The whole table, with a column for each number of an interval. The mark at its start makes a spreadsheet read it as UTF-8. */
function csvOf({ header: names, rows }: Table): string {
  // A negative number is no formula, so it is not guarded as a user's text is.
  const field = (text: string): string => (/^-[\d.]+$/.test(text) ? text : csvEntry(text));
  const all = [...rows];
  const isSplit = names.map((_, k) => all.some((row) => row[k] !== null && typeof row[k] === "object"));
  const header = names.flatMap((name, k) => (isSplit[k] ? PARTS.map((part) => name + part) : name));
  const texts = all.map((row) => names.flatMap((_, k) => (isSplit[k] ? partsOf(row[k]) : entryText(row[k]))));
  // A column may be empty in every row that the page shows, and yet hold something here.
  const columns = [...header.keys()].filter((k) => texts.some((row) => row[k] !== ""));
  const lines = [header, ...texts].map((row) => columns.map((k) => field(row[k])).join());
  return `\ufeff${lines.join("\n")}\n`;
}
