import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../kernel/input-error.js";
import type { Vocabulary } from "../kernel/term.js";
import { moduleHash, sha256 } from "./code-hash.js";
import { engineDifference, type Terms, termsOf } from "./terms.js";

const FORMAT = 1;
const WORDS: Record<string, string> = { scenarioHash: "the scenario", tables: "--format" };
export const MANIFEST = "manifest.json";

export interface RunIdentity {
  readonly command: string;
  readonly seed: number | string;
  readonly scenario: object;
  readonly moduleUrls: readonly string[];
  /** Further scenarios of the same run. */
  readonly others?: readonly object[];
  /** Whatever else bears on the result. */
  readonly options?: Record<string, unknown>;
  /** Files that bear on the result, by the option that names them. */
  readonly files?: Record<string, string | undefined>;
  /** The tables' format, unless it is CSV. */
  readonly tables?: "parquet";
  /** The labels that the modules declare. */
  readonly vocabulary?: Vocabulary;
  /** As in "2/8". */
  readonly shard?: string;
}

/** What manifest.json holds. Folders of earlier versions lack the engine's fields and the seal. */
export interface Manifest
  extends Pick<RunIdentity, "command" | "seed" | "options" | "shard" | "vocabulary">,
    Partial<Terms> {
  readonly format: number;
  readonly version: string;
  readonly build: string;
  readonly scenarioHash: string;
  readonly modules: Terms["modules"];
  /** In a finished run, a hash of the rest of the manifest and of the result, by which an edit is noticed. */
  readonly seal?: string;
}

export function manifestOf(identity: RunIdentity): Manifest {
  const { command, seed, scenario, moduleUrls, others = [], files = {}, shard, vocabulary } = identity;
  const { modules, ...code } = termsOf(moduleUrls);
  const options = Object.entries({
    ...identity.options,
    tables: identity.tables,
    ...Object.fromEntries(Object.entries(files).map(([name, file]) => [name, file && moduleHash(file)])),
    scenarios: others.length > 0 ? others.map((other) => contentHash(other)) : undefined,
  }).filter(([, value]) => value !== undefined);
  return {
    format: FORMAT,
    ...code,
    command,
    seed,
    scenarioHash: contentHash(scenario),
    modules,
    ...(options.length > 0 && { options: Object.fromEntries(options) }),
    ...(shard !== undefined && { shard }),
    ...(vocabulary && { vocabulary }),
  };
}

/** Hashes the data and not a file's text, so that a change of line endings does not alter it. */
export function contentHash(data: unknown): string {
  return sha256(JSON.stringify(data));
}

/** The `contentHash` of the list of the three, with the result given as the pieces of its JSON. */
export function sealOf({ seal: _, ...manifest }: Manifest, result: Iterable<string>, extra: unknown): string {
  const hash = createHash("sha256").update(`[${JSON.stringify(manifest)},`);
  for (const piece of result) hash.update(piece);
  return hash.update(`,${JSON.stringify(extra ?? null)}]`).digest("hex");
}

/** Its errors give the cause alone, for the caller to say which folder. */
export function readManifest(folder: string): Manifest {
  const manifest = JSON.parse(readFileSync(join(folder, MANIFEST), "utf8"));
  if (!Number.isInteger(manifest?.format) || manifest.format < 1 || typeof manifest.scenarioHash !== "string") {
    throw new InputError(`its ${MANIFEST} is not that of a result folder`);
  }
  if (manifest.format > FORMAT) {
    throw new InputError(`it has format ${manifest.format}, and this version reads up to ${FORMAT}. Upgrade dissensus`);
  }
  return manifest;
}

/** The first thing in which two runs differ. */
export function difference(one: Manifest, other: Manifest): string | undefined {
  const [a, b] = [one, other].map(
    ({ options, seal: _, ...rest }): Record<string, unknown> => ({ ...rest, ...options }),
  );
  const key = Object.keys({ ...a, ...b }).find((name) => JSON.stringify(a[name]) !== JSON.stringify(b[name]));
  if (key === "node" || key === "arithmetic") return engineDifference(one, other);
  return key && `${WORDS[key] ?? `"${key}"`} differs`;
}
