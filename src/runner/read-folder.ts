import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { InputError } from "../kernel/input-error.js";
import { MANIFEST, type Manifest, readManifest } from "./manifest.js";

export const RESULT = "result.json";
export const SCENARIO = "scenario.yaml";

type Tree = Record<string, unknown>;

export interface StoredRun {
  readonly manifest: Manifest;
  /** With overrides and defaults written out. */
  readonly scenario: Tree;
  /** The text of that scenario's file, and of the further ones of a `check`. */
  readonly scenarioTexts: readonly string[];
  /** What `--json` printed. */
  readonly result: Tree;
}

/** Counted from 0. */
export function scenarioFile(index: number): string {
  return index === 0 ? SCENARIO : `scenario-${index + 1}.yaml`;
}

/** Opens the folder of a finished run, which any earlier version may have written. */
export function readFolder(folder: string): StoredRun {
  return reading(folder, (manifest) => {
    if (manifest.shard) throw new Error(`it holds shard ${manifest.shard} of a run. Merge the shards first`);
    if (!existsSync(join(folder, RESULT))) throw new Error("its run is not finished. The same command resumes it");
    const text = (name: string): string => readFileSync(join(folder, name), "utf8");
    const further = [manifest.options?.scenarios ?? []].flat();
    const scenarioTexts = [SCENARIO, ...further].map((_, k) => text(scenarioFile(k)));
    return { manifest, scenario: parse(scenarioTexts[0]), scenarioTexts, result: JSON.parse(text(RESULT)) };
  });
}

/** For a command that can claim its folder only once its work is done: refuses at once one that cannot be its own. */
export function checkFolderFor(command: string, folder: string): void {
  const refuse = (cause: string): InputError => new InputError(`cannot write results to ${folder}: ${cause}`);
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw refuse("it is a file");
  if (readdirSync(folder).length === 0) return;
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
