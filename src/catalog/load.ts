import { InputError } from "../kernel/input-error.js";
import { type AnyExtension, Registry } from "../kernel/registry.js";
import { keeper } from "../mechanisms/curators/ledger/keeper.js";
import { BUILTINS } from "./builtins.js";
import { checked } from "./checked.js";

const KINDS = [...new Set(BUILTINS.map(({ kind }) => kind))];
/** Sessions without modules share it, and with it the scenario's schema. */
export const BUILT_IN_ONLY = new Registry(BUILTINS);

/** The built-in extensions, and those that each module exports as its default: one, or a list. */
export async function loadRegistry(moduleUrls: readonly string[]): Promise<Registry> {
  if (moduleUrls.length === 0) return BUILT_IN_ONLY;
  const added = (await Promise.all(moduleUrls.map(loadModule))).flat();
  // The ledger acts last, so that it writes down what users' mechanisms have put before the protocol.
  return new Registry([...BUILTINS.filter((part) => part !== keeper), ...added, keeper]);
}

async function loadModule(url: string): Promise<AnyExtension[]> {
  const loaded: { default?: AnyExtension | AnyExtension[] } = await import(url).catch((error: Error) => {
    throw new InputError(`the module ${url} did not load: ${error.message}`);
  });
  const all = [loaded.default].flat(2);
  return all.map((extension) => {
    if (extension?.name && KINDS.includes(extension.kind) && typeof extension.compile === "function") {
      // A detector comes with a measure of its name, which gathers its sums and which its author never wrote.
      const partOf = all.find((other) => other?.kind === "detector" && other.name === extension.name);
      return checked(extension, extension.kind === "measure" ? partOf : undefined);
    }
    throw new InputError(
      `${url} must export { kind, name, compile } as its default, with a kind of ${KINDS.join(", ")}`,
    );
  });
}
