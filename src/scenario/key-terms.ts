import type { Path } from "../kernel/input-error.js";
import { inWords, type Term, type Terms } from "../kernel/term.js";
import { isTree, longhand, pathInSection, stepsOf, type Tree, valueAt } from "./override.js";

/** The section whose keys name the values of a sweep. */
export const NAMES = "names";

/** Whether a swept path only names the values that move with it. */
export const isNamingPath = (path: string): boolean => path.startsWith(`${NAMES}.`);

/**
 * The label and meaning of a dotted path, or undefined if it is no key. Where the key's own label could stand for
 * several paths, what sets this one apart follows in brackets: "number of agents (critic)", "threshold (review gate)".
 */
export function keyTerm(dotted: string, keys: Terms, scenario: Tree): Term | undefined {
  const found = qualifiedTerm(dotted, keys, longhand(scenario));
  if (!found) return undefined;
  const { title, description, qualifiers } = found;
  return { title: qualifiers.length > 0 ? `${title} (${qualifiers.join(", ")})` : title, description };
}

function qualifiedTerm(dotted: string, keys: Terms, input: Tree): (Term & { qualifiers: string[] }) | undefined {
  const steps = stepsIn(input, dotted);
  if (steps[0] === NAMES && steps.length === 2) return { title: `${steps[1]}`, description: "", qualifiers: [] };
  // An arm holds overrides, whose names are paths themselves. The key that is overridden then gives the label.
  const [holder, inner] = (pathInSection(dotted) ?? []).map((part) => qualifiedTerm(part, keys, input));
  if (holder && inner) {
    const place = holder.qualifiers.length > 0 ? holder.qualifiers : [holder.title];
    return { ...inner, qualifiers: [...inner.qualifiers, ...place] };
  }
  const patterns = Object.keys(keys);
  const qualifiers: string[] = [];
  const chain: string[] = [];
  let pattern = "";
  for (const [depth, step] of steps.entries()) {
    const own = pattern ? `${pattern}.${step}` : `${step}`;
    const list = valueAt(input, steps.slice(0, depth));
    if (Object.hasOwn(keys, own)) {
      pattern = own;
      chain.push(own);
    } else if (typeof step === "number" || patterns.some((other) => other.startsWith(`${pattern}[]`))) {
      pattern += "[]";
      if (!Array.isArray(list) || list.length > 1) qualifiers.push(entryName(list, step));
    } else {
      // A key of the user's choosing, such as a feature's name. Only a map has those.
      const within = `${pattern}.NAME`;
      const isSection = patterns.some((other) => other.startsWith(`${pattern}.`) && !other.startsWith(within));
      if (depth === 0 || (isSection && !patterns.some((other) => other.startsWith(within)))) return undefined;
      pattern = within;
      qualifiers.push(`${step}`);
    }
  }
  const { title, description } = keys[chain[chain.length - 1]];
  // Of the keys that share a label, the one nearest to the top of the scenario goes without its section's name.
  const depthOf = (path: string): number => path.split(".").length;
  const hasRival = (key: string): boolean =>
    patterns.some((other) => other !== key && keys[other].title === keys[key].title && depthOf(other) <= depthOf(key));
  // A section's label may be shared too, and then the section around it is named as well.
  for (let at = chain.length - 1; at > 0 && hasRival(chain[at]); at--) qualifiers.unshift(keys[chain[at - 1]].title);
  return { title, description, qualifiers };
}

/** The label of a path that no known part declares, such as one of a module that was not loaded. */
export function guessedTerm(dotted: string): Term {
  return { title: inWords(dotted.split(".").at(-1) ?? dotted), description: "" };
}

/** Whether two paths lead to one key, as `agents.0.count` and `agents.critic.count` may. */
export function isSameKey(first: string, second: string, scenario: Tree): boolean {
  const input = longhand(scenario);
  return stepsIn(input, first).join(".") === stepsIn(input, second).join(".");
}

/** A sweep may reach an entry that only some of its cells have, so a path need not exist in the scenario at hand. */
function stepsIn(input: Tree, dotted: string): Path {
  try {
    return stepsOf(input, dotted, true);
  } catch {
    return dotted.split(".");
  }
}

function entryName(list: unknown, step: string | number): string {
  const names = Array.isArray(list) ? list.map((entry) => (isTree(entry) ? entry.name : undefined)) : [];
  const name = names[step as number];
  if (typeof name === "string" && names.indexOf(name) === names.lastIndexOf(name)) return name;
  return /^\d+$/.test(`${step}`) ? `number ${Number(step) + 1}` : `${step}`;
}
