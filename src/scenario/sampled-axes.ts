import { z } from "zod";
import { InputError, under } from "../kernel/input-error.js";
import { uniformStream } from "../kernel/stream.js";
import { clamp } from "../stats/clamp.js";
import { latinHypercube } from "../stats/latin-hypercube.js";
import { runsPerPoint, SCRAMBLES, saltelli } from "../stats/saltelli.js";
import { SOBOL_DIMENSIONS, sobol, type UnitDesign } from "../stats/sobol.js";
import type { Axis } from "./axes.js";
import { label, real } from "./fields.js";
import { LIMITS } from "./limits.js";
import { valueAt } from "./override.js";
import { parse } from "./parse.js";
import { rowChoice } from "./run-schema.js";

const span = z.strictObject({
  from: real.meta({ title: "low end of the sampled range", description: "The lowest value that may be sampled" }),
  to: real.meta({ title: "high end of the sampled range", description: "The highest value that may be sampled" }),
  scale: z.enum(["linear", "log"]).default("linear").meta({
    title: "scale of the sampled range",
    description: "Whether sampled values are uniform, or uniform in the logarithm",
  }),
  whole: z.boolean().default(false).meta({
    title: "sampling of whole numbers",
    description: "Whether sampled values are whole numbers, both ends included",
  }),
});

export const sampled = z.strictObject({
  points: z
    .int()
    .min(2)
    .max(LIMITS.cells)
    .meta({ title: "number of points sampled", description: "How many points are in the sample" }),
  seed: z
    .union([z.int(), label])
    .default(1)
    .meta({ title: "seed of the sample", description: "Fixes the sample, apart from the scenario's seed" }),
  over: z.record(z.string(), z.union([z.array(z.unknown()).min(2), span])).meta({
    title: "range sampled",
    description: "The scenario paths to sample, each with a list of values or a span",
  }),
});

type Over = z.output<typeof sampled>["over"];

export function latinAxis(given: unknown): Axis {
  const { points, seed, over } = parse(sampled, given);
  return axisOver(over, points, latinHypercube(points, dimensionsOf(over), uniformStream(seed, "latin")));
}

export function sobolAxis(given: unknown): Axis {
  const { points, seed, over } = parse(sampled, given);
  return axisOver(over, points, sobol(dimensionsOf(over), uniformStream(seed, "sobol")));
}

export function sensitivityAxis(given: unknown): Axis {
  const { points, seed, over, ...indicesOf } = parse(sampled.extend(rowChoice.shape), given);
  const least = 8 * SCRAMBLES;
  if (points < least || !Number.isInteger(Math.log2(points))) {
    throw new InputError(`must be a power of 2 from ${least} up, not ${points}`, ["points"]);
  }
  const dimensions = dimensionsOf(over, SOBOL_DIMENSIONS / 2);
  const design = saltelli(points, dimensions, uniformStream(seed, "sensitivity"));
  return { ...axisOver(over, points * runsPerPoint(dimensions), design), indicesOf };
}

function dimensionsOf(over: Over, most: number = SOBOL_DIMENSIONS): number {
  const { length } = Object.keys(over);
  if (length === 0 || length > most) throw new InputError(`takes 1 to ${most} paths, not ${length}`, ["over"]);
  return length;
}

function axisOver(over: Over, length: number, design: UnitDesign): Axis {
  const scales = Object.entries(over).map(([path, given]) => under(["over", path], () => scaleOf(given)));
  return { paths: Object.keys(over), length, at: (point) => scales.map((scale, k) => scale(design(point, k))) };
}

/** Maps a uniform draw in [0, 1) to a value in a path's range. */
export function scaleOf(given: Over[string]): (share: number) => unknown {
  if (Array.isArray(given)) return (share) => given[Math.floor(share * given.length)];
  const { from, to, scale, whole } = given;
  if (to <= from) throw new InputError(`must be above from, ${from}`, ["to"]);
  if (scale === "log" && from <= 0) throw new InputError("must be above 0 on a log scale", ["from"]);
  const broken = whole && (["from", "to"] as const).find((end) => !Number.isInteger(given[end]));
  if (broken) throw new InputError(`must be a whole number, not ${given[broken]}`, [broken]);
  // Whole numbers are rounded down, so the range is widened by 1 to make the last as likely as the others.
  const end = whole ? to + 1 : to;
  // Keep enough digits to tell a million values in the range apart, but few enough to read and type again.
  const digits = Math.min(17, 6 + Math.round(Math.log10(Math.max(-from, to) / (to - from))));
  return (share) => {
    const value = scale === "log" ? from * (end / from) ** share : from + share * (end - from);
    return clamp(whole ? Math.floor(value) : Number(value.toPrecision(digits)), from, to);
  };
}

/** The paths whose values a sweep draws by a sampled design. A grid may lie beside them. */
export function sampledPaths(sweep: unknown): string[] {
  return ["latin", "sobol", "sensitivity"].flatMap((design) => Object.keys(valueAt(sweep, [design, "over"]) ?? {}));
}
