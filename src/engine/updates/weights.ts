import type { ZodNumber } from "zod";
import type { Zod } from "../../kernel/extension.js";
import type { Statement } from "./rule.js";

// What the shipped rules share: two keys, and the way that an agent's own answer is weighed against those it hears.

export const selfWeightKey = (z: Zod): ZodNumber => z.number().min(0).max(1);
export const SELF_WEIGHT = {
  title: "weight on an agent's own answer",
  description:
    "For the averaging rules and `voter`: the weight that an agent puts on its own last answer. If left out, it is 0 for `voter`, and otherwise 1/(n + 1) with n speakers heard",
};

/** A weight on the scale of log-odds. At these limits a choice is already certain. */
export const logOddsKey = (z: Zod): ZodNumber => z.number().min(-100).max(100);
export const TRUTH = {
  title: "pull of the true answer",
  description:
    "For `choice` and `voter`: the log-odds added to the true answer, which stand for the force of a correct argument",
};

export function prestigeOf(heard: readonly Statement[]): number {
  let total = 0;
  for (const { prestige } of heard) total += prestige;
  return total;
}
