import { z } from "zod";
import { amount, share } from "../fields.js";
import type { Rule } from "../inert-rules.js";

const abstention = z.strictObject({ margin: share.default(0.2), loss: amount.default(0.3) });

export const sections = { abstention: abstention.optional() };
export const rules: Rule[] = [];
