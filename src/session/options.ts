import { pathToFileURL } from "node:url";
import type { Extensions } from "../catalog/load.js";
import { InputError } from "../kernel/input-error.js";
import type { TableFormat } from "../runner/table-file.js";
import type { ScenarioInput } from "../scenario/schema.js";

/** A scenario object, the path of a YAML or JSON file, or a shipped scenario's name. */
export type ScenarioSource = ScenarioInput | string;

/** An extension or a list of them; or the path or file URL of a module that has one as its default export. */
export type Module = string | URL | Extensions;

export interface Progress {
  /** From 0 to 1. */
  readonly share: number;
  /** The part of `share` that was read back, and not simulated by this call. */
  readonly restored?: number;
}

export interface StudyOptions {
  /** Scenario paths and their new values. `null` removes a key. */
  set?: Record<string, unknown>;
  seed?: number | string;
  replicates?: number;
  /** Threads; all cores by default. With 1, the work stays on the calling thread. */
  workers?: number;
  /** The URL of a Redis or Valkey server, whose workers then do the jobs. */
  queue?: string;
  /** A folder for the results, from which a broken run resumes. Without it nothing is written. */
  out?: string;
  /** The format of the tables in `out`; CSV by default. */
  tableFormat?: TableFormat;
  /** Extensions. One that is given as an object keeps the work on the calling thread, and allows no result folder. */
  modules?: readonly Module[];
  onProgress?(progress: Progress): void;
  /** Is told that a folder is being resumed, is finished already, or is waited for. */
  onNotice?(message: string): void;
  signal?: AbortSignal;
}

export const MOST_WORKERS = 1024;

export function isModuleFile(module: Module): module is string | URL {
  return typeof module === "string" || module instanceof URL;
}

export function moduleUrl(module: Module): string {
  if (!isModuleFile(module)) throw new InputError("a module must be given here by its path or file URL");
  return /^file:/.test(`${module}`) ? `${module}` : pathToFileURL(`${module}`).href;
}
