import type { Tree } from "../../scenario/override.js";
import type { Scenario } from "../../scenario/schema.js";

const isOfAttack = ([path]: [string, unknown]): boolean => /^(rounds|adaptation)(\.|$)/.test(path);
const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : +(a > b));

/** Every setting that it holds, by dotted path and in a fixed order, however it was written. */
function settingsOf(tree: object, prefix = ""): [string, unknown][] {
  return Object.entries(tree)
    .flatMap(([key, value]): [string, unknown][] =>
      value && typeof value === "object" && !Array.isArray(value)
        ? settingsOf(value, `${prefix}${key}.`)
        : [[`${prefix}${key}`, value]],
    )
    .sort(byName);
}

/**
 * What a scenario grants an attack: its rounds and `adaptation`, and what its arms, domains and systems change of them.
 * A verdict under attack holds only within that budget, so it is part of the rule. Undefined if nothing attacks.
 */
export function attackBudget({ rounds, adaptation, arms = {}, domains, systems }: Scenario): object | undefined {
  const layers: [string, object][] = [
    ["scenario", { rounds, adaptation }],
    ["ranges", systems?.ranges ?? {}],
    ...Object.entries({ arms, domains: Array.isArray(domains) ? {} : (domains ?? {}) }).flatMap(named),
    ...Object.entries(systems?.kinds ?? {}).flatMap(named),
  ];
  const budget = layers
    .map(([name, layer]): [string, [string, unknown][]] => [name, settingsOf(layer).filter(isOfAttack)])
    .filter(([, settings]) => settings.length > 0);
  const attacks = budget.some(([, settings]) =>
    settings.some(([path, value]) => path === "adaptation.strategy" && value !== "none"),
  );
  return attacks ? budget.sort(byName) : undefined;
}

function named([kind, levels]: [string, Record<string, Tree>]): [string, Tree][] {
  return Object.entries(levels).map(([name, overrides]) => [`${kind}.${name}`, overrides]);
}
