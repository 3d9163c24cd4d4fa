import type { MeasureExtension } from "../analysis/measures/measure.js";
import type { Registry } from "../kernel/registry.js";
import type { Terms, Vocabulary } from "../kernel/term.js";
import { scenarioKeys } from "../scenario/reference.js";
import { BUILT_IN_ONLY } from "./load.js";

const made = new WeakMap<Registry, Vocabulary>();

/** The labels and meanings that a registry's parts declare. Listing the keys is slow, so it waits until one is wanted. */
export function vocabularyOf(registry: Registry = BUILT_IN_ONLY): Vocabulary {
  let keys: Terms | undefined;
  const vocabulary = made.get(registry) ?? {
    get keys(): Terms {
      keys ??= Object.fromEntries(
        scenarioKeys(registry).map(({ path, title, description }) => [path, { title, description }]),
      );
      return keys;
    },
    metrics: Object.fromEntries(
      registry
        .all<MeasureExtension>("measure")
        .flatMap(({ name, metrics = {} }) => Object.entries(metrics).map(([own, term]) => [`${name}.${own}`, term])),
    ),
  };
  made.set(registry, vocabulary);
  return vocabulary;
}

/** What users' modules add. A result folder keeps it, so that its report need not load them. */
export function addedVocabulary(registry: Registry): Vocabulary | undefined {
  if (registry === BUILT_IN_ONLY) return undefined;
  const added = (part: keyof Vocabulary): Terms => {
    const usual = vocabularyOf()[part];
    return Object.fromEntries(Object.entries(vocabularyOf(registry)[part]).filter(([name]) => !usual[name]));
  };
  return { keys: added("keys"), metrics: added("metrics") };
}
