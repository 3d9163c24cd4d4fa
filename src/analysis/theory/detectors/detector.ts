import type { Extension } from "../../../kernel/extension.js";
import type { AnyExtension } from "../../../kernel/registry.js";
import type { Layout } from "../../../records/layout.js";
import { ANY, type Measure, type MeasureExtension, type Quantity } from "../../measures/measure.js";
import type { Clause } from "../condition.js";
import { type Filed, filed } from "./filed.js";

/** A symptom, signed so that larger is worse. It is shown when its lower bound is above `margin`. */
export interface Sign extends Pick<Clause, "name" | "about" | "margin"> {
  /** Its label in tables and figures. Without one, it goes by the names of the detector and the sign. */
  readonly title?: string;
  /** The values that its true value can take, if it is bounded. Its bounds stay inside them. */
  readonly range?: Quantity["range"];
}

/** The value of one sign. */
export interface Reading {
  /** Not finite where it is undefined. */
  readonly value: number;
  /** How many tasks or events it rests on. */
  readonly cases: number;
}

/** A pure function of what an operator has on file about each task. Its state is `size` sums that start at 0 and merge by addition. */
export interface Watch {
  readonly size: number;
  add(task: Filed, sums: Float64Array): void;
  /** One for each sign. */
  read(sums: Float64Array): Reading[];
}

export interface Detector {
  /** The failure, in a few words. */
  readonly failure: string;
  /** It fires when all of them are shown. */
  readonly signs: readonly Sign[];
  /** What the records must hold for its signs to have values. It completes the sentence "it needs …". */
  readonly wants: string;
  /** The sums to keep for this design, or the reason why the detector cannot be used on it. */
  watch(layout: Layout): Watch | string;
}

export type DetectorExtension = Extension<"detector", undefined, Detector>;

/** The metric under which a detector's measure group gives one of its sums. */
export const sumName = (detector: string, position: number): string => `${detector} sum ${position}`;

/**
 * A detector, and the measure group of the same name that gathers its sums and gives its signs to `run`.
 *
 * @example
 * export default detector("slow", {
 *   failure: "decisions take too long",
 *   signs: [{ name: "time", about: "the mean time to decide", margin: 5 }],
 *   wants: "tasks",
 *   watch: () => ({
 *     size: 2,
 *     add(task, sums) {
 *       sums[0]++;
 *       sums[1] += task.decidedAt;
 *     },
 *     read: ([cases, time]) => [{ value: time / cases, cases }],
 *   }),
 * });
 */
export function detector(name: string, own: Detector): AnyExtension[] {
  const extension: DetectorExtension = {
    kind: "detector",
    name,
    description: `Detects that ${own.failure}`,
    compile: () => own,
  };
  const measure: MeasureExtension = {
    kind: "measure",
    name,
    description: `Signs that ${own.failure}`,
    // A user's detector is checked later, so its signs may be no list yet.
    metrics: Object.fromEntries(
      (Array.isArray(own.signs) ? own.signs : []).map((sign: Sign | undefined) => {
        const metric = `${name} ${sign?.name}`;
        return [metric, { title: sign?.title ?? metric, description: `A sign that ${own.failure}: ${sign?.about}` }];
      }),
    ),
    needs: ["dossier"],
    compile: (_, layout) => measureOf(name, own, layout),
  };
  return [extension, measure];
}

function measureOf(name: string, own: Detector, layout: Layout): Measure {
  const watch = own.watch(layout);
  const sign = ({ name: part, range = ANY }: Sign): Omit<Quantity, "value"> => ({
    metric: `${name} ${part}`,
    range,
    manyTasks: true,
    reason: typeof watch === "string" ? watch : `it needs ${own.wants}`,
  });
  if (typeof watch === "string") {
    return { size: 0, add(): void {}, quantities: () => own.signs.map((one) => ({ ...sign(one), value: () => NaN })) };
  }
  const { size } = watch;
  const total = (rounds: Float64Array, position: number): number => {
    let sum = 0;
    for (let at = position; at < rounds.length; at += size) sum += rounds[at];
    return sum;
  };
  const totals = (rounds: Float64Array): Float64Array => new Float64Array(size).map((_, k) => total(rounds, k));
  const quantities = (): Quantity[] => [
    ...own.signs.map((one, k): Quantity => ({ ...sign(one), value: (sums) => watch.read(totals(sums))[k].value })),
    ...Array.from(
      { length: size },
      (_, k): Quantity => ({ metric: sumName(name, k), hidden: true, range: ANY, value: (sums) => total(sums, k) }),
    ),
  ];
  return {
    size,
    add: (record, sums) => watch.add(filed(record, layout), sums),
    quantities: () => [],
    history: { quantities },
  };
}

export function share(count: number, cases: number): Reading {
  return { value: count / cases, cases };
}
