import { loadRegistry } from "../catalog/load.js";
import type { Registry } from "../kernel/registry.js";
import { isModuleFile, type Module, moduleUrl } from "./options.js";

/** The built-in extensions, and those of a call's `modules`. */
export function registryOf(modules: readonly Module[]): Promise<Registry> {
  return loadRegistry(modules.map((module) => (isModuleFile(module) ? moduleUrl(module) : module)));
}
