import type { ConditionExtension } from "./condition.js";

export const CERTIFICATES: ConditionExtension<"certificate">[] = [];
