import type { ConditionExtension } from "../condition.js";

export const POPULATIONS: ConditionExtension[] = [];
