import type { ConditionExtension } from "../condition.js";
import { ability } from "./ability.js";
import { increment } from "./increment.js";
import { sampling } from "./sampling.js";
import { sentinel } from "./sentinel.js";
import { strategy } from "./strategy.js";

export const CONTRASTS: ConditionExtension[] = [increment, ability, sampling, strategy, sentinel];
