import type { Table } from "../document.js";
import { entryText } from "../format.js";
import { textWidth } from "./charts/strips.js";
import { element, escaped } from "./markup.js";

const MOST_ROWS = 300;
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
export function tableHtml({ title, header, rows, stressed }: Table): string {
  const shown: string[][] = [];
  for (const row of rows) if (shown.push(row.map((entry) => entryText(entry))) === MOST_ROWS) break;
  const columns = [...header.keys()].filter((k) => shown.some((row) => row[k] !== ""));
  const width = columns.reduce((sum, k) => sum + narrowest([header[k], ...shown.map((row) => row[k])]), 0);
  const classes = [
    (width > PHONE || columns.length > 4) && "stacked",
    width > PAGE && "small",
    0.8 * width > PAGE && "crowded",
  ].filter(Boolean);
  const cell = (text: string, k: number): string => {
    const content = escaped(text).replace(BOUNDS, "<span>$&</span>");
    return `<td data-label="${escaped(header[k] && `${header[k]}: `)}">${k === stressed ? `<b>${content}</b>` : content}</td>`;
  };
  const rest = `These are the first ${shown.length} of ${rows.length} rows; result.json has all.`;
  return [
    title && element("h2", title),
    `<table class="${classes.join(" ")}">`,
    `<thead><tr>${columns.map((k) => element("th", header[k], 'scope="col"')).join("")}</tr></thead><tbody>`,
    ...shown.map((row) => `<tr>${columns.map((k) => cell(row[k], k)).join("")}</tr>`),
    "</tbody></table>",
    shown.length < rows.length ? element("p", rest, 'class="quiet"') : "",
  ].join("\n");
}
