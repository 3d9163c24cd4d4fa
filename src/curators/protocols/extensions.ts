import type { AnyExtension } from "../../kernel/registry.js";
import { abstention } from "./abstention.js";
import { confidence } from "./confidence.js";
import { judge } from "./judge.js";
import { jury } from "./jury.js";
import { sourceWeighted } from "./source-weighted.js";
import { weighted } from "./weighted.js";

export const extensions: AnyExtension[] = [weighted, confidence, sourceWeighted, judge, jury, abstention];
