import { hash } from "node:crypto";
import { groupBy, groupsOf } from "../kernel/groups.js";
import { type Rows, stretchesOf } from "../kernel/rows.js";
import { spread } from "../kernel/spread.js";
import { Spool } from "../runner/spool.js";
import { sampledPaths } from "../scenario/sampled-axes.js";
import { type Axis, axesOf, type InCell } from "./axes.js";
import { shownOf } from "./charts.js";
import type { Entry, List, Table } from "./document.js";
import { listed } from "./format.js";
import type { Labels } from "./labels.js";

export type { Axis, InCell };

const LONGEST_KEY = 48;

const keys = new WeakMap<object, string>();

/** The same for cells with equal values. It is remembered, since many rows share one cell. */
export function cellKey({ cell }: InCell): string {
  const key = keys.get(cell) ?? JSON.stringify(cell);
  keys.set(cell, key);
  return key;
}

/** Cells with equal values have equal results, and count as one. */
export function byCell<Row extends InCell>(rows: readonly Row[]): Row[][] {
  return groupBy(rows, cellKey);
}

/** The same groups as `byCell` gives, one at a time, of rows that come cell by cell. A repeated cell is passed over. */
export function* eachCell<Row extends InCell>(rows: Iterable<Row>): Generator<Row[]> {
  const isNew = noveltyTest();
  for (const own of stretchesOf(rows, cellKey)) if (isNew(cellKey(own[0]))) yield own;
}

/** The first row of each cell. */
export function* firstOfEach<Row extends InCell>(rows: Iterable<Row>): Generator<Row> {
  const isNew = noveltyTest();
  let latest: string | undefined;
  for (const row of rows) {
    const key = cellKey(row);
    if (key !== latest && isNew(key)) yield row;
    latest = key;
  }
}

/** Says whether a key is seen for the first time. Only a digest of a long key is kept, since cells may be a million. */
function noveltyTest(): (key: string) => boolean {
  const seen = new Set<string>();
  return (key) => {
    const { size } = seen;
    return seen.add(key.length > LONGEST_KEY ? hash("sha1", key, "binary") : key).size > size;
  };
}

/** Gives the rows that share another row's cell. */
export function cellFinder<Row extends InCell>(rows: readonly Row[]): (other: InCell) => Row[] {
  const groups = groupsOf(rows, cellKey);
  return (other) => groups.get(cellKey(other)) ?? [];
}

/** The shape of a sweep, and the words for its cells. */
export class Cells {
  readonly count: number;
  readonly all: Rows<InCell>;
  readonly axes: Axis[];
  /** Whether its cells are scattered points rather than a grid. */
  readonly sampled: boolean;
  /** The cells that a sentence has named, as their rows in a table begin. */
  private readonly named = new Set<string>();

  constructor(
    rows: Iterable<InCell>,
    readonly labels: Labels,
  ) {
    const found = new Spool<InCell>();
    const swept = new Set<string>();
    for (const { cell } of firstOfEach(rows)) {
      found.add({ cell });
      for (const path of Object.keys(cell)) swept.add(path);
    }
    this.all = found.rows;
    this.count = this.all.length;
    this.sampled = sampledPaths(labels.scenario.sweep).length > 0;
    this.axes = axesOf([...swept], this.all, labels);
  }

  /** As in "number of agents: 9", for a key or a list. Empty where there is one cell. */
  nameOf(row: InCell, axes: readonly Axis[] = this.axes): string {
    return axes.map((axis) => `${axis.name}: ${axis.labelOf(row)}`).join("; ");
  }

  /** As in " where the number of agents is 9", to follow a phrase. */
  at(row: InCell, axes: readonly Axis[] = this.axes): string {
    if (axes.length === this.axes.length) this.mention(row);
    return axes.length > 0 ? ` where ${listed(axes.map((axis) => `the ${axis.name} is ${axis.labelOf(row)}`))}` : "";
  }

  /** Keeps a cell's rows in any table or figure that a page has to shorten. `at` does so by itself. */
  mention(row: InCell): void {
    this.named.add(JSON.stringify(this.entriesOf(row)));
  }

  /**
   * At most `most` of some groups of rows, for a figure, and a line that says so. Those with a cell that a sentence has
   * named are kept, the earliest named first, and the others are evenly spaced. They keep their order.
   */
  pick<Item>(
    items: readonly Item[],
    most: number,
    rowsOf: (item: Item) => readonly InCell[],
    noun = "settings",
  ): { shown: Item[]; notes: string[] } {
    if (items.length <= most) return { shown: [...items], notes: [] };
    const holders = new Map<string, Item>();
    for (const item of items) {
      for (const row of firstOfEach(rowsOf(item))) holders.set(JSON.stringify(this.entriesOf(row)), item);
    }
    const named: Item[] = [...new Set([...this.named].flatMap((key) => holders.get(key) ?? []))].slice(0, most);
    const others = items.filter((item) => !named.includes(item));
    const kept = new Set([...named, ...spread(others, most - named.length)]);
    return {
      shown: items.filter((item) => kept.has(item)),
      notes:
        named.length > 0
          ? [`${most} of the ${items.length} ${noun} are shown. Those that the text names were chosen first.`]
          : shownOf(most, items.length, noun),
    };
  }

  /** Names some of all the cells by the values that set them apart, or else counts them. */
  where(some: readonly InCell[], all: readonly InCell[]): string {
    const [first] = some;
    const shared = this.axes.filter((axis) => some.every((row) => axis.levelOf(row) === axis.levelOf(first)));
    const alike = all.filter((row) => shared.every((axis) => axis.levelOf(row) === axis.levelOf(first)));
    if (some.length === all.length) return all.length > 1 ? ` in all ${all.length} settings` : "";
    return alike.length === some.length ? this.at(first, shared) : ` in ${some.length} of ${all.length} settings`;
  }

  /** A table with a row for each of `rows`, whose first columns say which cell it is of. */
  table<Row extends InCell>(
    title: string,
    header: readonly string[],
    rows: Iterable<Row>,
    entries: (row: Row, k: number) => Entry[],
  ): Table {
    const lines = new Spool<Entry[]>();
    for (const row of rows) lines.add([...this.entriesOf(row), ...entries(row, lines.length)]);
    return {
      title,
      header: [...this.axes.map(({ name }) => name), ...header],
      rows: lines.rows,
      matters: (line) => this.axes.length > 0 && this.named.has(JSON.stringify(line.slice(0, this.axes.length))),
    };
  }

  /** What the numbered labels stand for, if there are any. */
  legend(): List | false {
    const lines = this.axes.flatMap((axis) =>
      (axis.meanings ?? []).flatMap((own, level) =>
        own.map((line, k) => `${(k ? "" : axis.labels[level]).padEnd(6)} ${line}`),
      ),
    );
    const heading = "The numbers stand for these values, which the sweep could name:";
    return lines.length > 0 && { items: [heading, ...lines] };
  }

  private entriesOf(row: InCell): string[] {
    return this.axes.map((axis) => axis.labelOf(row));
  }
}
