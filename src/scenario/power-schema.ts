import { z } from "zod";
import type { Registry } from "../kernel/registry.js";
import { overrides } from "./fields.js";

export function powerSchema(_registry: Registry) {
  return z.looseObject({ control: overrides.default({}), treatment: overrides.default({}) });
}
