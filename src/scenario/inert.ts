import { z } from "zod";
import type { Path } from "../kernel/input-error.js";
import type { Registry } from "../kernel/registry.js";
import { CURATOR_RULES } from "./curators/sections.js";
import { extensionKeys } from "./fields.js";
import { RULES } from "./inert-rules.js";
import { choicesOf } from "./resolve.js";
import type { Scenario } from "./schema.js";

/** Why changing the key at `steps` can change nothing in this scenario, if that is so. */
export function whyInert(scenario: Scenario, steps: Path, registry: Registry): string | undefined {
  const dotted = steps.join(".");
  const rule = [...RULES, ...CURATOR_RULES].find(({ paths, when }) => paths.test(dotted) && when(scenario, steps));
  if (rule) return rule.reason;
  for (const { path, extension } of choicesOf(scenario, registry)) {
    const key = path.every((step, depth) => step === steps[depth]) ? steps[path.length] : undefined;
    if (key === undefined || !Object.hasOwn(extensionKeys(registry, extension.kind), key)) continue;
    // A site's protocol reads `decision` too.
    if (path[0] === "decision" && scenario.sites) continue;
    if (!Object.hasOwn(extension.params?.(z) ?? {}, key))
      return `the ${extension.kind} ${extension.name} has no ${key}`;
  }
  return undefined;
}
