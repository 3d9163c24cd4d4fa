import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";
import { stringify } from "yaml";
import { InputError } from "../kernel/input-error.js";
import { VERSION } from "./version.js";

const FORMAT = 1;
const MANIFEST = "manifest.json";

export interface RunIdentity {
  readonly command: string;
  readonly seed: number | string;
  readonly scenario: object;
  readonly moduleUrls: readonly string[];
}

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

export interface Manifest extends Pick<RunIdentity, "command" | "seed"> {
  readonly format: number;
  readonly version: string;
  readonly scenarioHash: string;
  readonly modules: readonly { readonly name: string; readonly hash: string }[];
}

export function manifestOf({ command, seed, scenario, moduleUrls }: RunIdentity): Manifest {
  const modules = moduleUrls.map((url) => fileURLToPath(url));
  return {
    format: FORMAT,
    version: VERSION,
    command,
    seed,
    scenarioHash: sha256(JSON.stringify(scenario)),
    modules: modules.map((file) => ({ name: basename(file), hash: sha256(readFileSync(file)) })),
  };
}

/** The folder that `--out` names. Tables take their final names only when they are whole. */
export class ResultFolder {
  private readonly columns = new Map<string, string[]>();

  /** Claims the folder for this run, or refuses it if it holds anything else. */
  constructor(
    private readonly path: string,
    identity: RunIdentity,
  ) {
    const manifest = manifestOf(identity);
    const text = `${JSON.stringify(manifest, null, 2)}\n`;
    try {
      mkdirSync(path, { recursive: true });
      if (!existsSync(this.file(MANIFEST))) {
        if (readdirSync(path).length > 0) throw new Error("it is not empty, and is not a result folder");
        writeFileSync(this.file(MANIFEST), text, { flag: "wx" });
      }
      const held = JSON.parse(readFileSync(this.file(MANIFEST), "utf8"));
      const other = Object.entries(manifest).find(
        ([key, value]) => JSON.stringify(held[key]) !== JSON.stringify(value),
      );
      if (other) throw new Error(`it holds another run (its ${other[0]} differs)`);
      writeFileSync(this.file("scenario.yaml"), stringify(identity.scenario, { aliasDuplicateObjects: false }));
    } catch (error) {
      throw new InputError(`cannot write results to ${path}: ${(error as Error).message}`);
    }
  }

  /** Adds rows to a CSV table, whose columns are those of the first rows given. */
  append(table: string, rows: readonly object[]): void {
    if (rows.length === 0) return;
    const header = !this.columns.has(table);
    const fields = this.columns.get(table) ?? [...new Set(rows.flatMap((row) => Object.keys(row)))];
    this.columns.set(table, fields);
    const data = rows.map((row) => fields.map((field) => flatten((row as Record<string, unknown>)[field])));
    const text = `${Papa.unparse({ fields, data }, { header, newline: "\n", escapeFormulae: true })}\n`;
    (header ? writeFileSync : appendFileSync)(this.file(`${table}.csv.part`), text);
  }

  write(name: string, text: string): void {
    if (existsSync(this.file(name)) && readFileSync(this.file(name), "utf8") !== text) {
      throw new InputError(`${this.file(name)} has been edited, and is not overwritten`);
    }
    writeFileSync(this.file(`${name}.part`), text);
    renameSync(this.file(`${name}.part`), this.file(name));
  }

  /** Writes `result.json`, whose presence marks the run as complete. */
  finish(result: object): void {
    writeFileSync(this.file("result.json.part"), `${JSON.stringify(result)}\n`);
    const names = [...[...this.columns.keys()].map((table) => `${table}.csv`), "result.json"];
    for (const name of names) renameSync(this.file(`${name}.part`), this.file(name));
  }

  private file(name: string): string {
    return join(this.path, name);
  }
}

function flatten(value: unknown): unknown {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}
