import type { ConditionExtension } from "../condition.js";
import { dynamics } from "./dynamics.js";
import { localisation } from "./localisation.js";
import { mathematical } from "./mathematical.js";
import { reversibility } from "./reversibility.js";

export const PROCESSES: ConditionExtension[] = [mathematical, localisation, reversibility, dynamics];
