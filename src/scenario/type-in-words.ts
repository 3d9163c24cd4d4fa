import type { JsonSchema } from "./written-schema.js";

/** What a key takes, such as "number in [0, 1)" or "list of text". */
export function typeInWords(node: JsonSchema): string {
  if (node.anyOf) return [...new Set(node.anyOf.filter(({ type }) => type !== "null").map(typeInWords))].join(", or ");
  if (node.enum) return node.enum.join(" | ");
  if (Array.isArray(node.type)) return node.type.map((type) => typeInWords({ type })).join(", or ");
  switch (node.type) {
    case "integer":
      return `whole number${rangeOf(node)}`;
    case "number":
      return `number${rangeOf(node)}`;
    case "string":
      return "text";
    case "boolean":
      return "true | false";
    case "array":
      return Array.isArray(node.items) ? `list of ${node.items.length}` : holding("list", node.items);
    case "object":
      return node.properties ? "section" : holding("map", node.additionalProperties);
    default:
      return "any";
  }
}

function holding(container: string, entry: JsonSchema | boolean = true): string {
  const inner = typeof entry === "object" ? typeInWords(entry) : "any";
  if (inner === "any") return container;
  if (inner === "section" || inner === "map") return `${container} of ${inner}s`;
  return `${container} of ${/ \| |, or /.test(inner) ? `(${inner})` : inner}`;
}

/** Bounds this far out only guard against overflow, and are left unsaid. */
const FAR = 1e9;

function rangeOf({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: JsonSchema): string {
  const [above, below] = [exclusiveMinimum, exclusiveMaximum].map((bound) => typeof bound === "number");
  const low = Number(exclusiveMinimum ?? minimum ?? -FAR);
  const high = Number(exclusiveMaximum ?? maximum ?? FAR);
  if (high >= FAR) return low <= -FAR ? "" : ` ${above ? ">" : "≥"} ${low}`;
  if (low <= -FAR) return ` ${below ? "<" : "≤"} ${high}`;
  return ` in ${above ? "(" : "["}${low}, ${high}${below ? ")" : "]"}`;
}
