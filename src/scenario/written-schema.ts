import { z } from "zod";
import type { Registry } from "../kernel/registry.js";
import { listed, named } from "./axes.js";
import { label } from "./fields.js";
import { rowChoice } from "./run-schema.js";
import { sampled } from "./sampled-axes.js";
import { scenarioSchema } from "./schema.js";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The sections that choose an extension, and its kind. */
const CHOOSERS = {
  "agents[].update": "update",
  topology: "topology",
  decision: "protocol",
  adaptation: "strategy",
  "gates.agenda": "gate",
  "gates.review": "gate",
  "gates.aggregation": "gate",
  "gates.referee": "gate",
  power: "test",
  "power.also[]": "test",
};

const together = z.record(z.string(), listed);
const sweep = z
  .object({
    paired: z
      .union([together, z.array(together).min(1)])
      .optional()
      .meta({
        title: "paired sweep",
        description: "Paths whose lists or ranges move together. A list of such groups gives an axis each",
      }),
    latin: sampled
      .optional()
      .meta({ title: "Latin hypercube sample", description: "A Latin hypercube sample of the scenario's settings" }),
    sobol: sampled
      .optional()
      .meta({ title: "Sobol sample", description: "A scrambled Sobol sample of the scenario's settings" }),
    sensitivity: sampled.extend(rowChoice.shape).optional().meta({
      title: "sensitivity analysis",
      description: "A sample that gives one row's sensitivity indices. `points` is a power of 2",
    }),
  })
  .catchall(z.union([...listed.options, named]));

function toJson(schema: z.ZodType): JsonSchema {
  // Draft 7 is the one that every editor reads.
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" });
  return json;
}

export function propertiesOf(node: JsonSchema): Record<string, JsonSchema> {
  return (node.properties ?? {}) as Record<string, JsonSchema>;
}

/** The JSON Schema of a scenario as a user writes it: with extensions' parameters, shorthands and the sweep. */
export function writtenSchema(registry: Registry): JsonSchema {
  const root = toJson(
    scenarioSchema(registry).extend({
      sweep: sweep.nullish().meta({
        title: "sweep",
        description:
          "Scenario paths, each with a list of values or a range. Every combination is a setting; `null` removes the key",
      }),
    }),
  );
  for (const [path, kind] of Object.entries(CHOOSERS)) {
    const section = path
      .split(/\.|(?=\[)/)
      .reduce((node, step) => (step === "[]" ? (node.items as JsonSchema) : propertiesOf(node)[step]), root);
    Object.assign(propertiesOf(section), parametersOf(registry, kind));
  }
  const top = propertiesOf(root);
  const { default: usual, title: _title, description: _description, ...kinds } = propertiesOf(top.topology).kind;
  top.topology = { ...withShorthand(top.topology, kinds), default: usual };
  const group = propertiesOf(top.agents.items as JsonSchema);
  group.update = withShorthand(group.update, { type: "string", enum: propertiesOf(group.update).rule.enum });
  const tasks = propertiesOf(top.tasks);
  tasks.domains = withShorthand(tasks.domains, toJson(z.array(label).min(1)));
  return root;
}

function withShorthand({ title, description, ...longhand }: JsonSchema, shorthand: JsonSchema): JsonSchema {
  return { default: longhand.default, anyOf: [shorthand, longhand], title, description };
}

/** A key that several extensions have may take any of their forms. */
function parametersOf(registry: Registry, kind: string): Record<string, JsonSchema> {
  const forms = new Map<string, Map<string, JsonSchema>>();
  for (const extension of registry.all(kind)) {
    for (const [key, form] of Object.entries(propertiesOf(toJson(z.object(extension.params?.(z) ?? {}))))) {
      forms.set(key, (forms.get(key) ?? new Map()).set(JSON.stringify(form), form));
    }
  }
  return Object.fromEntries(
    [...forms].map(([key, distinct]) => {
      const anyOf = [...distinct.values()];
      if (anyOf.length === 1) return [key, anyOf[0]];
      // The key keeps the words of the first extension that gives any, so that a module cannot rename a built-in key.
      const title = anyOf.find((form) => form.title)?.title;
      const description = anyOf.find((form) => form.description)?.description;
      return [key, { anyOf, title, description }];
    }),
  );
}
