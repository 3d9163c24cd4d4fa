import { z } from "zod";
import { TASK_TYPES } from "../../records/curators/dossier.js";
import { amount, label, openShare } from "../fields.js";

const someWeight = (weights: object): boolean => Object.values(weights).some((weight) => weight > 0);
const shares = z.record(label, amount).refine(someWeight, "needs a weight above 0");

/** What kinds of task come up, beside their domains. */
export const contexts = z.strictObject({
  types: z
    .partialRecord(z.enum(TASK_TYPES), amount)
    .refine(someWeight, "needs a weight above 0")
    .default({ summary: 1 }),
  languages: shares.default({ any: 1 }),
  sourceTypes: shares.default({ any: 1 }),
  risk: openShare.default(0.2),
});
