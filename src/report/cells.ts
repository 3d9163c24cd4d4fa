import { hash } from "node:crypto";
import { groupBy, groupsOf } from "../kernel/groups.js";
import { type Rows, some, stretchesOf } from "../kernel/rows.js";
import { Spool } from "../runner/spool.js";
import { isTree } from "../scenario/override.js";
import type { Entry, List, Stored, Table } from "./document.js";
import { assignments, plain } from "./format.js";

type Values = Record<string, unknown>;

export interface InCell {
  readonly cell: Values;
}

/** One path of a sweep, or several that move together. */
export interface Axis {
  readonly name: string;
  readonly labels: readonly string[];
  /** If its levels are distinct numbers. */
  readonly numbers?: readonly number[];
  /** If its values are too long to print, so that the labels only number them: what each label stands for. */
  readonly meanings?: readonly string[][];
  levelOf(row: InCell): number;
  /** These two need no list of the levels, of which a sampled design may have a million. */
  labelOf(row: InCell): string;
  keyOf(row: InCell): string;
}

/** In characters: a swept value on a page, a list or map in the terminal, and the terminal's other swept columns. */
const WIDEST = { page: 48, terminal: 32, rest: 48 };

const LONGEST_KEY = 48;

const keys = new WeakMap<Values, string>();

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

/** The shape of a sweep, and the labels of its cells. */
export class Cells {
  readonly count: number;
  readonly all: Rows<InCell>;
  readonly axes: Axis[];
  /** Whether its cells are scattered points rather than a grid. */
  readonly sampled: boolean;

  /** Only a stored run tells which paths move together. Without one, each path is an axis, as the terminal shows it. */
  constructor(rows: Iterable<InCell>, stored?: Stored) {
    const found = new Spool<InCell>();
    const swept = new Set<string>();
    for (const { cell } of firstOfEach(rows)) {
      found.add({ cell });
      for (const path of Object.keys(cell)) swept.add(path);
    }
    const [cells, paths] = [found.rows, [...swept]];
    this.all = cells;
    const sweep = isTree(stored?.scenario.sweep) ? stored.scenario.sweep : {};
    this.count = cells.length;
    this.axes = stored ? pageAxes(paths, cells, sweep) : terminalAxes(paths, cells);
    this.sampled = ["latin", "sobol", "sensitivity"].some((design) => design in sweep);
  }

  /** Empty where there is one cell. */
  nameOf(row: InCell, axes: readonly Axis[] = this.axes): string {
    return axes.map((axis) => `${axis.name} = ${axis.labelOf(row)}`).join(", ");
  }

  /** As in " at correlation = 0.3", to follow a phrase. */
  at(row: InCell, axes: readonly Axis[] = this.axes): string {
    return axes.length > 0 ? ` at ${this.nameOf(row, axes)}` : "";
  }

  /** Names some of all the cells by the values that set them apart, or else counts them. */
  where(some: readonly InCell[], all: readonly InCell[]): string {
    const [first] = some;
    const shared = this.axes.filter((axis) => some.every((row) => axis.levelOf(row) === axis.levelOf(first)));
    const alike = all.filter((row) => shared.every((axis) => axis.levelOf(row) === axis.levelOf(first)));
    if (some.length === all.length) return all.length > 1 ? ` in all ${all.length} cells` : "";
    return alike.length === some.length ? this.at(first, shared) : ` in ${some.length} of ${all.length} cells`;
  }

  /** A table with a row for each of `rows`, whose first columns say which cell it is of. */
  table<Row extends InCell>(
    title: string,
    header: readonly string[],
    rows: Iterable<Row>,
    entries: (row: Row, k: number) => Entry[],
  ): Table {
    const lines = new Spool<Entry[]>();
    for (const row of rows) lines.add([...this.axes.map((axis) => axis.labelOf(row)), ...entries(row, lines.length)]);
    return { title, header: [...this.axes.map(({ name }) => name), ...header], rows: lines.rows };
  }

