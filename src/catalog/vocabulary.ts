import type { MeasureExtension } from "../analysis/measures/measure.js";
import { InputError } from "../kernel/input-error.js";
import type { Registry } from "../kernel/registry.js";
import { remembered } from "../kernel/remembered.js";
import { suggest } from "../kernel/suggest.js";
import type { Terms, Vocabulary } from "../kernel/term.js";
import { keyTerm } from "../scenario/key-terms.js";
import { scenarioKeys } from "../scenario/reference.js";
import type { Scenario } from "../scenario/schema.js";
import { BUILT_IN_ONLY } from "./load.js";

const made = new WeakMap<Registry, Vocabulary>();

/** The labels and meanings that a registry's parts declare. Listing the keys is slow, so it waits until one is wanted. */
export function vocabularyOf(registry: Registry = BUILT_IN_ONLY): Vocabulary {
  let keys: Terms | undefined;
  return remembered(made, registry, () => ({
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
  }));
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

/** Refuses a scenario's label for something that no page can show, since a misspelt one would silently do nothing. */
export function checkLabels(scenario: Scenario, registry: Registry): void {
  const { keys, metrics } = vocabularyOf(registry);
  const metricNames = Object.keys(metrics).map((id) => id.slice(id.indexOf(".") + 1));
  // A module need not declare its metrics.
  const isOpen = registry.all<MeasureExtension>("measure").some((own) => own.outside && !own.metrics);
  for (const name of Object.keys(scenario.labels ?? {})) {
    if (isOpen || /^(title|figure-\d+)$/.test(name) || metricNames.includes(name) || keyTerm(name, keys, scenario))
      continue;
    const nearest = suggest(name, [
      "title",
      ...metricNames,
      ...Object.keys(keys).map((path) => path.replace("[]", ".0")),
    ]);
    throw new InputError(`is no scenario path or metric, and neither title nor figure-1 or its like${nearest}`, [
      "labels",
      name,
    ]);
  }
}
