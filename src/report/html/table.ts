import { element, escaped } from "./markup.js";
import type { Table } from "./parts.js";

const MOST_ROWS = 60;
/** How many letters of a row can stay unbroken without making the table wider than the page. */
const UNBROKEN = 64;

export function tableHtml({ title, header, rows, file, caption }: Table): string {
  if (rows.length === 0) return "";
  const shown = rows.slice(0, MOST_ROWS);
  const columns = [...header.keys()].filter((k) => shown.some((row) => row[k] !== ""));
  const lengthOf = (k: number): number => Math.max(...shown.map((row) => row[k].length)) + 2;
  const short = new Set<number>();
  let letters = 0;
  for (const k of columns.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    letters += lengthOf(k);
    if (letters <= UNBROKEN && lengthOf(k) <= 32) short.add(k);
  }
  const line = (row: readonly string[]): string =>
    columns
      .map((k) => element("td", row[k], `data-label="${escaped(header[k])}"${short.has(k) ? ' class="short"' : ""}`))
      .join("");
  const rest =
    shown.length < rows.length && `These are the first ${shown.length} of ${rows.length} rows; ${file} has all.`;
  const remarks = [caption, rest].filter(Boolean).join(" ");
  return [
    element("h2", title),
    `<table${columns.length > 2 && letters > 42 ? ' class="stacked"' : ""}>`,
    `<thead><tr>${columns.map((k) => element("th", header[k], 'scope="col"')).join("")}</tr></thead><tbody>`,
    ...shown.map((row) => `<tr>${line(row)}</tr>`),
    "</tbody></table>",
    remarks && element("p", remarks, 'class="quiet"'),
  ].join("\n");
}
