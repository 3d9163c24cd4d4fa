import { InputError, type Path } from "../kernel/input-error.js";
import { entryOf } from "./entries.js";

export type Tree = Record<string, unknown>;

export function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Writes the shorthands out, so that paths can reach inside them. Drops `$schema`, which is for editors. */
export function longhand({ $schema: _, ...input }: Tree): Tree {
  const full: Tree = { agents: [{}], ...input };
  if (typeof full.topology === "string") full.topology = { kind: full.topology };
  const namesRule = (group: unknown): group is Tree => isTree(group) && typeof group.update === "string";
  if (Array.isArray(full.agents) && full.agents.some(namesRule)) {
    full.agents = full.agents.map((group) => (namesRule(group) ? { ...group, update: { rule: group.update } } : group));
  }
  if (isTree(full.tasks) && Array.isArray(full.tasks.domains)) {
    full.tasks = { ...full.tasks, domains: Object.fromEntries(full.tasks.domains.map((name) => [name, 1])) };
  }
  return full;
}

/** Sections whose keys are themselves dotted paths. */
const PATH_KEYED_SECTIONS = [
  /sweep\.(?:paired(?:\.\d+)?|(?:latin|sobol|sensitivity)\.over)/,
  /sweep(?!\.(?:latin|sobol|sensitivity)\.)/,
  /labels|names|(?:contrast|threshold)\.against/,
  /systems\.ranges|systems\.kinds\.[^.]+\.[^.]+|(?:arms|domains)\.[^.]+/,
  /map\.over|map\.kinds\.[^.]+\.[^.]+/,
  /power\.(?:control|treatment|(?:also\.\d+\.)?null|factors\.[^.]+\.levels\.[^.]+)/,
];
const PATH_KEYED = new RegExp(`^(${PATH_KEYED_SECTIONS.map(({ source }) => source).join("|")})\\.(.+)$`);

/** The steps of a dotted path. A list's entry is given by its position, or by its `name`, as `entryOf` reads it. */
export function stepsOf(input: Tree, dotted: string, positional = false): Path {
  const keyed = PATH_KEYED.exec(dotted);
  const words = keyed ? [...keyed[1].split("."), keyed[2]] : dotted.split(".");
  let node: unknown = input;
  return words.map((word, depth) => {
    const parent = words.slice(0, depth).join(".");
    if (word === "" || word === "__proto__") throw new InputError(`"${dotted}" is not a scenario path`);
    if (!Array.isArray(node)) {
      node = isTree(node) && Object.hasOwn(node, word) ? node[word] : undefined;
      return word;
    }
    const names = node.map((entry) => (isTree(entry) ? entry.name : undefined));
    const index = entryOf(word, names, positional);
    if (index === undefined) {
      throw new InputError(`${parent} has no single entry "${word}": its positions are 0 to ${node.length - 1}`);
    }
    node = node[index];
    return index;
  });
}

/** A copy of `input` with the value at `steps` replaced, or removed if it is null. */
export function override(input: Tree, steps: Path, value: unknown): Tree {
  return longhand(replace(input, steps, value) as Tree);
}

function replace(node: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  if (Array.isArray(node)) return node.with(step as number, replace(node[step as number], rest, value));
  const { [step]: child, ...others } = isTree(node) ? node : {};
  if (value === null && rest.length === 0) return others;
  return { ...(isTree(node) ? node : {}), [step]: replace(child, rest, value) };
}

export function valueAt(root: unknown, steps: Path): unknown {
  return steps.reduce<unknown>(
    (node, step) =>
      typeof node === "object" && node !== null && Object.hasOwn(node, step) ? (node as Tree)[step] : undefined,
    root,
  );
}

/** A copy of `input` under overrides, in their order. */
export function overridden(input: Tree, overrides: Tree, positional = false): Tree {
  return Object.entries(overrides).reduce(
    (tree, [path, value]) => override(tree, stepsOf(tree, path, positional), value),
    input,
  );
}
