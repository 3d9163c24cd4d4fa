import type { AnyExtension } from "../../kernel/registry.js";
import { rolesMeasure } from "../../measures/curators/daily-roles.js";
import { roles } from "./roles.js";

export const extensions: AnyExtension[] = [roles, rolesMeasure];
