import { vocabularyOf } from "../catalog/vocabulary.js";
import { remembered } from "../kernel/remembered.js";
import { inWords, type Term, type Terms, type Vocabulary } from "../kernel/term.js";
import { guessedTerm, isSameKey, keyTerm } from "../scenario/key-terms.js";
import { isTree, type Tree } from "../scenario/override.js";
import type { Setup } from "../session/setup.js";
import { listed } from "./format.js";

/** A term that a document has used, with the name by which scenarios, files and scripts know it. */
export interface UsedTerm extends Term {
  readonly name: string;
}

export interface LabelSources {
  /** What the product and its modules declare. The built-in terms, if left out. */
  readonly vocabularies?: readonly Vocabulary[];
  /** The scenarios of the result. Paths are read in the first, and its `labels` apply. */
  readonly scenarios?: readonly Tree[];
  /** The caller's labels, which win over a scenario's. */
  readonly overrides?: Readonly<Record<string, string>>;
}

/**
 * The words for scenario paths, metrics and swept values. It remembers which terms were asked for, so that a page can
 * explain exactly those.
 */
export class Labels {
  readonly scenario: Tree;
  private readonly vocabularies: readonly Vocabulary[];
  private readonly chosen: ReadonlyMap<string, unknown>;
  private readonly found = new Map<string, Term>();

  constructor(
    private readonly sources: LabelSources = {},
    private readonly usedByName = new Map<string, UsedTerm>(),
  ) {
    this.vocabularies = sources.vocabularies ?? [vocabularyOf()];
    this.scenario = sources.scenarios?.[0] ?? {};
    const { labels } = this.scenario;
    this.chosen = new Map(Object.entries({ ...(isTree(labels) && labels), ...sources.overrides }));
  }

  /** The same labels, with paths read in the scenario of this name. A `check` has many scenarios. */
  within(name: string): Labels {
    const own = this.sources.scenarios?.find((scenario) => scenario.name === name);
    return own ? new Labels({ ...this.sources, scenarios: [own] }, this.usedByName) : this;
  }

  /** The same labels, with the terms of metrics that no measure gives, such as those of `audit`. */
  with(metrics: Terms): Labels {
    const vocabularies = [...this.vocabularies, { keys: {}, metrics }];
    return new Labels({ ...this.sources, vocabularies }, this.usedByName);
  }

  /** The label of a scenario path: "number of agents" for `agents.0.count`. */
  key(path: string): string {
    return this.keyTerm(path).title;
  }

  /** The same label, with its meaning. */
  keyTerm(path: string): Term {
    return this.use(path, `key ${path}`, () => {
      const keys = Object.assign({}, ...this.vocabularies.map((own) => own.keys));
      const term = keyTerm(path, keys, this.scenario) ?? guessedTerm(path);
      const spelling = [...this.chosen.keys()].find((other) => isSameKey(other, path, this.scenario));
      return { ...term, title: this.title(spelling ?? path) ?? term.title };
    });
  }

  /** The label of a metric. Two groups of measures may each have a metric of one name. */
  metric(name: string, group?: string): string {
    return this.metricTerm(name, group).title;
  }

  /** The same label, with its meaning. */
  metricTerm(name: string, group?: string): Term {
    return this.use(name, `metric ${group} ${name}`, () => {
      const all = this.vocabularies.flatMap(({ metrics }) => Object.entries(metrics));
      const [, term] =
        all.find(([id]) => id === `${group}.${name}`) ??
        all.find(([id]) => id === name) ??
        all.find(([id]) => id.endsWith(`.${name}`)) ??
        [];
      return term ?? { title: inWords(name), description: "" };
    });
  }

  /** Paths and their values as a phrase: "the number of agents is 3 and the correlation of errors is 0.2". */
  settings(values: Tree): string {
    const phrases = (path: string, value: unknown): string[] =>
      isTree(value) && Object.keys(value).length > 0
        ? Object.entries(value).flatMap(([key, inner]) => phrases(`${path}.${key}`, inner))
        : [`the ${this.key(path)} is ${valueWords(value)}`];
    return listed(Object.entries(values).flatMap(([path, value]) => phrases(path, value)));
  }

  /** What the user wants in place of a page's `title`, or that of `figure-2` and its like. */
  title(name: string): string | undefined {
    const chosen = this.chosen.get(name);
    return typeof chosen === "string" ? chosen : undefined;
  }

  /** Undefined if the scenario has only the name that an unnamed one is given. */
  get scenarioName(): string | undefined {
    const { name } = this.scenario;
    return typeof name === "string" && name !== "scenario" ? name : undefined;
  }

  /** Explains a word that is neither a key nor a metric, among the terms of the page. Returns the word. */
  define(term: Term): string {
    this.usedByName.set(term.title, { ...term, name: "" });
    return term.title;
  }

  /** In order of first use. */
  get used(): UsedTerm[] {
    return [...this.usedByName.values()];
  }

  private use(name: string, id: string, find: () => Term): Term {
    return remembered(this.found, id, () => {
      const declared = find();
      const term = { ...declared, title: this.title(name) ?? declared.title };
      this.usedByName.set(`${name} ${term.title}`, { ...term, name });
      return term;
    });
  }
}

/** The labels of a result that was just made, from the scenarios and modules that made it. */
export function labelsOf(setups: readonly Setup[] = []): Labels {
  return new Labels({
    vocabularies: [vocabularyOf(setups[0]?.plans.registry)],
    scenarios: setups.map(({ design }) => design.resolved),
  });
}

/** A scenario's value without the marks of YAML: `{ surface: 1 }` is "surface 1", and null is "none". */
export function valueWords(value: unknown, nested = false): string {
  if (value === null || value === undefined) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  const parts = Array.isArray(value)
    ? value.map((entry) => valueWords(entry, value.length > 1))
    : Object.entries(value).map(([key, entry]) => `${inWords(key)} ${valueWords(entry, true)}`);
  if (parts.length === 0) return Array.isArray(value) ? "none" : "on";
  return nested && parts.length > 1 ? `(${parts.join(", ")})` : parts.join(", ");
}

/** For the start of a sentence or a title. A first word that is a name or a symbol, such as "pH" or "τ", is kept. */
export function capitalised(text: string): string {
  return text.replace(/^[a-z](?=[a-z'-]*(?![\w]))/, (letter) => letter.toUpperCase());
}
