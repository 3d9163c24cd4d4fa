import { z } from "zod";
import { type Path, under } from "../kernel/input-error.js";
import type { AnyExtension, Registry } from "../kernel/registry.js";
import { STAGES } from "../records/task-record.js";
import { checkConsistency } from "./consistency.js";
import type { Tree } from "./override.js";
import { parse } from "./parse.js";
import { type Scenario, scenarioSchema } from "./schema.js";

/** A section of a scenario that chooses an extension, and holds its parameters. */
export interface Choice {
  readonly path: Path;
  readonly section: Tree;
  readonly extension: AnyExtension;
}

export function choicesOf(scenario: Scenario, registry: Registry): Choice[] {
  const { topology, decision, adaptation, gates } = scenario;
  return [
    { path: ["topology"], section: topology, extension: registry.get("topology", topology.kind) },
    { path: ["decision"], section: decision, extension: registry.get("protocol", decision.protocol) },
    { path: ["adaptation"], section: adaptation, extension: registry.get("strategy", adaptation.strategy) },
    ...STAGES.flatMap((stage) => {
      const gate = gates[stage];
      return gate ? [{ path: ["gates", stage], section: gate, extension: registry.get("gate", gate.rule) }] : [];
    }),
  ];
}

/** Makes the function that checks one cell's input and fills in its defaults. */
export function resolver(registry: Registry): (input: Tree) => Scenario {
  const schema = scenarioSchema(registry);
  const paramSchemas = new Map<AnyExtension, z.ZodObject>();
  return (input) => {
    const scenario = parse(schema, input);
    for (const { path, section, extension } of choicesOf(scenario, registry)) {
      const params = paramSchemas.get(extension) ?? z.object(extension.params?.(z) ?? {});
      paramSchemas.set(extension, params);
      Object.assign(
        section,
        under(path, () => parse(params, section)),
      );
    }
    checkConsistency(scenario);
    return scenario;
  };
}
