import { clamp } from "../stats/clamp.js";
import type { Entry } from "./document.js";

export type Maybe = number | null | undefined;

/** An estimate with its interval. Null is "not defined" for the estimate, and "open" or "unknown" for a bound. */
export interface Value {
  readonly estimate: number | null;
  readonly lower: number | null;
  readonly upper: number | null;
  /** The independent units behind it, if they are known. */
  readonly n?: number;
}

/** An interval in a table, with or without its estimate. */
export interface Interval extends Value {
  readonly digits: number;
  /** Words that follow the numbers. */
  readonly remark?: string;
}

export function fixed(value: Maybe, digits = 4): string {
  return value === null || value === undefined ? "–" : value.toFixed(digits).replace(/^-(?=[0.]*$)/, "");
}

/** With commas between thousands, for prose. */
export function grouped(value: Maybe, digits = 3): string {
  if (typeof value !== "number" || !Number.isFinite(value)) return "–";
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString("en-US", places).replace(/^-(?=[0.]*$)/, "");
}

/** Two decimals, or as many as a small sum needs. */
export function money(value: Maybe, write = fixed): string {
  return typeof value === "number" && value < 1 ? `${Number(value.toPrecision(2))}` : write(value, 2);
}

export function pValue(p: Maybe): string {
  return p && p < 1e-4 ? p.toExponential(1) : fixed(p);
}

export function duration(seconds: number): string {
  if (seconds < 120) return `${Math.ceil(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** As in "0.7100 ±0.0300", where the second number is the standard error. */
export function withError(row: { estimate: Maybe; se: Maybe } | undefined): string {
  return row?.se == null ? fixed(row?.estimate) : `${fixed(row.estimate)} ±${fixed(row.se)}`;
}

/** The entry "0.65 to 0.77". */
export function interval(lower: Maybe, upper: Maybe, digits = 4): Interval {
  return { estimate: null, lower: lower ?? null, upper: upper ?? null, digits };
}

/** The entry "0.71 (0.65 to 0.77)". */
export function withInterval(estimate: Maybe, lower: Maybe, upper: Maybe, digits = 3): Entry {
  return typeof estimate === "number" ? { ...interval(lower, upper, digits), estimate } : "–";
}

/** `write` gives the text of a number, and `lead` goes before the bounds that follow an estimate. */
export function entryText(entry: Entry, write = fixed, lead = ""): string {
  if (entry === null || typeof entry !== "object") return `${entry ?? ""}`;
  const { estimate, lower, upper, digits, remark } = entry;
  if (remark) return `${entryText({ estimate, lower, upper, digits }, write, lead)}: ${remark}`;
  if (lower === null && upper === null) return estimate === null ? "–" : `${write(estimate, digits)} (no interval)`;
  const [low, high] = [write(lower, digits), write(upper, digits)];
  const bounds = lower === null ? `${high} or less` : upper === null ? `${low} or more` : `${low} to ${high}`;
  return estimate === null ? bounds : `${write(estimate, digits)} (${lead}${bounds})`;
}

/** Enough decimals to show the interval's width to two figures. */
export function digitsOf({ estimate, lower, upper }: Value): number {
  const width = lower !== null && upper !== null ? upper - lower : 0;
  if (width > 0) return clamp(1 - Math.floor(Math.log10(width)), width < 0.5 ? 3 : width < 5 ? 2 : 0, 8);
  return [estimate, lower, upper].every((value) => value === null || Number.isInteger(value)) ? 0 : 3;
}

/** One number of decimals for all the values of a sentence or a column: that which the typical one needs. */
export function digitsOfAll(values: readonly Value[]): number {
  const each = values.filter(({ estimate }) => estimate !== null).map(digitsOf);
  const needed = each.filter((digits) => digits > 0).sort((a, b) => a - b);
  return needed[needed.length >> 1] ?? 0;
}

/** The `lead` of the first interval in a sentence. */
export const LEVEL = "95% interval ";

/** An estimate and its interval in a sentence. */
export function stated(value: Value, lead = "", digits = digitsOf(value)): string {
  return value.estimate === null ? "not defined" : entryText({ ...value, digits }, fixed, lead);
}

/** A swept value, as short as it can be read. */
export function plain(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value).replaceAll('"', "") : String(value);
}

/** Swept values, each as in "correlation = 0.3". */
export function assignments(values: Record<string, unknown>, sign = " = "): string[] {
  return Object.entries(values).map(([path, value]) => `${path}${sign}${plain(value)}`);
}

export function counted(count: number, noun: string, write = grouped): string {
  return `${write(count, 0)} ${noun}${count === 1 ? "" : "s"}`;
}

export function listed(items: readonly string[], word: "and" | "or" = "and"): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}` : items.join();
}
