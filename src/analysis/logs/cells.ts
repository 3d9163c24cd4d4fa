import { flagOf, looksMissing, plainNumber, THOUSANDS } from "./notation.js";
import { faultAt, type Place, quoted } from "./place.js";

/** Whether a cell says right or wrong; undefined if it says neither. */
export function verdictOf(cell: string): boolean | undefined {
  if (/^(in)?correct$/i.test(cell)) return cell.toLowerCase() === "correct";
  const flag = flagOf(cell);
  return flag === undefined ? undefined : flag === 1;
}

export function turnOf(cell: string, place: Place): number {
  if (/^\d{1,9}([.,]0{1,2})?$/.test(cell)) return Number.parseInt(cell, 10);
  throw faultAt(place, `the turn ${quoted(cell)} is not a whole number from 0 up`);
}

function numberOf(cell: string, role: string, place: Place): number {
  if (looksMissing(cell)) return Number.NaN;
  const percent = cell.endsWith("%");
  const value = plainNumber(cell.replace(/\s?%$/, ""));
  // Dividing alone would make 7.1% differ from 0.071 in its last digit.
  if (Number.isFinite(value)) return percent ? Number((value / 100).toPrecision(15)) : value;
  throw faultAt(place, `the ${role} ${quoted(cell)} is not a number. To do without it, pass --ignore ${role}`);
}

export function confidenceOf(cell: string, place: Place): number {
  const value = numberOf(cell, "confidence", place);
  if (!(value < 0 || value > 1)) return value;
  throw faultAt(
    place,
    `the confidence ${quoted(cell)} is not from 0 to 1. Write a percentage with its sign, as in 85%, or pass --ignore confidence`,
  );
}

/** NaN for a cell that is missing. `column` holds the column's other cells to one decimal mark. */
export function costOf(cell: string, place: Place, column: UnboundedNumbers): number {
  const value = column.read(cell, place);
  if (!(value < 0 || cell.endsWith("%"))) return value;
  throw faultAt(place, `the cost ${quoted(cell)} is not an amount from 0 up. To do without it, pass --ignore cost`);
}

/** One column of numbers without bounds, such as difficulties, in which only the other cells can tell what 1,234 means. */
export class UnboundedNumbers {
  private readonly marks = new Map<string, { cell: string; place: Place; certain: boolean }>();

  constructor(private readonly role: string) {}

  /** Reads a cell that may also be missing or a percentage. */
  read(cell: string, place: Place): number {
    this.see(cell, place);
    return numberOf(cell, this.role, place);
  }

  see(cell: string, place: Place): void {
    const mark = /[.,](?=\d)/.exec(cell)?.[0];
    if (mark && !this.marks.get(mark)?.certain) this.marks.set(mark, { cell, place, certain: !THOUSANDS.test(cell) });
  }

  check(): void {
    for (const [mark, { cell, place, certain }] of this.marks) {
      if (certain || (mark === "." && this.marks.size === 1)) continue;
      throw faultAt(
        place,
        `the ${this.role} ${quoted(cell)} may be in thousands. Save it without separators, or with a decimal point`,
      );
    }
  }
}