  /** What the numbered labels stand for, if there are any. */
  legend(): List | false {
    const lines = this.axes.flatMap((axis) =>
      (axis.meanings ?? []).flatMap((own, level) =>
        own.map((line, k) => `${(k ? "" : axis.labels[level]).padEnd(4)} ${line}`),
      ),
    );
    return lines.length > 0 && { items: ["The numbers stand for:", ...lines] };
  }
}

/** The axes that vary, with paired paths as one. Long values go by their place in the scenario's list. */
function pageAxes(paths: string[], cells: Rows<InCell>, sweep: Values): Axis[] {
  const paired = [sweep.paired].flat().filter(isTree).map(Object.keys);
  return groupBy(paths, (path) => paired.find((own) => own.includes(path)) ?? path)
    .map((own) => {
      const axis = axisOf(own, cells);
      const long = axis.labels.some(({ length }) => length > WIDEST.page);
      return long ? axisOf(own, cells, { name: "setting", label: (k) => `entry ${k + 1}` }) : axis;
    })
    .filter(({ labels }) => labels.length > 1);
}

/** A path with long values is numbered. If the other paths would still crowd out the measures, whole cells are. */
function terminalAxes(paths: string[], cells: Rows<InCell>): Axis[] {
  const isLong = (value: unknown): boolean => typeof value === "object" && plain(value).length > WIDEST.terminal;
  const long = paths.filter((path) => some(cells, ({ cell }) => isLong(cell[path])));
  const others = paths.filter((path) => !long.includes(path)).map((path) => axisOf([path], cells));
  if (long.length === 0) return others;
  const widths = others.map(({ name, labels }) =>
    labels.reduce((most, own) => Math.max(most, own.length), name.length),
  );
  const crowded = long.length > 1 || widths.reduce((sum, width) => sum + width + 2, 0) > WIDEST.rest;
  const numbered = axisOf(crowded ? paths : long, cells, { name: "cell", label: (k) => `#${k}` });
  return crowded ? [numbered] : [numbered, ...others];
}

/** With `numbering`, the levels are labelled by number, and an axis of several paths takes its name. */
function axisOf(paths: string[], cells: Rows<InCell>, numbering?: { name: string; label(k: number): string }): Axis {
  const valuesOf = ({ cell }: InCell): Values => Object.fromEntries(paths.map((path) => [path, cell[path]]));
  const keyOf = (row: InCell): string => JSON.stringify(valuesOf(row));
  const labelOf = ({ cell }: InCell): string => paths.map((path) => plain(cell[path])).join(" / ");
  const found = remembered(() => {
    const [places, levels] = [new Map<string, number>(), [] as InCell[]];
    for (const row of cells) if (!places.has(keyOf(row))) places.set(keyOf(row), levels.push(row) - 1);
    return { places, levels };
  });
  const levelOf = (row: InCell): number => found().places.get(keyOf(row)) ?? 0;
  if (numbering) {
    const { levels } = found();
    return {
      ...{ name: paths.length > 1 ? numbering.name : paths[0], keyOf, levelOf },
      labels: levels.map((_, k) => numbering.label(k)),
      meanings: levels.map((level) => assignments(valuesOf(level))),
      labelOf: (row) => numbering.label(levelOf(row)),
    };
  }
  const labels = remembered(() => found().levels.map(labelOf));
  const numbers = remembered(() => {
    const values = found().levels.map(({ cell }) => cell[paths[0]]);
    return paths.length === 1 && values.every((value) => typeof value === "number") ? (values as number[]) : undefined;
  });
  return {
    ...{ name: paths.join(" / "), keyOf, levelOf, labelOf },
    get labels(): string[] {
      return labels();
    },
    get numbers(): number[] | undefined {
      return numbers();
    },
  };
}

/** A value that is made when it is first wanted. */
function remembered<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}
