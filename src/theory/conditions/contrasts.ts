import type { ConditionExtension } from "../condition.js";
import { increment } from "./increment.js";

export const CONTRASTS: ConditionExtension[] = [increment];
