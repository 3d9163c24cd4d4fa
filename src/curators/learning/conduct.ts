import type { AnyExtension } from "../../kernel/registry.js";

/** What changes how members answer. It acts before their stances are filed. */
export const conduct: AnyExtension[] = [];
