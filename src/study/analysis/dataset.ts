import { InputError } from "../../kernel/input-error.js";
import { numbersOf } from "../../logs/numbers.js";
import { faultAt, type Place, quoted } from "../../logs/place.js";
import { readTable, type TextColumn, type TextTable } from "../../logs/table.js";
import type { AnalyzeOptions } from "./options.js";

/** The columns that an analysis names, read as numbers or labels. */
export class Dataset {
  readonly rows: number;
  readonly outcome: Float64Array;
  readonly binary: boolean;
  private readonly table: TextTable;
  private readonly levels: ReadonlyMap<string, readonly string[]>;

  constructor(
    file: string,
    predictors: readonly string[],
    private readonly options: AnalyzeOptions,
  ) {
    const { outcome, random = [], cluster = [], pair, levels = {}, dropMissing } = options;
    const others = [...predictors, ...random, ...cluster, ...(pair ? [pair] : [])];
    if (others.some((name) => name.toLowerCase() === outcome.toLowerCase()))
      throw new InputError(`the outcome ${quoted(outcome)} cannot also explain itself`);
    this.levels = new Map(Object.entries(levels));
    const unused = [...this.levels.keys()].find((name) => name !== outcome && !predictors.includes(name));
    if (unused !== undefined) throw new InputError(`--levels ${quoted(unused)} is not the outcome or in --fixed`);
    this.table = readTable(file, [...new Set([outcome, ...others])], { dropMissing, levels: this.levels });
    this.rows = this.text(outcome).cells.length;
    this.outcome = this.numbers(outcome) ?? this.labelledOutcome(outcome);
    this.binary = this.outcome.every((value) => value === 0 || value === 1);
  }

  get dropped(): readonly Place[] {
    return this.table.dropped;
  }

  text(name: string): TextColumn {
    return this.table.columns.get(name) as TextColumn;
  }

  /** Null for a column of labels. */
  numbers(name: string): Float64Array | null {
    return this.levels.has(name) ? null : numbersOf(this.text(name), this.table.semicolons, this.options.decimal);
  }

  /** A column's levels, in the declared order or sorted, and each row's. */
  factor(name: string): { labels: readonly string[]; level: number[] } {
    const { cells, places } = this.text(name);
    const numbers = this.numbers(name);
    const declared = this.levels.get(name) ?? [];
    const texts = numbers ? Array.from(numbers, String) : cells;
    const found = [...new Set(texts)].sort(
      numbers ? (a, b) => +a - +b : new Intl.Collator("en", { numeric: true }).compare,
    );
    const labels = declared.length > 0 ? declared : found;
    const positions = new Map(labels.map((label, at) => [label, at]));
    const level = texts.map((text) => positions.get(text) ?? -1);
    const stray = level.indexOf(-1);
    if (stray >= 0)
      throw faultAt(places[stray], `${quoted(cells[stray])} is not among the --levels of ${quoted(name)}`);
    if (found.length < labels.length)
      throw new InputError(`--levels ${quoted(name)}: the table has only ${found.map(quoted).join(", ")}`);
    if (labels.length < 2) throw new InputError(`${quoted(name)} is ${quoted(labels[0])} in every row`);
    const spellings = new Map(labels.map((label) => [label.toLowerCase(), label]));
    const twin = labels.find((label) => spellings.get(label.toLowerCase()) !== label);
    if (twin !== undefined && declared.length === 0) {
      const both = `${quoted(twin)} and ${quoted(spellings.get(twin.toLowerCase()) as string)}`;
      throw new InputError(`${quoted(name)} holds both ${both}. If they differ, list its levels in --levels`);
    }
    return { labels, level };
  }

  private labelledOutcome(name: string): Float64Array {
    if (this.levels.get(name)?.length === 2) return Float64Array.from(this.factor(name).level);
    const { cells, places } = this.text(name);
    const advice = `If it has two labels, give them as --levels ${name}=failure,success`;
    throw faultAt(places[0], `the outcome ${quoted(cells[0])} is not a number. ${advice}`);
  }
}
