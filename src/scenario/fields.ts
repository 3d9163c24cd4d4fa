import { z } from "zod";
import type { Registry } from "../kernel/registry.js";
import type { Term } from "../kernel/term.js";
import { oneOf } from "./parse.js";

export const share = z.number().min(0).max(1);
export const openShare = z.number().gt(0).lt(1);
/** Far below the point at which sums of such values overflow. */
export const real = z.number().min(-1e9).max(1e9);
export const amount = z.number().min(0).max(1e9);
export const whole = z.int().min(0);
export const positiveWhole = z.int().min(1);
/** A standard deviation that is 0 unless it is set. */
export const spread = z.number().min(0).max(10).default(0);
/** A switch that is off unless it is set. */
export const flag = z.boolean().default(false);
export const label = z.string().min(1);

type Keys<Shape extends z.ZodRawShape> = z.ZodObject<Shape, z.core.$strict>;

/** A section that is off until a scenario writes it. */
function section<Shape extends z.ZodRawShape>(about: Term, keys: Shape): z.ZodOptional<Keys<Shape>> {
  return z
    .strictObject(keys)
    .optional()
    .meta({ ...about });
}

/** A section that is always there, since each of its keys has a default. */
function defaulted<Shape extends z.ZodRawShape>(about: Term, keys: Shape): z.ZodPrefault<Keys<Shape>> {
  return z
    .strictObject(keys)
    .prefault({} as never)
    .meta({ ...about });
}

/** Zod and the usual ranges, as a mechanism's `sections` is handed them: workers load mechanisms, but not Zod. */
export const FIELDS = {
  z,
  section,
  defaulted,
  share,
  openShare,
  real,
  amount,
  whole,
  positiveWhole,
  spread,
  flag,
  label,
};
export type Fields = typeof FIELDS;

/** Scenario paths, such as `agents.0.count`, and their new values. */
export const overrides = z.record(z.string(), z.unknown());

export function namesOf(registry: Registry, kind: string): z.ZodEnum<Record<string, string>> {
  const names = registry.all(kind).map(({ name }) => name);
  return z.enum(names, { error: ({ input }) => `${oneOf(names, input)}. One of your own needs its --module` });
}

/**
 * The keys that the extensions of one kind add to a section. All are let through here, so that a sweep can move
 * between extensions; `resolve` checks their values.
 */
export function extensionKeys(registry: Registry, kind: string): Record<never, never> {
  const keys = registry.all(kind).flatMap((extension) => Object.keys(extension.params?.(z) ?? {}));
  return Object.fromEntries(keys.map((key) => [key, z.unknown().optional()]));
}
