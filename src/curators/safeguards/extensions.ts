import type { AnyExtension } from "../../kernel/registry.js";
import { dynamic } from "../../model/topologies/dynamic.js";
import { outline } from "./outline.js";
import { safeguards } from "./safeguards.js";

export const extensions: AnyExtension[] = [dynamic, safeguards, outline];
