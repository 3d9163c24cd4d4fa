import type { Dots } from "../../report/charts.js";
import { entryText, interval, stated, type Value } from "../../report/format.js";
import type { Outcome, Reading } from "../messages.js";

export const NO_VALUE: Value = { estimate: null, lower: null, upper: null };

export function readingOf(outcome: Outcome | string | undefined, id: string | undefined): Reading | undefined {
  return typeof outcome === "object" ? outcome.readings.find((own) => own.id === id) : undefined;
}

/** A half-life that was not reached has a lower bound, and no estimate. */
export function isOpen({ estimate, lower }: Value): boolean {
  return estimate === null && lower !== null;
}

export function readingWords(value: Value): string {
  return isOpen(value) ? entryText(interval(value.lower, null, 1)) : stated(value);
}

/** A bound alone cannot be drawn, so it is written after the label. */
export function dotsRow(label: string, value: Value | undefined): Dots["rows"][number] {
  if (!value || !isOpen(value)) return { label, values: [value] };
  return { label: `${label}: not reached, ${readingWords(value)}`, values: [] };
}
