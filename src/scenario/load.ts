import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { isMap, isScalar, isSeq, type Node } from "yaml";
import { InputError, type Path } from "../kernel/input-error.js";
import { suggest } from "../kernel/suggest.js";
import { isTree, type Tree } from "./override.js";
import { readYaml, type Yaml, YamlError } from "./yaml.js";

const SHIPPED = fileURLToPath(new URL("../../scenarios/", import.meta.url));
const SCHEMA = join(SHIPPED, "../scenario.schema.json");

export interface Source {
  readonly input: Tree;
  /** The file or shipped name it came from. */
  readonly origin?: string;
  /** Set if it came from standard input. It then has no origin, since it cannot be read again. */
  readonly piped?: true;
  /** The line of the key at `path`, or of its nearest parent. */
  lineOf(path: Path): number | undefined;
}

function filesUnder(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => /\.(ya?ml|json)$/.test(file))
    .map((file) => file.replaceAll("\\", "/"))
    .sort();
}

export function shippedScenarios(): string[] {
  return filesUnder(SHIPPED).map((file) => file.replace(/\.yaml$/, ""));
}

/** A shipped scenario, whatever the current folder holds. */
export function loadShipped(name: string): { text: string; input: Tree } {
  const file = `${SHIPPED}${name}.yaml`;
  return { text: readText(file), input: loadSource(file).input };
}

/** The scenarios in a folder, or in the shipped folder of that name. Anything else stands for itself. */
export function expandFolder(origin: string): string[] {
  const found = statSync(origin, { throwIfNoEntry: false });
  const inside = found
    ? found.isDirectory()
      ? filesUnder(origin).map((file) => join(origin, file))
      : []
    : shippedScenarios().filter((name) => name.startsWith(`${origin}/`));
  if (found?.isDirectory() && inside.length === 0) throw new InputError(`${origin} holds no scenario`);
  return inside.length > 0 ? inside : [origin];
}

/** Reads a YAML or JSON file, or the shipped scenario of that name. */
export function loadSource(origin: string): Source {
  return { ...parseSource(readText(origin), origin), origin };
}

const pipedSources = new WeakMap<Tree, Source>();

/** The scenario in the text of standard input. Commands take it as any other object, but its faults have lines. */
export function pipedScenario(text: string): Tree {
  const source = parseSource(text, "standard input");
  pipedSources.set(source.input, { ...source, piped: true });
  return source.input;
}

export function objectSource(input: Tree): Source {
  return pipedSources.get(input) ?? { input, lineOf: () => undefined };
}

function parseSource(text: string, name: string): Source {
  const { data: input, root, lineAt, keysAt } = readScenarioYaml(text, name);
  if (!isTree(input)) throw new InputError(`${name}: a scenario is a map of keys, such as "agents:"`);
  keepLevelOrder(input, keysAt);
  return { input, lineOf: (path) => lineAt(offsetOf(root, path)) };
}

/**
 * The way from a scenario file to the JSON Schema, if that lies in the file's own project: in `node_modules`, or
 * because the project is this one. Any other address would hold on one machine only.
 */
export function schemaBeside(file: string): string | undefined {
  const start = dirname(resolve(file));
  for (let folder = start; ; folder = dirname(folder)) {
    const installed = join(folder, "node_modules/dissensus", basename(SCHEMA));
    const found = folder === dirname(SCHEMA) ? SCHEMA : existsSync(installed) && installed;
    if (found) return relative(start, found).replaceAll(sep, "/");
    if (folder === dirname(folder)) return undefined;
  }
}

/** A contrast is the last level minus the first, so levels written as 9 and then 3 must not turn into 3 and 9. */
function keepLevelOrder({ power }: Tree, keysAt: Yaml["keysAt"]): void {
  if (!isTree(power) || !isTree(power.factors)) return;
  for (const [name, factor] of Object.entries(power.factors)) {
    if (!isTree(factor) || !isTree(factor.levels)) continue;
    const written = keysAt(["power", "factors", name, "levels"]);
    if (Object.keys(factor.levels).some((level, k) => level !== written[k])) factor.order ??= written;
  }
}

function readScenarioYaml(text: string, origin: string): Yaml {
  try {
    return readYaml(text);
  } catch (error) {
    const line = error instanceof YamlError ? `, line ${error.line}` : "";
    throw new InputError(`${origin}${line}: ${(error as Error).message}`);
  }
}

function fileOf(origin: string): string {
  if (existsSync(origin)) return origin;
  const shipped = `${SHIPPED}${origin}.yaml`;
  if (/^[\w-]+(\/[\w-]+)*$/.test(origin) && existsSync(shipped)) return shipped;
  throw new InputError(`${origin}: no such file or shipped scenario${suggest(origin, shippedScenarios())}`);
}

function readText(origin: string): string {
  const file = fileOf(origin);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new InputError(`${origin}: ${(error as Error).message}`);
  }
}

function offsetOf(root: Node | null, path: Path): number {
  let node: unknown = root;
  let offset = root?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && `${key.value}` === `${step}`) : undefined;
    const marker = (isSeq(node) ? node.items[step as number] : pair?.key) as Node | undefined;
    if (!marker?.range) break;
    offset = marker.range[0];
    node = pair ? pair.value : marker;
  }
  return offset;
}
