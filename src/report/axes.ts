import { groupBy } from "../kernel/groups.js";
import { type Rows, some } from "../kernel/rows.js";
import { isNamingPath, NAMES } from "../scenario/key-terms.js";
import { isTree } from "../scenario/override.js";
import { sampledPaths } from "../scenario/sampled-axes.js";
import { assignments, fixed } from "./format.js";
import { type Labels, valueWords } from "./labels.js";

type Values = Record<string, unknown>;

export interface InCell {
  readonly cell: Values;
}

/** One path of a sweep, or several that move together, as a reader is shown it. */
export interface Axis {
  readonly name: string;
  readonly paths: readonly string[];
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

/** A swept value with more characters than this is numbered. */
const WIDEST = 40;
const MOST_DECIMALS = 6;

/** The axes along which the cells differ. Paired paths make one axis, which goes by its `names` if it has any. */
export function axesOf(paths: readonly string[], cells: Rows<InCell>, labels: Labels): Axis[] {
  const { sweep } = labels.scenario;
  const paired = [isTree(sweep) && sweep.paired].flat().filter(isTree).map(Object.keys);
  const [first] = cells;
  return groupBy(paths, (path) => paired.find((own) => own.includes(path)) ?? namedPath(path, paths)).flatMap((own) => {
    const keyOf = ({ cell }: InCell): string => JSON.stringify(own.map((path) => cell[path]));
    if (!some(cells, (row) => keyOf(row) !== keyOf(first))) return [];
    return axisOf(own, keyOf, cells, labels);
  });
}

/** A map of named values sweeps `names.PATH` beside `PATH`. This gives `PATH` for either. */
function namedPath(path: string, swept: readonly string[]): string {
  return swept.find((other) => `${NAMES}.${other}` === path) ?? path;
}

function axisOf(paths: string[], keyOf: Axis["keyOf"], cells: Rows<InCell>, labels: Labels): Axis {
  const found = once(() => {
    const [places, levels] = [new Map<string, number>(), [] as InCell[]];
    for (const row of cells) if (!places.has(keyOf(row))) places.set(keyOf(row), levels.push(row) - 1);
    return { places, levels };
  });
  const levelOf = (row: InCell): number => found().places.get(keyOf(row)) ?? 0;
  const named = paths.filter(isNamingPath);
  const shown = named.length > 0 ? named : paths;
  const sampled = sampledPaths(labels.scenario.sweep);
  const writers = shown.map((path) => writerOf(path, cells, sampled.includes(path)));
  const labelOf = ({ cell }: InCell): string => shown.map((path, k) => writers[k](cell[path])).join(" / ");
  const name = (): string => shown.map((path) => labels.key(namedPath(path, paths))).join(" / ");
  if (named.length === 0 && some(cells, (row) => labelOf(row).length > WIDEST)) {
    const { levels } = found();
    const numbered = (level: number): string => `no. ${level + 1}`;
    return {
      ...{ name: paths.length > 1 ? "setting" : name(), paths, keyOf, levelOf },
      labels: levels.map((_, level) => numbered(level)),
      meanings: levels.map(({ cell }) => assignments(Object.fromEntries(paths.map((path) => [path, cell[path]])))),
      labelOf: (row) => numbered(levelOf(row)),
    };
  }
  const texts = once(() => found().levels.map(labelOf));
  const numbers = once(() => {
    const values = found().levels.map(({ cell }) => cell[shown[0]]);
    return shown.length === 1 && values.every((value) => typeof value === "number") ? values : undefined;
  });
  return {
    ...{ name: name(), paths, keyOf, levelOf, labelOf },
    get labels(): string[] {
      return texts();
    },
    get numbers(): number[] | undefined {
      return numbers();
    },
  };
}

/** Writes a path's numbers with one count of decimals: all that a grid was given, or four figures of a sampled value. */
function writerOf(path: string, cells: Rows<InCell>, sampled: boolean): (value: unknown) => string {
  let [decimals, largest] = [0, 0];
  for (const { cell } of cells) {
    const value = cell[path];
    if (typeof value !== "number") continue;
    largest = Math.max(largest, Math.abs(value));
    while (decimals <= MOST_DECIMALS && Number(value.toFixed(decimals)) !== value) decimals++;
  }
  const isEndless = decimals > MOST_DECIMALS;
  if (isEndless && !sampled) return (value) => valueWords(value);
  const figures = Math.max(0, 3 - Math.floor(Math.log10(largest)));
  const digits = sampled ? Math.min(isEndless ? 20 : decimals, figures) : decimals;
  return (value) => (typeof value === "number" ? fixed(value, digits) : valueWords(value));
}

/** A value that is made when it is first wanted. */
function once<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}
