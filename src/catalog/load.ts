import { InputError } from "../kernel/input-error.js";
import { type AnyExtension, Registry } from "../kernel/registry.js";
import { keeper } from "../mechanisms/curators/ledger/keeper.js";
import { BUILTINS } from "./builtins.js";
import { checked } from "./checked.js";

const KINDS = [...new Set(BUILTINS.map(({ kind }) => kind))];
/** Sessions without modules share it, and with it the scenario's schema. */
export const BUILT_IN_ONLY = new Registry(BUILTINS);

/** One extension, or a list. A detector is itself a list. */
export type Extensions = AnyExtension | readonly (AnyExtension | readonly AnyExtension[])[];

/** The built-in extensions, and those that are given or that the module at a URL exports as its default. */
export async function loadRegistry(modules: readonly (string | Extensions)[]): Promise<Registry> {
  if (modules.length === 0) return BUILT_IN_ONLY;
  const loading = modules.map(async (module, k) =>
    typeof module === "string"
      ? loadModule(module)
      : allChecked(module, `modules[${k}] must be a path, a file URL or { kind, name, compile }`),
  );
  const added = (await Promise.all(loading)).flat();
  // The ledger acts last, so that it writes down what users' mechanisms have put before the protocol.
  return new Registry([...BUILTINS.filter((part) => part !== keeper), ...added, keeper]);
}

async function loadModule(url: string): Promise<AnyExtension[]> {
  const loaded: { default: Extensions } = await import(url).catch((error: Error) => {
    throw new InputError(`the module ${url} did not load: ${error.message}`);
  });
  return allChecked(loaded.default, `${url} must export { kind, name, compile } as its default`);
}

function allChecked(given: Extensions, demand: string): AnyExtension[] {
  const all = [given].flat(2) as AnyExtension[];
  return all.map((extension) => {
    if (extension?.name && KINDS.includes(extension.kind) && typeof extension.compile === "function") {
      // A detector comes with a measure of its name, which gathers its sums and which its author never wrote.
      const partOf = all.find((other) => other?.kind === "detector" && other.name === extension.name);
      return checked(extension, extension.kind === "measure" ? partOf : undefined);
    }
    throw new InputError(`${demand}, with a kind of ${KINDS.join(", ")}`);
  });
}
