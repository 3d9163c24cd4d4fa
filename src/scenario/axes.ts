import { z } from "zod";
import { InputError, under } from "../kernel/input-error.js";
import { real } from "./fields.js";
import { isNamingPath, NAMES } from "./key-terms.js";
import { LIMITS, tooMany } from "./limits.js";
import { isTree, type Tree } from "./override.js";
import { parse } from "./parse.js";
import type { RowChoice } from "./run-schema.js";

/** Paths that move together through a sweep. */
export interface Axis {
  readonly paths: readonly string[];
  readonly length: number;
  /** One value for each path. */
  at(position: number): unknown[];
  /** For a sensitivity design: the row of the summary whose indices it is laid out to give. */
  readonly indicesOf?: RowChoice;
}

const range = z.strictObject({
  from: real.meta({ title: "first value of the range", description: "The value at which a swept range starts" }),
  to: real.meta({ title: "last value of the range", description: "The value at which a swept range ends" }),
  step: real
    .gt(0)
    .meta({ title: "step of the range", description: "The distance between the values of a swept range" }),
});
export const listed = z.union([z.array(z.unknown()).min(1), range]);

/** Values by name. The further rules tell an editor that a range with a misspelt key is no such map. */
export const named = z
  .record(z.string(), z.unknown())
  .meta({ minProperties: 2, propertyNames: { not: { enum: Object.keys(range.shape) } } });

const NAMES_NOTHING = "names nothing: under paired, list it beside the paths whose values it names";

/** A list, a range, or a map from names to values. The names then go into the path's own entry under `names`. */
export function gridAxis(path: string, given: unknown): Axis {
  if (isMap(given)) {
    const entries = Object.entries(parse(named, given));
    // Numbers alone may be one value whose list was forgotten, such as `{ within: 0.4, between: 0.2 }`.
    if (entries.every(([, value]) => typeof value === "number")) {
      throw new InputError(
        `is no list or range. Put one value in [ ]; or, to name numbers, list them under paired beside a list ${NAMES}.WORD`,
      );
    }
    return { paths: [`${NAMES}.${path}`, path], length: entries.length, at: (position) => entries[position] };
  }
  if (isNamingPath(path)) throw new InputError(NAMES_NOTHING);
  const values = valuesOf(given);
  return { paths: [path], length: values.length, at: (position) => [values[position]] };
}

/** A map with any key of a range is taken for a range, so that a misspelt key is reported as such. */
function isMap(given: unknown): boolean {
  return isTree(given) && Object.keys(given).length > 1 && !Object.keys(range.shape).some((key) => key in given);
}

/** One group of lists of the same length, or a list of such groups. */
export function pairedAxes(given: unknown): Axis[] {
  const group = z.record(z.string(), z.unknown());
  const groups = parse(z.union([z.array(group).min(1), group]), given);
  return Array.isArray(groups) ? groups.map((own, k) => under([k], () => pairedAxis(own))) : [pairedAxis(groups)];
}

function pairedAxis(group: Tree): Axis {
  const paths = Object.keys(group);
  if (paths.length === 0) throw new InputError("has no paths");
  const lists = paths.map((path) => under([path], () => valuesOf(group[path])));
  const { length } = lists[0];
  const odd = lists.findIndex((list) => list.length !== length);
  if (odd >= 0) throw new InputError(`has ${lists[odd].length} values, and ${paths[0]} has ${length}`, [paths[odd]]);
  const axis = { paths, length, at: (position: number) => lists.map((list) => list[position]) };
  checkNames(axis);
  return axis;
}

/** Tables and sentences show only the names, so no two settings may go by the same ones. */
function checkNames({ paths, length, at }: Axis): void {
  const first = paths.find(isNamingPath);
  if (first === undefined) return;
  if (paths.every(isNamingPath)) throw new InputError(NAMES_NOTHING, [first]);
  const meanings = new Map<string, string>();
  for (let position = 0; position < length; position++) {
    const values = at(position);
    const [name, meaning] = [values.filter((_, k) => isNamingPath(paths[k])).join(" / "), JSON.stringify(values)];
    if ((meanings.get(name) ?? meaning) !== meaning)
      throw new InputError(`gives the name "${name}" to two different settings`, [first]);
    meanings.set(name, meaning);
  }
}

function valuesOf(given: unknown): unknown[] {
  const values = parse(listed, given);
  return Array.isArray(values) ? values : stepThrough(values);
}

/** Counts in whole units of the last decimal place, so that 0.1 + 0.2 is 0.3 and the end point is kept. */
function stepThrough({ from, to, step }: z.output<typeof range>): number[] {
  let scale = 1;
  while (scale < 1e15 && [from, to, step].some((x) => Math.round(x * scale) / scale !== x)) scale *= 10;
  const [first, last, stride] = [from, to, step].map((x) => Math.round(x * scale));
  const count = Math.floor(Math.abs(last - first) / stride) + 1;
  if (!(count <= LIMITS.cells)) throw new InputError(`makes ${tooMany(count)} cells; the limit is ${LIMITS.cells}`);
  return Array.from({ length: count }, (_, k) => (first + Math.sign(last - first) * k * stride) / scale);
}
