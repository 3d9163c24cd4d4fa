import Papa from "papaparse";
import { InputError } from "../kernel/input-error.js";
import { faultAt, type Place, quoted } from "./place.js";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down, past titles and empty rows, the header may stand. */
const HEADER_ROWS = 20;

/** A column to look for: it is found under the first of its headings that the file has, in any case. */
export interface Column {
  readonly headings: readonly string[];
  readonly required: boolean;
  /** What to do if the file lacks it. */
  readonly advice?: string;
}

interface Header {
  readonly delimiter: string;
  readonly row: number;
  readonly cells: string[];
  /** Per wanted column; -1 if the file lacks it. */
  readonly positions: number[];
}

/** Papa takes a quote for text when a space stands before it, as in `a, "b"`. */
const trimmed = (cell: string): string => (/^ +"(.*)" *$/.exec(cell)?.[1] ?? cell).trim();
const plain = (heading: string): string => trimmed(heading).toLowerCase();

/** The row, and with it the delimiter, that shows the most of the wanted columns. */
function findHeader(text: string, file: string, columns: readonly Column[]): Header {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(text.slice(0, 2 ** 20), { delimiter, preview: HEADER_ROWS }).data.map((cells, row) => {
      const found = cells.map(plain);
      const positions = columns.map(
        ({ headings }) => headings.map((name) => found.indexOf(plain(name))).find((at) => at >= 0) ?? -1,
      );
      return { delimiter, row, cells, positions };
    }),
  );
  const shown = ({ positions }: Header): number => positions.filter((at) => at >= 0).length;
  const header = candidates.reduce((best, next) => (shown(next) > shown(best) ? next : best));
  const missing = columns.filter(({ required }, index) => required && header.positions[index] < 0);
  if (missing.length > 0) {
    const names = missing.map(({ headings }) => quoted(headings[0])).join(", ");
    const found = quoted(header.cells.join(header.delimiter).slice(0, 200));
    throw new InputError(
      `${file}: no column ${names} in the header ${found}${missing[0].advice ? `. ${missing[0].advice}` : ""}`,
    );
  }
  return header;
}

/** Hands `visit` each row below the header, as the trimmed cells of `columns`; undefined for a column that the file lacks. */
export function readCsv(
  content: string,
  file: string,
  columns: readonly Column[],
  visit: (cells: (string | undefined)[], place: Place) => void,
): void {
  // A no-break space would split one name into two that look alike.
  const text = content.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  if (text.trim() === "") throw new InputError(`${file} is empty`);
  const header = findHeader(text, file, columns);
  const headings = header.cells.map(plain);
  let [row, line, lineStart] = [-1, 1, 0];
  Papa.parse<string[]>(text, {
    delimiter: header.delimiter,
    newline: "\n",
    // The fast mode splits the whole text into lines first, which doubles the memory.
    fastMode: false,
    step({ data, errors, meta }) {
      const place = { file, line };
      // A quoted cell can span lines, so rows and lines are counted apart.
      for (; lineStart < meta.cursor; line++) lineStart = text.indexOf("\n", lineStart) + 1 || meta.cursor;
      if (++row === header.row) {
        const twice = header.positions.find((at) => at >= 0 && headings.lastIndexOf(headings[at]) !== at);
        if (twice !== undefined) throw faultAt(place, `two columns are headed ${quoted(headings[twice])}`);
      }
      if (row <= header.row || data.every((cell) => cell.trim() === "")) return;
      if (errors.length > 0) throw faultAt(place, "a quoted cell is not closed where it should be");
      if (data.length !== headings.length) {
        throw faultAt(place, `the row has ${data.length} cells and the header has ${headings.length}`);
      }
      // Files joined end to end repeat their header.
      if (data.every((cell, at) => plain(cell) === headings[at])) return;
      visit(
        header.positions.map((at) => (at < 0 ? undefined : trimmed(data[at]))),
        place,
      );
    },
  });
}
