import type { AnyExtension } from "../../kernel/registry.js";
import { reliability } from "./reliability.js";

export const extensions: AnyExtension[] = [reliability];
