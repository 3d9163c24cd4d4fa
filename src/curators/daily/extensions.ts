import type { AnyExtension } from "../../kernel/registry.js";
import { dailyMeasure } from "../../measures/curators/daily.js";
import { rolesMeasure } from "../../measures/curators/daily-roles.js";
import { daily } from "./daily.js";
import { roles } from "./roles.js";

export const extensions: AnyExtension[] = [roles, daily, rolesMeasure, dailyMeasure];
