import type { Registry } from "../kernel/registry.js";
import { guessedTerm } from "./key-terms.js";
import { typeInWords } from "./type-in-words.js";
import { type JsonSchema, propertiesOf, writtenSchema } from "./written-schema.js";

export interface ScenarioKey {
  /** `[]` stands for a list's entry, and `NAME` for a key of the user's choosing. */
  readonly path: string;
  /** Its label in tables, figures and sentences. */
  readonly title: string;
  readonly type: string;
  /** Null if the key has none, or one that depends on other keys: the description then says what holds. */
  readonly default: unknown;
  readonly description: string;
}

/** Every key that a scenario may hold, each section before its own keys. */
export function scenarioKeys(registry: Registry): ScenarioKey[] {
  const keys = new Map<string, JsonSchema>(keysUnder(describedSchema(registry), ""));
  return [...keys].map(([path, node]) => ({
    path,
    title: node.title ?? guessedTerm(path).title,
    type: typeInWords(node),
    default: node.default ?? null,
    description: node.description ?? "",
  }));
}

/** The JSON Schema of a scenario file, with a description on every key. */
export function editorSchema(registry: Registry): JsonSchema {
  const root = describedSchema(registry);
  propertiesOf(root).$schema = { type: "string", description: "Where an editor finds this schema. A run ignores it" };
  // An editor cannot know which modules a run will load.
  propertiesOf(root).mechanisms.additionalProperties = { type: "object" };
  return { $schema: "http://json-schema.org/draft-07/schema#", title: "A dissensus scenario", ...root };
}

function describedSchema(registry: Registry): JsonSchema {
  const root = writtenSchema(registry);
  for (const [, node] of keysUnder(root, "")) node.description ??= "A parameter of an extension";
  return root;
}

function* keysUnder(node: JsonSchema, path: string): Generator<[string, JsonSchema]> {
  for (const [key, child] of Object.entries(propertiesOf(node))) {
    const own = path ? `${path}.${key}` : key;
    yield [own, child];
    yield* keysUnder(child, own);
  }
  for (const form of node.anyOf ?? []) yield* keysUnder(form, path);
  const { items, additionalProperties } = node;
  if (typeof items === "object" && !Array.isArray(items)) yield* keysUnder(items, `${path}[]`);
  if (typeof additionalProperties === "object") yield* keysUnder(additionalProperties, `${path}.NAME`);
}
