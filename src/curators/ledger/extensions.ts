import type { AnyExtension } from "../../kernel/registry.js";
import { ledger } from "../../measures/curators/ledger.js";
import { keeper } from "./keeper.js";

export const extensions: AnyExtension[] = [keeper, ledger];
