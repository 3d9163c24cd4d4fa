import type { AnyExtension } from "../../kernel/registry.js";
import { learning } from "../../measures/curators/learning.js";
import { reliability } from "./reliability.js";

export const extensions: AnyExtension[] = [reliability, learning];
