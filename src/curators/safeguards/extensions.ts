import type { AnyExtension } from "../../kernel/registry.js";
import { curation } from "../../measures/curators/curation.js";
import { principles } from "../../measures/curators/principles.js";
import { dynamic } from "../../model/topologies/dynamic.js";
import { outline } from "./outline.js";
import { safeguards } from "./safeguards.js";

export const extensions: AnyExtension[] = [dynamic, safeguards, outline, curation, principles];
