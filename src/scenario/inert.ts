import { z } from "zod";
import type { Path } from "../kernel/input-error.js";
import type { Registry } from "../kernel/registry.js";
import { type Declaration, isUsed, type NoEffectRule } from "./declaration.js";
import { extensionKeys } from "./fields.js";
import { presentGroups } from "./members.js";
import { MODEL_RULES } from "./model-rules.js";
import { choicesOf } from "./resolve.js";
import type { Scenario } from "./schema.js";

/** What a command reads of the tasks that it simulates. */
export interface Reads {
  /** The groups of measures that it reads beside those in `measures`. */
  measures?(scenario: Scenario): readonly string[];
  /** Whether it reads nothing but `measures`. */
  readonly onlyMeasures?: boolean;
}

function whyByRule(scenario: Scenario, steps: Path, registry: Registry, reads: Reads): string | undefined {
  const dotted = steps.join(".");
  const mechanisms = registry.all<Declaration>("mechanism");
  const holds = ({ paths, when, unmeasured }: NoEffectRule): boolean =>
    (!unmeasured || Boolean(reads.onlyMeasures)) && paths.test(dotted) && when(scenario, steps);
  const rulesOf = ({ noEffect = [] }: Declaration): readonly NoEffectRule[] => noEffect;
  // The built-in rules know only the built-in parts. A user's mechanism can make any key matter, and a user's measure
  // can read whatever some built-in one does.
  const added = mechanisms.filter((mechanism) => mechanism.outside && isUsed(mechanism, scenario));
  if (added.length > 0) return added.flatMap(rulesOf).find(holds)?.reason;
  const rules = [...MODEL_RULES, ...mechanisms.filter(({ outside }) => !outside).flatMap(rulesOf)].filter(holds);
  if (rules.length === 0) return undefined;
  const asked = [...(scenario.measures ?? []), ...(reads.measures?.(scenario) ?? [])];
  const groups = registry.all("measure");
  const readsAll = groups.some(({ name, outside }) => outside && asked.includes(name));
  const measures = readsAll ? groups.map(({ name }) => name) : asked;
  return rules.find(({ when }) => when({ ...scenario, measures }, steps))?.reason;
}

/** Why changing the key at `steps` can change nothing in this scenario, if that is so. */
export function whyInert(scenario: Scenario, steps: Path, registry: Registry, reads: Reads = {}): string | undefined {
  const group = steps[0] === "agents" ? scenario.agents[steps[1] as number] : undefined;
  if (group?.count === 0) return steps.length > 2 && steps[2] !== "count" ? "that group's count is 0" : undefined;
  // The rules are shown only the groups that remain, so that none of them need allow for a dropped one.
  const agents = presentGroups(scenario);
  const place = group
    ? steps.with(1, presentGroups({ agents: scenario.agents.slice(0, Number(steps[1])) }).length)
    : steps;
  const reason = whyByRule({ ...scenario, agents }, place, registry, reads);
  if (reason) return reason;
  for (const { path, extension } of choicesOf(scenario, registry)) {
    const { kind, name, ignores } = extension as { kind: string; name: string; ignores?: readonly unknown[] };
    if (kind === "update" && steps[0] === "agents" && steps[1] === path[1] && ignores?.includes(steps[2]))
      return `the update rule ${name} does not read ${steps[2]}`;
    const key = path.every((step, depth) => step === steps[depth]) ? steps[path.length] : undefined;
    if (key === undefined || !Object.hasOwn(extensionKeys(registry, extension.kind), key)) continue;
    // A site's protocol reads `decision` too.
    if (path[0] === "decision" && scenario.sites) continue;
    if (!Object.hasOwn(extension.params?.(z) ?? {}, key))
      return `the ${extension.kind} ${extension.name} has no ${key}`;
  }
  return undefined;
}
