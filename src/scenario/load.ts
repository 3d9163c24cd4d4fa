import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import { InputError, type Path } from "../kernel/input-error.js";
import { suggest } from "../kernel/suggest.js";
import { isTree, type Tree } from "./override.js";

const SHIPPED = fileURLToPath(new URL("../../scenarios/", import.meta.url));

export interface Source {
  readonly input: Tree;
  /** The file or shipped name it came from. */
  readonly origin?: string;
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
  const lines = new LineCounter();
  // Keys stay as they are written: `null` is one, and so may `007` be.
  const document = parseDocument(readText(origin).replace(/\r*\n|\r/g, "\n"), {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
    stringKeys: true,
  });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw new InputError(`${origin}, line ${lines.linePos(fault.pos[0]).line}: ${fault.message}`);
  let input: unknown;
  try {
    input = document.toJS();
  } catch (error) {
    throw new InputError(`${origin}: ${(error as Error).message}`);
  }
  if (!isTree(input)) throw new InputError(`${origin}: a scenario is a map of keys, such as "agents:"`);
  return { input, origin, lineOf: (path) => lines.linePos(offsetOf(document.contents, path)).line };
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
