import { z } from "zod";
import { InputError, under } from "../kernel/input-error.js";
import { real } from "./fields.js";
import { LIMITS } from "./limits.js";
import { parse } from "./parse.js";

const range = z.strictObject({ from: real, to: real, step: real.gt(0) });
const axis = z.union([z.array(z.unknown()).min(1), range]);

/** The cells of a sweep, each as scenario paths and their values. */
export interface Sweep {
  readonly count: number;
  at(index: number): Record<string, unknown>;
  /** Every index once, in the order that finds a bad value soonest. */
  checkingOrder(): Iterable<number>;
}

/** Every combination of the axes' values. The last axis moves fastest. */
export function expandSweep(section: unknown): Sweep {
  const axes = under(["sweep"], () =>
    Object.entries(parse(z.record(z.string(), axis), section ?? {})).map(([path, given]) => ({
      path,
      values: Array.isArray(given) ? given : under([path], () => stepThrough(given)),
    })),
  );
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count > LIMITS.cells) throw new InputError(`makes ${count} cells; the limit is ${LIMITS.cells}`, ["sweep"]);
  return {
    count,
    at(index: number): Record<string, unknown> {
      let stride = count;
      return Object.fromEntries(
        axes.map(({ path, values }) => {
          stride /= values.length;
          return [path, values[Math.floor(index / stride) % values.length]];
        }),
      );
    },
    *checkingOrder(): Generator<number> {
      // Ranges go wrong at their ends. After those, a few cells hold every value of every axis.
      const early = new Set([0, count - 1]);
      const longest = Math.max(...axes.map(({ values }) => values.length));
      for (let k = 1; k < longest; k++) {
        early.add(axes.reduce((index, { values }) => index * values.length + (k % values.length), 0));
      }
      yield* early;
      for (let index = count - 1; index > 0; index--) if (!early.has(index)) yield index;
    },
  };
}

/** Counts in whole units of the last decimal place, so that 0.1 + 0.2 is 0.3 and the end point is kept. */
function stepThrough({ from, to, step }: z.output<typeof range>): number[] {
  let scale = 1;
  while (scale < 1e15 && [from, to, step].some((x) => Math.round(x * scale) / scale !== x)) scale *= 10;
  const [first, last, stride] = [from, to, step].map((x) => Math.round(x * scale));
  const count = Math.floor(Math.abs(last - first) / stride) + 1;
  if (!(count <= LIMITS.cells)) throw new InputError(`makes ${count} cells; the limit is ${LIMITS.cells}`);
  return Array.from({ length: count }, (_, k) => (first + Math.sign(last - first) * k * stride) / scale);
}
