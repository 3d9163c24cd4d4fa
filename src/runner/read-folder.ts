import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseDocument, stringify } from "yaml";
import { InputError } from "../kernel/input-error.js";
import { jsonPieces } from "../kernel/json-pieces.js";
import { checkHeld, longRowsIn, withArrays } from "./held.js";
import { readJsonObject } from "./json-file.js";
import { contentHash, MANIFEST, type Manifest, readManifest, sealOf } from "./manifest.js";

export const RESULT = "result.json";
const SCENARIO = "scenario.yaml";
/** What `result.json` cannot hold, if there is any such thing. */
export const EXTRA = "result-extra.json";
export const LOCK = "dissensus.lock";

type Tree = Record<string, unknown>;

export interface StoredRun {
  readonly manifest: Manifest;
  /** The scenario, with its overrides and defaults written out. */
  readonly scenario: Tree;
  /** That scenario, and the further ones of a `check`. */
  readonly scenarios: readonly Tree[];
  /** The same as YAML. */
  readonly scenarioTexts: readonly string[];
  /** What `--json` printed. */
  readonly result: Tree;
}

/** The file that holds a run's nth scenario, counted from 0. */
export function scenarioFile(index: number): string {
  return index === 0 ? SCENARIO : `scenario-${index + 1}.yaml`;
}

/** Opens the folder of a finished run, which any earlier version may have written. Refuses one that was edited. */
export function readFolder(folder: string): StoredRun {
  return openFolder(folder, (result) => {
    checkHeld(longRowsIn(result), { who: "its result", otherwise: "Read its table files in pieces" });
    return withArrays(result);
  });
}

/** The same, but the result's long lists stay on disk, apart from those that `load` reads into memory. */
export function openFolder(folder: string, load = (result: Tree): Tree => result): StoredRun {
  return reading(folder, (manifest) => {
    if (manifest.shard) throw new Error(`it holds shard ${manifest.shard} of a run. Merge the shards first`);
    if (!existsSync(join(folder, RESULT))) throw new Error("its run is not finished. The same command resumes it");
    const text = (name: string): string => readFileSync(join(folder, name), "utf8");
    const hashes = [manifest.scenarioHash, manifest.options?.scenarios ?? []].flat();
    const scenarios = hashes.map((hash, k) => {
      const document = parseDocument(text(scenarioFile(k)));
      const scenario = document.errors.length === 0 && document.toJS();
      if (!scenario || contentHash(scenario) !== hash) throw edited(scenarioFile(k));
      return scenario as Tree;
    });
    const [scenario] = scenarios;
    const result = load(readJsonObject(join(folder, RESULT)));
    if (manifest.seed !== (scenario.seed ?? 1)) throw edited(MANIFEST);
    if (manifest.seal !== undefined && manifest.seal !== sealOf(manifest, jsonPieces(result), readExtra(folder))) {
      throw edited(`${MANIFEST}, ${RESULT} or ${EXTRA}`);
    }
    // The texts are generated again and not read, since the hashes would not show an edited comment.
    return { manifest, scenario, scenarios, scenarioTexts: scenarios.map(storedYaml), result };
  });
}

function edited(files: string): Error {
  return new Error(`${files} has been edited since the run. Undo the edit, or run again into a new folder`);
}

export function readExtra(folder: string): unknown {
  const file = join(folder, EXTRA);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

export function storedYaml(value: object): string {
  return stringify(value, { aliasDuplicateObjects: false });
}

/** Whether a folder with these files is empty, but for what a run leaves if it is killed before its manifest. */
export function isUnused(names: readonly string[]): boolean {
  return names.every((name) => name === LOCK || name === `${MANIFEST}.part`);
}

/** For a command that can claim its folder only once its work is done: refuses at once one that cannot be its own. */
export function checkFolderFor(command: string, folder: string): void {
  const refuse = (cause: string): InputError => new InputError(`cannot write results to ${folder}: ${cause}`);
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw refuse("it is a file");
  if (isUnused(readdirSync(folder))) return;
  if (!existsSync(join(folder, MANIFEST))) throw refuse("it is not empty, and is not a result folder");
  if (reading(folder, (manifest) => manifest.command) !== command)
    throw refuse('it holds another run ("command" differs)');
}

/** Whatever goes wrong in reading a folder is bad input. */
export function reading<Value>(folder: string, read: (manifest: Manifest) => Value): Value {
  try {
    if (!existsSync(folder)) throw new Error("there is no such folder");
    if (!existsSync(join(folder, MANIFEST))) throw new Error(`it has no ${MANIFEST}, so it is not a result folder`);
    return read(readManifest(folder));
  } catch (error) {
    throw new InputError(`cannot read ${folder}: ${(error as Error).message}`);
  }
}
