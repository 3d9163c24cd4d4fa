import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { VERSION } from "./version.js";

/** The code that a process computes with. A worker serves a run only if theirs are the same. */
export interface Terms {
  readonly version: string;
  /** Of the product's own files, since two commits can share a version and differ in their numbers. */
  readonly build: string;
  readonly modules: readonly { readonly name: string; readonly hash: string }[];
}

/** The entry points' bundles repeat the library, in bytes that depend on where they were built. */
const LIBRARY_FILE = /^(?!bundle\/|cli\/|worker\.js$).*\.js$/;

function digest(parts: readonly (string | Buffer)[]): string {
  return parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 16);
}

export function termsOf(moduleUrls: readonly string[]): Terms {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const files = readdirSync(root, { recursive: true, encoding: "utf8" });
  const sorted = files
    .map((file) => file.replaceAll(sep, "/"))
    .filter((file) => LIBRARY_FILE.test(file))
    .sort();
  return {
    version: VERSION,
    build: digest(sorted.map((file) => readFileSync(join(root, file)))),
    modules: moduleUrls
      .map((url) => fileURLToPath(url))
      .map((file) => ({ name: basename(file), hash: digest([readFileSync(file)]) })),
  };
}

/** Other terms make another queue, so a mismatched worker can neither take a job nor spoil one. */
export function queueName({ version, build, modules }: Terms): string {
  return digest([JSON.stringify([version, build, modules.map(({ hash }) => hash)])]);
}

/** Why a worker refuses a run, if it does. */
export function refusal(worker: Terms, run: Terms): string | undefined {
  if (queueName(worker) === queueName(run)) return undefined;
  if (worker.version !== run.version) return `the run needs version ${run.version}, the worker has ${worker.version}`;
  if (worker.build !== run.build) {
    return `the run needs build ${run.build} of version ${run.version}, the worker has build ${worker.build}`;
  }
  const list = ({ modules }: Terms): string =>
    modules.map(({ name, hash }) => `--module ${name} (content ${hash})`).join(" ") || "no modules";
  return `the run needs ${list(run)}, the worker has ${list(worker)}`;
}
