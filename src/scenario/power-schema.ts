import { z } from "zod";
import type { Registry } from "../kernel/registry.js";
import { extensionKeys, namesOf, openShare, overrides } from "./fields.js";

const size = z.int().min(2).max(1e7);

export function powerSchema(registry: Registry) {
  return z.strictObject({
    ...extensionKeys(registry, "test"),
    control: overrides.default({}),
    treatment: overrides.default({}),
    outcome: namesOf(registry, "outcome").default("accuracy"),
    shares: z.enum(["items", "none", "answers"]).default("items"),
    test: namesOf(registry, "test").optional(),
    alpha: openShare.default(0.05),
    target: openShare.default(0.8),
    sizes: z.array(size).min(1).optional(),
    maxSize: size.optional(),
    simulations: z.int().min(10).max(1e6).optional(),
  });
}

export type PowerSettings = z.output<ReturnType<typeof powerSchema>>;
