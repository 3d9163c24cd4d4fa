import { isTree } from "../../scenario/override.js";
import { groupBy, plain } from "../text.js";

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
  levelOf(row: InCell): number;
}

const LONGEST_VALUE = 48;

const keyOf = ({ cell }: InCell): string => JSON.stringify(cell);

/** Cells with equal values have equal results, and count as one. */
export function byCell<Row extends InCell>(rows: readonly Row[]): Row[][] {
  return groupBy(rows, keyOf);
}

/** Gives the rows that share another row's cell. */
export function cellFinder<Row extends InCell>(rows: readonly Row[]): (other: InCell) => Row[] {
  const groups = new Map(byCell(rows).map((own) => [keyOf(own[0]), own]));
  return (other) => groups.get(keyOf(other)) ?? [];
}

/** The shape of a stored sweep, and the names of its cells. */
export class Cells {
  readonly count: number;
  /** Those that vary. */
  readonly axes: Axis[];
  /** Its cells are scattered points, and no grid. */
  readonly sampled: boolean;

  constructor(rows: readonly InCell[], { sweep }: Values = {}) {
    const cells = byCell(rows).map(([first]) => first);
    const declared = isTree(sweep) ? sweep : {};
    const paired = [declared.paired].flat().filter(isTree).map(Object.keys);
    const paths = [...new Set(cells.flatMap(({ cell }) => Object.keys(cell)))];
    const together = groupBy(paths, (path) => paired.find((own) => own.includes(path)) ?? path);
    this.count = cells.length;
    this.axes = together.map((own) => axisOf(own, cells)).filter(({ labels }) => labels.length > 1);
    this.sampled = ["latin", "sobol", "sensitivity"].some((design) => design in declared);
  }

  /** Empty where there is one cell. */
  nameOf(row: InCell, axes: readonly Axis[] = this.axes): string {
    return axes.map((axis) => `${axis.name} = ${axis.labels[axis.levelOf(row)]}`).join(", ");
  }

  /** To follow a phrase. */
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

  /** A table's first columns. */
  get header(): string[] {
    return this.axes.map(({ name }) => name);
  }

  columns(row: InCell): string[] {
    return this.axes.map((axis) => axis.labels[axis.levelOf(row)]);
  }
}

function axisOf(paths: readonly string[], cells: readonly InCell[]): Axis {
  const levelKey = ({ cell }: InCell): string => JSON.stringify(paths.map((path) => cell[path]));
  const levels = groupBy(cells, levelKey).map(([first]) => first);
  const places = new Map(levels.map((level, k) => [levelKey(level), k]));
  const levelOf = (row: InCell): number => places.get(levelKey(row)) ?? 0;
  const labels = levels.map(({ cell }) => paths.map((path) => plain(cell[path])).join(" / "));
  // Values too long to read go by their place in the scenario's list.
  if (labels.some((label) => label.length > LONGEST_VALUE)) {
    const name = paths.length > 1 ? "setting" : paths[0];
    return { name, labels: labels.map((_, k) => `entry ${k + 1}`), levelOf };
  }
  const values = levels.map(({ cell }) => cell[paths[0]]);
  const numeric = paths.length === 1 && values.every((value) => typeof value === "number");
  return { name: paths.join(" / "), labels, levelOf, ...(numeric && { numbers: values as number[] }) };
}
