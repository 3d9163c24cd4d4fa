import type { Rule } from "../inert-rules.js";

export const sections = {};
export const rules: Rule[] = [];
