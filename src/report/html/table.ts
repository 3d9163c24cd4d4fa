import { textWidth } from "./charts/strips.js";
import { element, escaped } from "./markup.js";
import type { Table } from "./parts.js";

const MOST_ROWS = 50;
/** In pixels: the room on a phone, and on the narrowest page that is not laid out as one. */
const [PHONE, PAGE] = [336, 600];
const [FONT, GAP] = [15, 12];
/** Bounds in brackets, which are not broken over lines. */
const BOUNDS = /\(-?[\d.]{1,10} to -?[\d.]{1,10}\)/g;

/** In pixels, with the gap to the next column. */
function narrowest(texts: readonly string[]): number {
  const pieces = texts.flatMap((text) => [...(text.match(BOUNDS) ?? []), ...text.split(/(?<=[a-z]-)| /)]);
  return GAP + pieces.reduce((most, piece) => Math.max(most, textWidth(piece, FONT)), 0);
}

/** Empty columns are left out. Words are broken only in a table that could not otherwise fit. */
export function tableHtml({ title, header, rows, caption, stressed, most = MOST_ROWS }: Table): string {
  if (rows.length === 0) return "";
  const shown = rows.slice(0, most);
  const columns = [...header.keys()].filter((k) => shown.some((row) => row[k] !== ""));
  const width = columns.reduce((sum, k) => sum + narrowest([header[k], ...shown.map((row) => row[k])]), 0);
  const classes = [
    (width > PHONE || columns.length > 4) && "stacked",
    width > PAGE && "small",
    0.8 * width > PAGE && "crowded",
  ].filter(Boolean);
  const cell = (text: string, k: number): string => {
    const content = escaped(text).replace(BOUNDS, "<span>$&</span>");
    return `<td data-label="${escaped(header[k])}">${k === stressed ? `<b>${content}</b>` : content}</td>`;
  };
  const rest =
    shown.length < rows.length && `These are the first ${shown.length} of ${rows.length} rows; result.json has all.`;
  const remarks = [caption, rest].filter(Boolean).join(" ");
  return [
    element("h2", title),
    `<table class="${classes.join(" ")}">`,
    `<thead><tr>${columns.map((k) => element("th", header[k], 'scope="col"')).join("")}</tr></thead><tbody>`,
    ...shown.map((row) => `<tr>${columns.map((k) => cell(row[k], k)).join("")}</tr>`),
    "</tbody></table>",
    remarks && element("p", remarks, 'class="quiet"'),
  ].join("\n");
}
