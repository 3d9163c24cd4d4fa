import type { ConditionExtension } from "../condition.js";

export const PROCESSES: ConditionExtension[] = [];
