import type { AnyExtension } from "../../kernel/registry.js";
import { disputes } from "../../measures/curators/desk.js";
import { docket } from "./docket.js";
import { escalation } from "./escalation.js";
import { objections } from "./objections.js";

export const extensions: AnyExtension[] = [docket, objections, escalation, disputes];
