import { element, escaped } from "./markup.js";
import type { Table } from "./parts.js";

const MOST_ROWS = 50;
/** How many letters of a row can stay unbroken without making the table wider than the page. */
const UNBROKEN = 64;

export function tableHtml({ title, header, rows, caption, stressed, most = MOST_ROWS }: Table): string {
  if (rows.length === 0) return "";
  const shown = rows.slice(0, most);
  const columns = [...header.keys()].filter((k) => shown.some((row) => row[k] !== ""));
  const lengthOf = (k: number): number =>
    Math.max(...[...header[k].split(" "), ...shown.map((row) => row[k])].map(({ length }) => length)) + 2;
  const short = new Set<number>();
  let letters = 0;
  for (const k of columns.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    letters += lengthOf(k);
    if (letters <= UNBROKEN && lengthOf(k) <= 32) short.add(k);
  }
  const attributes = columns.map((k) => {
    const classes = [short.has(k) && "short", k === stressed && "stressed"].filter(Boolean).join(" ");
    return `data-label="${escaped(header[k])}"${classes && ` class="${classes}"`}`;
  });
  const line = (row: readonly string[]): string =>
    columns.map((k, at) => element("td", row[k], attributes[at])).join("");
  const rest =
    shown.length < rows.length && `These are the first ${shown.length} of ${rows.length} rows; result.json has all.`;
  const remarks = [caption, rest].filter(Boolean).join(" ");
  return [
    element("h2", title),
    `<table${columns.length > 2 && letters > 40 ? ' class="stacked"' : ""}>`,
    `<thead><tr>${columns.map((k) => element("th", header[k], 'scope="col"')).join("")}</tr></thead><tbody>`,
    ...shown.map((row) => `<tr>${line(row)}</tr>`),
    "</tbody></table>",
    remarks && element("p", remarks, 'class="quiet"'),
  ].join("\n");
}
