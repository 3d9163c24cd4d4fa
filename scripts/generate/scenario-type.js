// Turns the JSON Schema of a scenario into a TypeScript type. Ranges and lengths are left to the run's own checks.

function typeOf(node) {
  if (node.anyOf) return [...new Set(node.anyOf.map(typeOf))].join(" | ");
  if (node.enum || "const" in node) return (node.enum ?? [node.const]).map((name) => JSON.stringify(name)).join(" | ");
  if (node.type === "array") return `readonly (${typeOf({ anyOf: [node.items ?? {}].flat() })})[]`;
  if (node.type === "object") return sectionOf(node);
  return [node.type ?? "unknown"].flat().join(" | ").replace("integer", "number");
}

function sectionOf({ properties = {}, required = [], propertyNames, additionalProperties: other }) {
  if (propertyNames?.enum) return `{ [Name in ${typeOf(propertyNames)}]?: ${typeOf(other)} }`;
  const keys = Object.entries(properties).map(([key, node]) => {
    const comment = node.description ? `/** ${node.description.replaceAll("*/", "* /")} */\n` : "";
    return `${comment}${JSON.stringify(key)}${required.includes(key) ? "" : "?"}: ${typeOf(node)};`;
  });
  // An index signature must also allow the values of the named keys beside it.
  if (other) keys.push(`[name: string]: ${keys.length > 0 ? "unknown" : typeOf(other)};`);
  return keys.length > 0 ? `{\n${keys.join("\n")}\n}` : "Record<string, never>";
}

export function scenarioType(schema) {
  return `// Written by scripts/generate.js from the scenario's schema. Do not edit.

/** A scenario that names only built-in extensions. */
export interface BuiltInScenario ${sectionOf(schema)}
`;
}
